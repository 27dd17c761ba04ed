"""Shares people out among tables, before any match starts. People are given by their ids as members."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

from ..rules import limits
from ..rules.game import Game
from ..rules.people import Lineup
from ..rules.problems import InputError, Problem

COMFORTABLE = 5  # people at a table, when there are several


def too_many_tables() -> Problem:
    return Problem("bad_group", "too_many_tables", {"limit": limits.TABLES})


class PlannedTable(NamedTuple):
    people: tuple[int, ...]  # in seat order
    shape: int = 0  # which of the game's line-ups for that many people

    def sides(self, game: Game) -> list[tuple[int, ...]]:
        """Splits the people into sides by alternate seats. Returns none if that many cannot play the game."""
        if not (choices := side_counts(game, len(self.people))):
            return []
        count = choices[self.shape % len(choices)]
        return [self.people[side::count] for side in range(count)]


@dataclass(frozen=True)
class Plan:
    """Who will sit at which table. Its methods return a changed copy."""

    tables: tuple[PlannedTable, ...]
    waiting: tuple[int, ...] = ()  # here, but at no table

    @property
    def people(self) -> list[int]:
        return [*(person for table in self.tables for person in table.people), *self.waiting]

    def swapped(self, people: Sequence[int]) -> "Plan":
        """Returns the plan with two people in each other's places."""
        if len(set(people) & set(self.people)) != 2 or len(people) != 2:
            raise InputError(Problem("bad_group", "pick_two"))
        other = dict(zip(people, reversed(people), strict=True))

        def swap(seats: tuple[int, ...]) -> tuple[int, ...]:
            return tuple(other.get(person, person) for person in seats)

        tables = tuple(table._replace(people=swap(table.people)) for table in self.tables)
        return Plan(tables, swap(self.waiting))

    def moved(self, people: Collection[int], to: int | None) -> "Plan":
        """Returns the plan with these people at the table whose index is `to`.

        An index past the last makes a new table, and None makes them wait.
        """
        moving = tuple(person for person in self.people if person in people)
        if not moving:
            raise InputError(Problem("bad_group", "pick_some"))

        def seats(now: tuple[int, ...], index: int | None) -> tuple[int, ...]:
            stay = tuple(person for person in now if person not in moving)
            return stay + moving if index == (to if to is None else min(to, len(self.tables))) else stay

        tables = [
            table._replace(people=seats(table.people, index))
            for index, table in enumerate([*self.tables, PlannedTable(())])
        ]
        tables = [table for table in tables if table.people]
        if len(tables) > limits.TABLES:
            raise InputError(too_many_tables())
        return Plan(tuple(tables), seats(self.waiting, None))


def side_counts(game: Game, people: int) -> list[int]:
    """Lists the numbers of sides that this many people can form under the house rules."""
    return [
        sides
        for sides, size in game.lineups
        if sides * size == people and not game.check_lineup(Lineup.of_teams([("", [""] * size)] * sides))
    ]


def table_sizes(game: Game) -> list[int]:
    """Lists the numbers of people who can play at one table, smallest first."""
    return sorted({sides * size for sides, size in game.lineups if side_counts(game, sides * size)})


def table_counts(game: Game, people: int) -> range:
    """Returns the numbers of tables to choose from for this many people."""
    sizes = table_sizes(game)
    most = min(people // sizes[0], limits.TABLES)
    fewest = min(ceil(people / sizes[-1]), most)
    return range(max(fewest, 1), most + 1)


def propose(
    game: Game, people: Sequence[int], tables: int | None = None, *, sat_out: Mapping[int, int] | None = None
) -> Plan:
    """Seats people in the order given, at tables that are as even in size as the game allows.

    Whoever is left over waits. That falls to those who never have, and then to those who did longest ago:
    in `sat_out`, whoever sat out last has the highest number.
    """
    sizes, counts = table_sizes(game), table_counts(game, len(people))
    if len(people) < sizes[0]:
        raise InputError(Problem("bad_group", "too_few", {"least": sizes[0]}))
    if tables is None:
        tables = 1 if len(people) <= sizes[-1] else ceil(len(people) / COMFORTABLE)
    seats = [sizes[0]] * min(max(tables, counts[0]), counts[-1])
    for size in sizes[1:]:
        for index, now in enumerate(seats):
            if sum(seats) + size - now <= len(people):
                seats[index] = size
    turns = sat_out or {}
    waiting = sorted(people, key=lambda person: -turns.get(person, 0))[sum(seats) :]
    queue = (person for person in people if person not in waiting)
    return Plan(
        tuple(PlannedTable(tuple(next(queue) for _ in range(size))) for size in seats), tuple(waiting)
    )


def check_plan(game: Game, plan: Plan, numbers: Sequence[int]) -> Iterator[Problem]:
    """Yields the problems that keep a plan from starting.

    `numbers` has the number of each table. A problem with one table has the `part` "table-NUMBER".
    """
    sizes = table_sizes(game)
    if not plan.tables:
        yield Problem("bad_group", "too_few", {"least": sizes[0]})
    if max(numbers, default=0) > limits.TABLES:
        yield too_many_tables()
    for number, table in zip(numbers, plan.tables, strict=True):
        if len(table.people) not in sizes:
            params = {"number": number, "count": len(table.people), "choices": sizes}
            yield Problem("bad_group", "table_size", params, part=f"table-{number}")
