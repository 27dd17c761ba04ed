"""Reading a match's list of changes."""

from typing import NamedTuple

from ..rules.entries import Entry, Slot
from ..rules.game import Game
from .cells import Bodies, Key, decode_entry
from .database import Database

_FINAL = ("start", "import", "undo", "delete", "undelete", "rematch")  # Undo passes over these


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


def last_undoable(database: Database, match_id: int, phone: int, up_to: int) -> Change | None:
    """Undo walks back through one phone's changes that are not undone yet."""
    sql = f"""{_SELECT} AND revision <= :up_to AND phone = :phone AND action NOT IN {_FINAL}
        AND revision NOT IN
        (SELECT target FROM changes WHERE match_id = :match AND action = 'undo' AND revision <= :up_to)
        ORDER BY revision DESC LIMIT 1"""
    rows = database.run(sql, {"match": match_id, "phone": phone, "up_to": up_to}).fetchall()
    return Change(*rows[0]) if rows else None


def is_undone(database: Database, match_id: int, revision: int) -> bool:
    sql = "SELECT 1 FROM changes WHERE match_id = ? AND action = 'undo' AND target = ?"
    return bool(database.run(sql, (match_id, revision)).fetchall())


def written(database: Database, match_id: int, revision: int) -> Bodies:
    """The cells that one change wrote."""
    sql = "SELECT round_id, slot, body FROM entries WHERE match_id = ? AND revision = ?"
    return {Key(round_id, slot): body for round_id, slot, body in database.run(sql, (match_id, revision))}


def saved_entry(
    database: Database, match_id: int, revision: int, game: Game
) -> tuple[int, Slot, Entry] | None:
    """The round id, slot and entry, if that change saved one entry."""
    found = changes(database, match_id, up_to=revision, most=1)
    if not found or found[0].revision != revision or found[0].action not in ("save", "reuse"):
        return None
    for key, body in written(database, match_id, revision).items():
        if body:
            return key.round_id, Slot.parse(key.slot), decode_entry(game, Slot.parse(key.slot), body)
    return None


def overwritten(database: Database, match_id: int, revision: int) -> Bodies:
    """The same cells as `written`, as they were just before."""
    sql = """SELECT round_id, slot, body FROM entries WHERE match_id = :match AND revision < :revision
        AND (round_id, slot) IN
            (SELECT round_id, slot FROM entries WHERE match_id = :match AND revision = :revision)
        ORDER BY revision"""
    rows = database.run(sql, {"match": match_id, "revision": revision})
    bodies: Bodies = dict.fromkeys(written(database, match_id, revision))
    return bodies | {Key(round_id, slot): body for round_id, slot, body in rows}
