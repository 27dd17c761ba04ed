"""Which member each player of a group's match is. Call what writes inside `writing()`."""

from collections.abc import Mapping

from ..rules.people import Lineup
from .database import Database
from .members import Roster


def members_in(database: Database, match_id: int) -> dict[int, int]:
    """By person."""
    return dict(database.run("SELECT person, member_id FROM players WHERE match_id = ?", (match_id,)))


def link(database: Database, match_id: int, lineup: Lineup, members: Mapping[int, int]) -> None:
    """`members` is by person."""
    for person, member in members.items():
        sql = "INSERT OR REPLACE INTO players (match_id, person, name, member_id) VALUES (?, ?, ?, ?)"
        database.run(sql, (match_id, person, lineup.names[person], member))


def unlink(roster: Roster, match_id: int) -> None:
    members = members_in(roster.database, match_id).values()
    roster.database.run("DELETE FROM players WHERE match_id = ?", (match_id,))
    for member in members:
        roster.drop_if_unused(member)


def carry_over(database: Database, from_match: int, to_match: int) -> None:
    sql = "INSERT INTO players SELECT ?, person, name, member_id FROM players WHERE match_id = ?"
    database.run(sql, (to_match, from_match))


def follow(roster: Roster, match_id: int, lineup: Lineup) -> None:
    """Keeps up with a changed set-up.

    Someone who is added or renamed is the member with that name, if there is one. Otherwise a renamed player
    stays who they were, and an added one becomes a guest of the group.
    """
    run = roster.database.run
    rows = run("SELECT person, name, member_id FROM players WHERE match_id = ?", (match_id,)).fetchall()
    before = {person: member for person, _, member in rows}
    same = {person: member for person, name, member in rows if lineup.names.get(person) == name}
    for person in before.keys() - same.keys():
        run("DELETE FROM players WHERE match_id = ? AND person = ?", (match_id, person))
        roster.drop_if_unused(before[person])

    found: dict[int, int] = {}
    taken = {roster.person(member) for member in same.values()} | {None}
    changed = {person: name for person, name in lineup.names.items() if person not in same}
    by_name = [(person, roster.named(name)) for person, name in changed.items()]
    as_before = [(person, roster.person(before.get(person))) for person in changed]
    for person, member in by_name + as_before:
        if member and person not in found and member not in taken:
            found[person] = member.id
            taken.add(member)
    for person in (person for person in changed if person not in found):
        found[person] = roster.add(changed[person], guest=True).id
    link(roster.database, match_id, lineup, found)
