"""Erasing a deleted match for good."""

import logging
import sqlite3

from . import groups, players
from .database import Database
from .edits import StaleError
from .matches import Matches, MatchRow
from .members import Roster


def erase(matches: Matches, row: MatchRow, *, seen: int) -> None:
    """Refuses a match that has changed since revision `seen`, as one that was brought back has."""
    database = matches.database
    with matches.turn(row.id):
        database.run("PRAGMA secure_delete = ON")
        with database.writing():
            if not (latest := matches.by_token(row.token)):
                return
            if not latest.deleted or latest.version != seen:
                raise StaleError("unseen")
            if latest.group_id:
                players.unlink(Roster(database, latest.group_id), row.id)
                groups.touch(database, latest.group_id)
            for table in ("results", "players", "phones", "entries", "changes"):
                database.run(f"DELETE FROM {table} WHERE match_id = ?", (row.id,))
            database.run("UPDATE matches SET rematch_id = NULL WHERE rematch_id = ?", (row.id,))
            database.run("DELETE FROM matches WHERE id = ?", (row.id,))
            matches.forget(row.id)
    _scrub(database)


def _scrub(database: Database) -> None:
    """Older copies of the rows may linger in the file's free space, and in its journal."""
    try:
        database.run("VACUUM")
        database.run("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
    except sqlite3.OperationalError as error:
        logging.getLogger(__name__).warning("Could not compact the database: %s", error)
