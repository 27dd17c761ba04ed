"""Reading a match's list of changes."""

from typing import NamedTuple

from .database import Database
from .state import Key

UNDOABLE = ("save", "setup", "clear", "remove", "restore", "reuse")


class Change(NamedTuple):
    revision: int
    at: float
    action: str
    who: str
    phone: int
    round_number: int | None
    target: int | None


_SELECT = f"SELECT {', '.join(Change._fields)} FROM changes WHERE match_id = :match"


def changes(database: Database, match_id: int, *, up_to: int, most: int) -> list[Change]:
    """Latest first."""
    sql = f"{_SELECT} AND revision <= :up_to ORDER BY revision DESC LIMIT :most"
    return [Change(*row) for row in database.run(sql, {"match": match_id, "up_to": up_to, "most": most})]


def last_undoable(database: Database, match_id: int, up_to: int) -> Change | None:
    """Undo walks back through the changes that are not undone yet."""
    sql = f"""{_SELECT} AND revision <= :up_to AND action IN {UNDOABLE} AND revision NOT IN
        (SELECT target FROM changes WHERE match_id = :match AND action = 'undo' AND revision <= :up_to)
        ORDER BY revision DESC LIMIT 1"""
    rows = database.run(sql, {"match": match_id, "up_to": up_to}).fetchall()
    return Change(*rows[0]) if rows else None


def is_undone(database: Database, match_id: int, revision: int) -> bool:
    sql = "SELECT 1 FROM changes WHERE match_id = ? AND action = 'undo' AND target = ?"
    return bool(database.run(sql, (match_id, revision)).fetchall())


def written(database: Database, match_id: int, revision: int) -> dict[Key, str | None]:
    """The cells that one change wrote."""
    sql = "SELECT round_id, slot, body FROM entries WHERE match_id = ? AND revision = ?"
    return {Key(round_id, slot): body for round_id, slot, body in database.run(sql, (match_id, revision))}
