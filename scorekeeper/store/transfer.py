"""All matches in one file, which is a database like any other: saving one, and taking one in."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal

from ..matchfile import read_match, write_match
from ..rules import limits
from ..rules.setup_checks import check_setup
from . import groups, phones
from .copies import read_only
from .copying import Column, Ids, Table, copy, tables
from .database import Database, NewerDatabaseError, UpgradeError
from .matches import Matches

MOST_BYTES = 32 * 1024 * 1024
_SIGNATURE = b"SQLite format 3\0"
_LATEST_TIME = 2**33  # in the year 2242

Cause = Literal["empty", "too_big", "foreign", "damaged", "newer"]


class RefusedError(Exception):
    def __init__(self, cause: Cause) -> None:
        self.cause = cause


@dataclass(frozen=True)
class Intake:
    """How many of a file's matches met each fate, and how many groups came with them."""

    added: int
    already_here: int
    further_on: int  # of those already here: the file has more changes
    unreadable: int
    groups_added: int
    without_group: int  # of those added: their group was here already, and groups are not merged


class _Scratch(Database):
    """A file that is thrown away afterwards, and may come from anyone."""

    def connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(self.path)
        connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, limits.BYTES)
        connection.executescript("PRAGMA trusted_schema = OFF; PRAGMA synchronous = OFF")
        return connection

    def choose_journal(self) -> None:
        self.run("PRAGMA journal_mode = MEMORY")

    def keep_old_copy(self, migration: str) -> None:
        """The player has the original."""


def is_database(content: bytes) -> bool:
    return content.startswith(_SIGNATURE)


def save(database: Database, browser: str | None) -> bytes:
    """What a browser has opened, or with None everything."""
    with _scratch(b"") as file, closing(read_only(database.path)) as source:
        source.execute("BEGIN")  # One moment's view, whatever is saved meanwhile.
        with file.writing():
            _copy(source, file.db.conn, _visible(source, browser))
        return file.path.read_bytes()


def take_in(database: Database, content: bytes, browser: str) -> Intake:
    """Adds what is new, all or nothing, and changes nothing that is here. Raises RefusedError."""
    if not content:
        raise RefusedError("empty")
    if len(content) > MOST_BYTES:
        raise RefusedError("too_big")
    if not is_database(content):
        raise RefusedError("foreign")
    here, schema = database.db.conn, tables(database.db.conn)
    with _scratch(content) as file:
        source = file.db.conn
        _check_values(source, schema)
        # Replaying takes long, so it is done before the other phones are made to wait.
        unreadable = {id_ for id_ in _new(source, here, "matches") if not _is_playable(file, id_)}
        try:
            with database.writing():
                wanted = {table.name: _new(source, here, table.name) for table in schema if table.has_link}
                wanted["matches"] -= unreadable
                without_group = _copy(source, here, wanted)
                further_on = _list_for(browser, source, database)
        except sqlite3.IntegrityError as error:
            raise RefusedError("damaged") from error
        (total,) = source.execute("SELECT count(*) FROM matches").fetchone()
    added = len(wanted["matches"])
    already_here = total - added - len(unreadable)
    return Intake(added, already_here, further_on, len(unreadable), len(wanted["groups"]), without_group)


def _copy(source: sqlite3.Connection, target: sqlite3.Connection, wanted: Ids) -> int:
    """Counts the matches that leave their group behind, and with it their evening and table."""
    new_ids = copy(source, target, wanted)["matches"].values()
    unplace = """UPDATE matches SET evening = NULL, table_number = NULL
        WHERE id >= ? AND group_id IS NULL AND evening IS NOT NULL"""
    return target.execute(unplace, (min(new_ids),)).rowcount if new_ids else 0


def _visible(source: sqlite3.Connection, browser: str | None) -> Ids:
    if browser is None:
        linked = [table.name for table in tables(source) if table.has_link]
        return {name: {id_ for (id_,) in source.execute(f"SELECT id FROM [{name}]")} for name in linked}
    # A group's link opens all its matches, but a match's link does not open its group.
    visited = "SELECT group_id FROM visits WHERE browser = :browser"
    opened = "SELECT match_id FROM phones WHERE browser = :browser"
    queries = {
        "groups": visited,
        "matches": f"{opened} UNION SELECT id FROM matches WHERE group_id IN ({visited})",
    }
    return {
        name: {id_ for (id_,) in source.execute(sql, {"browser": browser})} for name, sql in queries.items()
    }


def _new(source: sqlite3.Connection, here: sqlite3.Connection, table: str) -> set[int]:
    """Rows that share no link or key with a row here. A replaced link alone does not make a match new."""
    sql = "SELECT name FROM pragma_table_info(?) WHERE name GLOB '*token' OR name = 'request_key'"
    keys = ", ".join(name for (name,) in here.execute(sql, (table,)))
    taken = {key for row in here.execute(f"SELECT {keys} FROM [{table}]") for key in row} - {None}
    return {id_ for id_, *own in source.execute(f"SELECT id, {keys} FROM [{table}]") if taken.isdisjoint(own)}


def _list_for(browser: str, source: sqlite3.Connection, database: Database) -> int:
    """Lists what the file has the links of. Counts the matches of which the file has more changes."""
    for (token,) in source.execute("SELECT token FROM groups"):
        if group := groups.by_token(database, token):
            groups.visit(database, group.id, token, browser)
    matches, further_on = Matches(database), 0
    for token, version in source.execute("SELECT token, version FROM matches"):
        if row := matches.by_token(token):
            phones.join(database, row.id, browser)
            further_on += version > row.version
    return further_on


@contextmanager
def _scratch(content: bytes) -> Iterator[Database]:
    """`content` as a database of today's schema."""
    with TemporaryDirectory() as folder:
        path = Path(folder) / "matches.db"
        path.write_bytes(content)
        try:
            if content:
                _check_kind(path)
            file = _Scratch(path)
        except NewerDatabaseError as error:
            raise RefusedError("newer") from error
        except (UpgradeError, sqlite3.DatabaseError, LookupError, ValueError) as error:
            raise RefusedError("damaged") from error
        with closing(file.db):
            yield file


def _check_kind(path: Path) -> None:
    """Before anything runs on the file: a trigger or a view would be a stranger's code."""
    with closing(sqlite3.connect(path)) as connection:
        parts = connection.execute("SELECT type, name, rootpage FROM sqlite_master").fetchall()
        if not {name for _, name, _ in parts} >= {"_sqlite_migrations", "matches", "entries"}:
            raise RefusedError("foreign")
        if not all(kind in ("table", "index") and page for kind, _, page in parts):
            raise RefusedError("foreign")
        if not connection.execute(
            "SELECT 1 FROM _sqlite_migrations WHERE migration_set = 'scorekeeper'"
        ).fetchall():
            raise RefusedError("foreign")


def _check_values(source: sqlite3.Connection, schema: list[Table]) -> None:
    """SQLite lets any column hold anything."""
    try:
        sound = not source.execute("PRAGMA foreign_key_check").fetchone() and all(
            all(map(_fits, table.columns, row)) for table in schema for row in source.execute(table.select)
        )
    except (sqlite3.DatabaseError, ValueError) as error:
        raise RefusedError("damaged") from error
    if not sound:
        raise RefusedError("damaged")


def _fits(column: Column, value: Any) -> bool:
    if value is None:
        return not column.required and column.name != "id"
    if column.name.endswith("token"):  # A link that could be guessed, or that is no path, is not one of ours.
        return isinstance(value, str) and bool(re.fullmatch("[0-9a-f]{32}", value))
    if column.name == "name":
        return isinstance(value, str) and len(value) <= limits.NAME_LENGTH
    if column.type == "REAL":
        return isinstance(value, float) and 0 <= value < _LATEST_TIME
    return isinstance(value, int if column.type == "INTEGER" else str)


def _is_playable(file: Database, match_id: int) -> bool:
    """Holds a match to what a match file is held to, so that it cannot break the lists that it joins."""
    matches = Matches(file)
    row = matches.by_id(match_id)
    (last_change,) = file.run("SELECT max(revision) FROM changes WHERE match_id = ?", (match_id,)).fetchone()
    (last_round,) = file.run("SELECT max(round_id) FROM entries WHERE match_id = ?", (match_id,)).fetchone()
    if last_change != row.version or last_round is None or last_round > limits.CHANGES:
        return False
    try:
        date.fromisoformat(row.played_on)
        match = read_match(write_match(matches.state(row).sheet.match).encode())
    except Exception:  # Stored text is trusted everywhere else, so bad text can fail in any way.
        return False
    return not check_setup(match.setup)
