"""The SQLite file: connections, transactions, upgrades and backups."""

import sqlite3
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import sqlite_utils

from .migrations import migrations

WAIT_SECONDS = 3  # for a database that something else has locked


class NewerDatabaseError(Exception):
    """A later version of Scorekeeper has upgraded this file."""


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._threads = threading.local()
        self._turn = threading.Lock()
        if not path.exists():
            path.touch(mode=0o600)  # It holds every match's link.
        self._refuse_if_newer()
        self.db.enable_wal()
        migrations.apply(self.db)

    @property
    def db(self) -> sqlite_utils.Database:
        """This thread's connection."""
        if not hasattr(self._threads, "db"):
            connection = sqlite3.connect(self.path, timeout=WAIT_SECONDS)
            # FULL: a commit is on the disk before the player is told so.
            connection.executescript("PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL")
            self._threads.db = sqlite_utils.Database(connection, execute_plugins=False)
        db: sqlite_utils.Database = self._threads.db
        return db

    def run(self, sql: str, params: Sequence[Any] | Mapping[str, Any] = ()) -> sqlite3.Cursor:
        return self.db.execute(sql, dict(params) if isinstance(params, Mapping) else params)

    @contextmanager
    def writing(self) -> Iterator[None]:
        """All or nothing, one writer at a time. IMMEDIATE makes read-then-write safe."""
        if self.db.conn.in_transaction:
            yield
            return
        if not self._turn.acquire(timeout=WAIT_SECONDS):
            raise sqlite3.OperationalError("database is locked")
        try:
            self.db.execute("BEGIN IMMEDIATE")
            yield
            self.db.commit()
        finally:
            try:
                self.db.rollback()
            finally:
                self._turn.release()

    def _refuse_if_newer(self) -> None:
        with closing(sqlite_utils.Database(memory=True)) as empty:
            known = {migration.name for migration in migrations.pending(empty)}
        with closing(_read_only(self.path)) as connection:
            applied = migrations.applied(sqlite_utils.Database(connection, execute_plugins=False))
        if any(migration.name not in known for migration in applied):
            raise NewerDatabaseError(self.path)


def back_up(path: Path, out: Path) -> None:
    """A consistent copy in one file, even while the server writes."""
    partial = out.with_name(out.name + ".partial")
    try:
        partial.touch(mode=0o600)
        with closing(_read_only(path)) as source, closing(sqlite3.connect(partial)) as copy:
            source.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
        partial.replace(out)
    finally:
        partial.unlink(missing_ok=True)


def _read_only(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True, timeout=WAIT_SECONDS)
