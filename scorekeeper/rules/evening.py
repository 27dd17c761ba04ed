"""Sharing people out among tables, before any match starts."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from math import ceil
from typing import NamedTuple

from . import limits
from .game import Game
from .people import Lineup
from .problems import InputError, Problem

COMFORTABLE = 5  # people at a table, when there are several


class Table(NamedTuple):
    people: tuple[int, ...]  # in seat order
    shape: int = 0  # which of the game's line-ups for that many people

    def sides(self, game: Game) -> list[tuple[int, ...]]:
        """Seats alternate sides. Empty if the game cannot be played by this many."""
        if not (choices := side_counts(game, len(self.people))):
            return []
        count = choices[self.shape % len(choices)]
        return [self.people[side::count] for side in range(count)]


@dataclass(frozen=True)
class Plan:
    tables: tuple[Table, ...]
    waiting: tuple[int, ...] = ()  # here, but at no table

    @property
    def people(self) -> list[int]:
        return [*(person for table in self.tables for person in table.people), *self.waiting]

    def swapped(self, people: Sequence[int]) -> "Plan":
        if len(set(people) & set(self.people)) != 2 or len(people) != 2:
            raise InputError(Problem("bad_group", "pick_two"))
        other = dict(zip(people, reversed(people), strict=True))

        def swap(seats: tuple[int, ...]) -> tuple[int, ...]:
            return tuple(other.get(person, person) for person in seats)

        tables = tuple(table._replace(people=swap(table.people)) for table in self.tables)
        return Plan(tables, swap(self.waiting))

    def moved(self, people: Collection[int], to: int | None) -> "Plan":
        """To the table with that index, a new one past the last, or with None to no table."""
        moving = tuple(person for person in self.people if person in people)
        if not moving:
            raise InputError(Problem("bad_group", "pick_some"))

        def seats(now: tuple[int, ...], index: int | None) -> tuple[int, ...]:
            stay = tuple(person for person in now if person not in moving)
            return stay + moving if index == (to if to is None else min(to, len(self.tables))) else stay

        tables = [
            table._replace(people=seats(table.people, index))
            for index, table in enumerate([*self.tables, Table(())])
        ]
        return _within_limit(
            Plan(tuple(table for table in tables if table.people), seats(self.waiting, None))
        )

    def reshaped(self, index: int) -> "Plan":
        """With that table split into sides the next way."""
        tables = (t._replace(shape=t.shape + 1) if n == index else t for n, t in enumerate(self.tables))
        return replace(self, tables=tuple(tables))


def side_counts(game: Game, people: int) -> list[int]:
    """The numbers of sides that this many people can form under the house rules."""
    return [
        sides
        for sides, size in game.lineups
        if sides * size == people and not game.check_lineup(Lineup.of_teams([("", [""] * size)] * sides))
    ]


def table_sizes(game: Game) -> list[int]:
    return sorted({sides * size for sides, size in game.lineups if side_counts(game, sides * size)})


def table_counts(game: Game, people: int) -> range:
    """The numbers of tables that seat as many as can be seated."""
    sizes = table_sizes(game)
    most = people // sizes[0]
    fewest = min(ceil(people / sizes[-1]), most)
    return range(max(fewest, 1), min(most, limits.TABLES) + 1)


def propose(
    game: Game, people: Sequence[int], tables: int | None = None, *, sat_out: Sequence[int] = ()
) -> Plan:
    """Tables as even as the game allows, filled in the order given.

    Whoever is left over waits, but those who `sat_out` last time are the last to be left over.
    """
    sizes, counts = table_sizes(game), table_counts(game, len(people))
    if len(people) < sizes[0]:
        raise InputError(Problem("bad_group", "too_few", {"least": sizes[0]}))
    if not counts:
        raise InputError(Problem("bad_group", "too_many_tables", {"limit": limits.TABLES}))
    if tables is None:
        tables = 1 if len(people) <= sizes[-1] else ceil(len(people) / COMFORTABLE)
    seats = [sizes[0]] * min(max(tables, counts[0]), counts[-1])
    for size in sizes[1:]:
        for index, now in enumerate(seats):
            if sum(seats) + size - now <= len(people):
                seats[index] = size
    waiting = sorted(people, key=lambda person: person not in sat_out)[sum(seats) :]
    queue = (person for person in people if person not in waiting)
    return Plan(tuple(Table(tuple(next(queue) for _ in range(size))) for size in seats), tuple(waiting))


def check_plan(game: Game, plan: Plan, numbers: Sequence[int]) -> Iterator[Problem]:
    """`numbers` are the tables'. A problem's `part` is `table-NUMBER`."""
    sizes = table_sizes(game)
    if not plan.tables:
        yield Problem("bad_group", "too_few", {"least": sizes[0]})
    if max(numbers, default=0) > limits.TABLES:
        yield Problem("bad_group", "too_many_tables", {"limit": limits.TABLES})
    for number, table in zip(numbers, plan.tables, strict=True):
        if len(table.people) not in sizes:
            params = {"number": number, "count": len(table.people), "choices": sizes}
            yield Problem("bad_group", "table_size", params, part=f"table-{number}")


def _within_limit(plan: Plan) -> Plan:
    if len(plan.tables) > limits.TABLES:
        raise InputError(Problem("bad_group", "too_many_tables", {"limit": limits.TABLES}))
    return plan
