"""Moving matches into a group and out again, and saying which member each of their players is."""

import hashlib
from collections.abc import Mapping, Sequence
from datetime import date

from ..rules.names import looks
from ..rules.problems import InputError, Problem
from ..rules.sheet import Sheet
from . import evenings, groups, players
from .matches import Matches, MatchRow
from .members import Member, Roster

Choices = Mapping[str, int | None]  # for each name as it `looks`: a member, or None for someone new


def revision(matches: Matches, rows: Sequence[MatchRow]) -> str:
    """Changes when any of these matches is moved, or has a player linked to another member."""
    links = [sorted(players.members_in(matches.database, row.id).items()) for row in rows]
    return hashlib.sha256(repr(links).encode()).hexdigest()[:16]


def move_in(
    matches: Matches, group_id: int, rows: Sequence[MatchRow], choices: Choices, tonight: date, *, seen: str
) -> None:
    """All or nothing, and safe to repeat. For a match in the group already, only who is who changes."""
    database, sheets = matches.database, [matches.peek(row).sheet for row in rows]
    with database.writing():
        roster = Roster(database, group_id)
        if seen != revision(matches, rows):
            if all(_is_done(roster, row, sheet, choices) for row, sheet in zip(rows, sheets, strict=True)):
                return
            raise InputError(Problem("stale", "people"))
        found: dict[str, Member] = {}
        for row, sheet in zip(rows, sheets, strict=True):
            latest = matches.by_token(row.token)
            if latest and latest.group_id not in (None, group_id):
                raise InputError(Problem("bad_group", "other_group"))
            if not latest or latest.version != row.version:
                raise InputError(Problem("stale", "people"))
            before = players.members_in(database, row.id)
            members = _members(roster, sheet, choices, found)
            players.link(database, row.id, sheet.setup.lineup, members)
            for member in before.values():
                roster.drop_if_unused(member)
            if latest.group_id is None:
                _place(matches, group_id, latest, sheet, tonight)
        groups.touch(database, group_id)


def move_out(matches: Matches, group_id: int, row: MatchRow) -> None:
    database = matches.database
    with database.writing():
        unplaced = "group_id = NULL, evening = NULL, table_number = NULL"
        sql = f"UPDATE matches SET {unplaced} WHERE token = ? AND group_id = ?"
        if database.run(sql, (row.token, group_id)).rowcount:
            players.unlink(Roster(database, group_id), row.id)
            groups.touch(database, group_id)


def _members(roster: Roster, sheet: Sheet, choices: Choices, found: dict[str, Member]) -> dict[int, int]:
    """By person. `found` remembers each name's member, for the other matches that come along."""
    members: dict[int, int] = {}
    for person, name in sheet.setup.lineup.names.items():
        key = looks(name)
        if key not in found:
            if key not in choices or (choices[key] and not roster.person(choices[key])):
                raise InputError(Problem("stale", "people"))
            found[key] = roster.person(choices[key]) or roster.add(name)
        if found[key].id in members.values():
            raise InputError(Problem("bad_group", "twice_in_match", {"name": found[key].name}))
        members[person] = found[key].id
    return members


def _is_done(roster: Roster, row: MatchRow, sheet: Sheet, choices: Choices) -> bool:
    linked = players.members_in(roster.database, row.id)
    for person, name in sheet.setup.lineup.names.items():
        member, chosen = roster.person(linked.get(person)), choices.get(looks(name))
        if not member or (chosen and roster.person(chosen) != member):
            return False
    return True


def _place(matches: Matches, group_id: int, row: MatchRow, sheet: Sheet, tonight: date) -> None:
    """A match that is being played tonight gets a table. The first of a game sets the house rules."""
    evening, table = min(row.played_on, tonight.isoformat()), None
    if not sheet.finished and evening == tonight.isoformat():
        table = max(evenings.tables(matches.database, group_id, evening), default=0) + 1
    evenings.place(matches.database, row.id, group_id, evening, table)
    groups.set_house_rules(matches.database, group_id, sheet.setup.game, if_none=True)
