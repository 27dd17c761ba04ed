"""The SQLite file: connections, transactions and upgrades."""

import sqlite3
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import sqlite_utils

from .copies import DURABLE, back_up, check, read_only
from .migrations import migrations

WAIT_SECONDS = 3  # for a database that something else has locked


class NewerDatabaseError(Exception):
    """A later version of Scorekeeper has upgraded this file."""


class UpgradeError(Exception):
    """The file could not be upgraded, and is as it was. The text says why."""


class Database:
    """Where files work differently, override `connect`, `choose_journal` and `keep_old_copy`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._threads = threading.local()
        self._turn = threading.Lock()
        if not path.exists():
            path.touch(mode=0o600)  # It holds every match's link.
        self._refuse_if_damaged_or_newer()
        self.choose_journal()
        self._upgrade()

    def connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(self.path, timeout=WAIT_SECONDS)
        connection.executescript(f"PRAGMA foreign_keys = ON; {DURABLE}")
        return connection

    def choose_journal(self) -> None:
        """With WAL, a save holds up no reader."""
        self.db.enable_wal()

    def keep_old_copy(self, migration: str) -> None:
        """The release before `migration` can open this copy, though not the upgraded file."""
        back_up(self.path, self.path.with_stem(f"{self.path.stem}-before-{migration}"))

    @property
    def db(self) -> sqlite_utils.Database:
        """This thread's connection."""
        if not hasattr(self._threads, "db"):
            self._threads.db = sqlite_utils.Database(self.connect(), execute_plugins=False)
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

    def _refuse_if_damaged_or_newer(self) -> None:
        with closing(sqlite_utils.Database(memory=True)) as empty:
            known = {migration.name for migration in migrations.pending(empty)}
        with closing(read_only(self.path)) as connection:
            check(connection)
            applied = migrations.applied(sqlite_utils.Database(connection, execute_plugins=False))
        if any(migration.name not in known for migration in applied):
            raise NewerDatabaseError(self.path)

    def _upgrade(self) -> None:
        """Every pending migration, or none."""
        if not migrations.pending(self.db):
            return
        is_new = not migrations.applied(self.db)
        self.run("PRAGMA foreign_keys = OFF")  # So that a migration can rebuild a table.
        try:
            with self.writing():
                # Under the lock, the copy misses no save, and another process may have upgraded first.
                if not is_new and (pending := migrations.pending(self.db)):
                    self.keep_old_copy(pending[0].name)
                migrations.apply(self.db)
                if broken := self.run("PRAGMA foreign_key_check").fetchone():
                    raise sqlite3.IntegrityError(f"a row of {broken[0]} has lost its row of {broken[2]}")
        except Exception as error:
            if is_new:
                raise
            raise UpgradeError(error) from error
        finally:
            self.run("PRAGMA foreign_keys = ON")
