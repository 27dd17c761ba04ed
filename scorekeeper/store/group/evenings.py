"""Stores a group's evenings, and which evening each of its matches belongs to.

An evening has a date and the time zone of the phone that began it. It lasts until 6:00 the next morning in
that zone, whichever phone asks. Every match of a group belongs to exactly one evening, whose date is in the
column `matches.evening`. store/group/tables.py decides at which table it is played.
"""

import time
from contextlib import closing, suppress
from datetime import date, datetime, timedelta, tzinfo
from typing import NamedTuple
from zoneinfo import ZoneInfo

from ..database import Database
from .groups import touch

DAWN = timedelta(hours=6)  # Until this long after midnight, it is still last night.


class Evening(NamedTuple):
    day: date
    zone: tzinfo | None = None  # None stands for the server's own zone.

    @property
    def is_on(self) -> bool:
        return self.day == night_of(time.time(), self.zone)


def night_of(moment: float, zone: tzinfo | None) -> date:
    """Returns the date of the evening that a moment belongs to, which is yesterday's until dawn."""
    return (datetime.fromtimestamp(moment, zone) - DAWN).date()


def tonight(database: Database, group_id: int, zone: tzinfo | None) -> Evening:
    """Returns the evening that is going on, or else the one that a phone in `zone` would begin now."""
    last = latest(database, group_id, zone)
    return last if last and last.is_on else Evening(night_of(time.time(), zone), zone)


def latest(database: Database, group_id: int, zone: tzinfo | None) -> Evening | None:
    """Returns the evening that is going on, or else the last one. See `listed` for `zone`."""
    return next(iter(listed(database, group_id, zone, most=1)), None)


def listed(
    database: Database, group_id: int, zone: tzinfo | None, *, most: int, skip: int = 0
) -> list[Evening]:
    """Lists the evenings that have begun and have a match, newest first.

    `zone` is used for an evening that has none of its own, such as one that was made for an old match.
    """
    rows = database.run(
        "SELECT day, zone FROM evenings WHERE group_id = :group AND EXISTS"
        " (SELECT 1 FROM matches WHERE group_id = :group AND evening = day AND NOT deleted)"
        " ORDER BY day DESC",
        {"group": group_id},
    )
    found: list[Evening] = []
    with closing(rows):
        for day, name in rows:
            with suppress(ValueError, LookupError, OSError):  # An imported file can hold any text here.
                evening = Evening(date.fromisoformat(day), ZoneInfo(name) if name else zone)
                if evening.day <= night_of(time.time(), evening.zone):
                    found.append(evening)
            if len(found) == skip + most:
                break
    return found[skip:]


def usual_zone(database: Database, group_id: int) -> tzinfo | None:
    """Returns the zone in which the group last began an evening, for when no phone is there to say."""
    sql = "SELECT zone FROM evenings WHERE group_id = ? AND zone IS NOT NULL ORDER BY day DESC LIMIT 1"
    for (name,) in database.run(sql, (group_id,)).fetchall():
        with suppress(ValueError, LookupError, OSError):
            return ZoneInfo(name)
    return None


def begin(database: Database, group_id: int, zone: tzinfo | None) -> Evening:
    """Returns tonight's evening, and stores it if it is new. Call it inside `writing()`."""
    evening = tonight(database, group_id, zone)
    database.run(
        "INSERT INTO evenings (group_id, day, zone) VALUES (?, ?, ?)"
        " ON CONFLICT (group_id, day) DO UPDATE SET zone = coalesce(excluded.zone, zone)",
        (group_id, evening.day.isoformat(), evening.zone and str(evening.zone)),
    )
    return evening


def place(database: Database, match_id: int, group_id: int, evening: str, table: int | None) -> None:
    """Puts a match in a group, on an evening and perhaps at a table. Call it inside `writing()`."""
    values = {"id": match_id, "group": group_id, "evening": evening, "table": table}
    for sql in (
        "INSERT OR IGNORE INTO evenings (group_id, day) VALUES (:group, :evening)",
        "UPDATE matches SET group_id = :group, evening = :evening, table_number = :table WHERE id = :id",
        # A table shows its newest match, so any that are newer than this one give up the number.
        "UPDATE matches SET table_number = NULL"
        " WHERE group_id = :group AND evening = :evening AND table_number = :table AND id > :id",
    ):
        database.run(sql, values)
    touch(database, group_id)


def is_tonights(database: Database, match_id: int, zone: tzinfo | None) -> bool:
    """Says whether a match belongs to an evening that is going on. See `listed` for `zone`."""
    sql = "SELECT group_id, evening FROM matches WHERE id = ?"
    group_id, day = database.run(sql, (match_id,)).fetchone()
    return bool(group_id) and day == tonight(database, group_id, zone).day.isoformat()


def last_match(database: Database, group_id: int) -> int:
    """Returns the id of the group's newest match, or 0 if it has none."""
    return database.run("SELECT max(id) FROM matches WHERE group_id = ?", (group_id,)).fetchone()[0] or 0
