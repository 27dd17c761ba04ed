"""Saves and opens a file of several matches, which is an SQLite database with the app's own schema."""

import re
import secrets
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Collection
from contextlib import closing
from typing import Any

from ...rules import limits
from ..backup import NO_TEMPORARY_FILES, read_only
from ..database import Database, id_list
from .row_copy import Column, Ids, NewIds, SqlTable, copy, tables
from .scratch import RefusedError, Scratch

_SIGNATURE = b"SQLite format 3\0"
_LATEST_TIME = 2**33  # in the year 2242


def is_database(content: bytes) -> bool:
    return content.startswith(_SIGNATURE)


def save(database: Database, browser: str | None, sender: str) -> bytes:
    """Returns a file of the matches and groups that a browser has opened, or with None of all of them.

    Raises RefusedError if it would be too big to import again.
    """
    return _save(database, lambda source: _visible(source, browser), sender, with_links=True)


def save_for_sending(database: Database, match_ids: Collection[int], sender: str) -> bytes:
    """Returns a file of these matches with their histories, but without their groups or their links."""
    return _save(database, lambda _: {"matches": match_ids}, sender, with_links=False)


def _save(
    database: Database, choose: Callable[[sqlite3.Connection], Ids], sender: str, *, with_links: bool
) -> bytes:
    with closing((file := Scratch()).db), closing(read_only(database.path)) as source:
        source.execute(NO_TEMPORARY_FILES)
        source.execute("BEGIN")  # Read one snapshot, whatever is saved meanwhile.
        file.run("PRAGMA secure_delete = ON")  # No replaced link may linger in the file's free space.
        with file.writing():
            copy_rows(source, file.db.conn, choose(source), defaultdict(dict))
            file.run("INSERT INTO sender VALUES (?)", (sender,))
            if not with_links:
                _replace_links(file)
        content: bytes = file.db.conn.serialize()
    if len(content) > limits.ALL_MATCHES_MB * 2**20:
        raise RefusedError("too_big_to_save")
    return content


def _replace_links(file: Scratch) -> None:
    sql = "UPDATE matches SET token = ?, watch_token = ?, request_key = ? WHERE id = ?"
    for (match_id,) in file.run("SELECT id FROM matches").fetchall():
        file.run(sql, (*(secrets.token_hex(16) for _ in range(3)), match_id))
    file.run("DELETE FROM former_links")


def open_file(content: bytes) -> Scratch:
    """Opens a file of matches in memory, and checks its values. Raises RefusedError if it cannot be used."""
    if len(content) > limits.ALL_MATCHES_MB * 2**20:
        raise RefusedError("too_big")
    file = Scratch(content)
    with file.timed():
        _check_values(file.db.conn, tables(file.db.conn))
    return file


def new_groups(file: Database, here: Database) -> dict[str, int]:
    """Returns the ids, by request key, of the file's groups that share no link or key with a group here.

    Comparing the request key too means that a group whose link was replaced is still recognised.
    """
    sql = "SELECT id, request_key, token, wall_token FROM groups"
    taken = {key for _, *keys in here.run(sql) for key in keys}
    return {key: id_ for id_, key, *links in file.run(sql) if taken.isdisjoint([key, *links])}


def copy_rows(source: sqlite3.Connection, target: sqlite3.Connection, wanted: Ids, new_ids: NewIds) -> None:
    """Is like `row_copy.copy`. A match whose group stays behind loses its evening and its table."""
    copy(source, target, wanted, new_ids)
    old, new = wanted.get("matches", ()), new_ids["matches"]
    unplace = "UPDATE matches SET evening = NULL, table_number = NULL WHERE id = ? AND group_id IS NULL"
    target.executemany(unplace, [(new[each],) for each in old])
    # A match that an earlier call copied could not refer to its rematch then.
    for match, rematch in source.execute(
        f"SELECT id, rematch_id FROM matches WHERE rematch_id IN {id_list(old)}"
    ):
        target.execute("UPDATE matches SET rematch_id = ? WHERE id = ?", (new[rematch], new.get(match)))


def _visible(source: sqlite3.Connection, browser: str | None) -> Ids:
    """Returns the ids of the matches and groups that a browser may export, by table."""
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


def _check_values(source: sqlite3.Connection, schema: list[SqlTable]) -> None:
    """Refuses a file with a broken reference or a value of the wrong type, both of which SQLite allows."""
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
    if column.name.endswith("token"):  # Any other token might be easy to guess, or break a URL.
        return isinstance(value, str) and bool(re.fullmatch("[0-9a-f]{32}", value))
    if column.name == "name":
        return isinstance(value, str) and len(value) <= limits.NAME_LENGTH
    if column.type == "REAL":
        return isinstance(value, float) and 0 <= value < _LATEST_TIME
    return isinstance(value, int if column.type == "INTEGER" else str)
