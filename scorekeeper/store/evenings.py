"""Where in its group a match is played: on which evening, and at which table."""

import time
from datetime import date, timedelta

from .database import Database
from .groups import touch

LONGEST_BREAK = 6 * 3600  # seconds between a match and its rematch, within one evening


def place(database: Database, match_id: int, group_id: int, evening: str, table: int | None) -> None:
    """Call it inside `writing()`."""
    sql = "UPDATE matches SET group_id = ?, evening = ?, table_number = ? WHERE id = ?"
    database.run(sql, (group_id, evening, table, match_id))
    touch(database, group_id)


def place_rematch(database: Database, earlier_id: int, match_id: int, today: date) -> bool:
    """In the earlier match's group if it has one, and at its table unless others have sat down there."""
    sql = "SELECT group_id, evening, table_number, changed_at FROM matches WHERE id = ?"
    group_id, evening, table, changed_at = database.run(sql, (earlier_id,)).fetchone()
    if group_id is None:
        return False
    lately = (today.isoformat(), (today - timedelta(days=1)).isoformat())
    if evening not in lately or time.time() - changed_at > LONGEST_BREAK:
        evening = today.isoformat()
    seated = tables(database, group_id, evening)
    if table is None or seated.get(table, earlier_id) != earlier_id:
        table = max(seated, default=0) + 1
    place(database, match_id, group_id, evening, table)
    return True


def tables(database: Database, group_id: int, evening: str) -> dict[int, int]:
    """The id of the latest match at each table, in the tables' order."""
    rows = database.run(
        "SELECT table_number, max(id) FROM matches"
        " WHERE group_id = ? AND evening = ? AND table_number AND NOT deleted GROUP BY 1 ORDER BY 1",
        (group_id, evening),
    )
    return dict(rows)


def latest(database: Database, group_id: int, up_to: date) -> date | None:
    """The last evening that had tables."""
    rows = database.run(
        "SELECT evening FROM matches WHERE group_id = ? AND evening <= ? AND table_number AND NOT deleted"
        " ORDER BY evening DESC LIMIT 1",
        (group_id, up_to.isoformat()),
    ).fetchall()
    try:
        return date.fromisoformat(rows[0][0]) if rows else None
    except ValueError:  # It came in someone's damaged file.
        return None


def last_match(database: Database, group_id: int) -> int:
    """The id of the group's newest match, or 0."""
    return database.run("SELECT max(id) FROM matches WHERE group_id = ?", (group_id,)).fetchone()[0] or 0
