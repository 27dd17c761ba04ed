"""Checking the SQLite file, and making copies of it that can be trusted."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

# FULL: a commit is on the disk before the player is told so. On macOS that also takes fullfsync.
DURABLE = "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON"


class DamagedDatabaseError(sqlite3.DatabaseError):
    """The file is not what SQLite wrote."""


class NoMatchesError(sqlite3.DatabaseError):
    """The file is sound, but a copy of it would be no backup. The text says why."""


def check(connection: sqlite3.Connection) -> None:
    """Reads the whole file. Raises DamagedDatabaseError."""
    with _noticing_damage():
        (verdict,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok":
        raise DamagedDatabaseError(verdict)


def back_up(path: Path, out: Path) -> None:
    """A consistent copy in one file, even while the server writes. A bad copy never replaces `out`."""
    partial = out.with_name(out.name + ".partial")
    try:
        partial.unlink(missing_ok=True)
        partial.touch(mode=0o600)
        with closing(read_only(path)) as source, closing(sqlite3.connect(partial)) as copy:
            copy.executescript(DURABLE)
            with _noticing_damage():
                source.backup(copy)
                copy.execute("PRAGMA journal_mode = DELETE")
            check(copy)
            _refuse_if_empty(copy, out)
        partial.replace(out)
    finally:
        partial.unlink(missing_ok=True)


def read_only(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)


def _refuse_if_empty(copy: sqlite3.Connection, out: Path) -> None:
    tables = {name for (name,) in copy.execute("SELECT name FROM sqlite_master")}
    if not tables >= {"_sqlite_migrations", "matches"}:
        raise NoMatchesError("is empty, or is not a Scorekeeper database")
    # Serving a lost or emptied file starts a new database, and matches never leave one.
    if not _has_matches(copy) and _is_a_backup(out):
        raise NoMatchesError("has no matches, while the old backup has some")


def _is_a_backup(path: Path) -> bool:
    with suppress(sqlite3.Error), closing(read_only(path)) as connection:
        return _has_matches(connection)
    return False


def _has_matches(connection: sqlite3.Connection) -> bool:
    return connection.execute("SELECT 1 FROM matches LIMIT 1").fetchone() is not None


@contextmanager
def _noticing_damage() -> Iterator[None]:
    try:
        yield
    except UnicodeDecodeError as error:  # SQLite's complaint quoted the damaged bytes.
        raise DamagedDatabaseError(error) from error
    except sqlite3.DatabaseError as error:
        # A busy, unreadable or full disk has a code of its own. A header that makes no sense has none.
        if getattr(error, "sqlite_errorname", "").startswith(
            ("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR")
        ):
            raise DamagedDatabaseError(error) from error
        raise
