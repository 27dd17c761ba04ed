"""Draws people to tables in one of three ways, going by who has met whom before. People are members' ids."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import permutations
from math import exp
from random import Random

from ..rules.game import Game
from .draws import Plan, PlannedTable, propose, side_counts

PARTNER = 10_000  # A repeated partner costs this many repeated opponents, so that partners are mixed first.
SWAPS_EACH, MOST_SWAPS = 400, 20_000  # The search tries this many swaps for each person, and in all.

Sides = Sequence[Sequence[int]]  # These are the people at one table, side by side.


class Method(StrEnum):
    MIX = "mix"
    PAIRS = "pairs"
    STANDINGS = "standings"


@dataclass
class Memory:
    """What a group remembers for its draws."""

    sat_out: Mapping[int, int] = field(default_factory=dict)  # Whoever sat out last has the highest number.
    pairs: Mapping[int, int] = field(default_factory=dict)  # This maps each of a fixed pair to the other.
    ranked: Sequence[int] = ()  # The leader is first.
    partners: dict[int, Counter[int]] = field(default_factory=lambda: defaultdict(Counter))
    opponents: dict[int, Counter[int]] = field(default_factory=lambda: defaultdict(Counter))
    last_partner: dict[int, int] = field(default_factory=dict)

    def add_match(self, sides: Sides, weight: int = 1) -> None:
        """Counts who met in a match. Add the oldest match first. A higher weight is avoided harder."""
        for side in sides:
            for one, other in permutations(side, 2):
                self.partners[one][other] += weight
                if len(side) == 2:
                    self.last_partner[one] = other
        for ours, theirs in permutations(sides, 2):
            for one in ours:
                for other in theirs:
                    self.opponents[one][other] += weight


def methods(game: Game) -> list[Method]:
    """Lists the ways to draw for a game. Fixed pairs need a game that is played in pairs."""
    in_pairs = any(size == 2 for _sides, size in game.lineups)
    return [method for method in Method if in_pairs or method is not Method.PAIRS]


def draw(
    game: Game,
    people: Sequence[int],
    method: Method,
    memory: Memory,
    lots: Random,
    tables: int | None = None,
    like: Sequence[PlannedTable] = (),
) -> Plan:
    """Seats the people at that many tables, or at a comfortable number. Teams are sized as in `like`.

    Where the past makes no difference they sit in the order given, so shuffle them first to draw lots.
    """
    plan = propose(game, people, tables, sat_out=memory.sat_out)
    shapes = [table.shape for table in like] if len(like) == len(plan.tables) else [0] * len(plan.tables)
    shaped = [table._replace(shape=shape) for table, shape in zip(plan.tables, shapes, strict=True)]
    seated = [person for table in plan.tables for person in table.people]
    if method is Method.PAIRS:
        return Plan(_in_pairs(game, plan, _pairs(seated, memory), memory, lots), plan.waiting)
    if method is Method.STANDINGS:
        places = {person: place for place, person in enumerate(memory.ranked)}
        queue = iter(sorted(seated, key=lambda person: places.get(person, len(places))))
        levels = [table._replace(people=tuple(next(queue) for _ in table.people)) for table in shaped]
        found = [_mixed([table.sides(game)], memory, lots)[0] for table in levels]
    else:
        found = _mixed([table.sides(game) for table in shaped], memory, lots)
    return Plan(tuple(map(PlannedTable, map(_in_seat_order, found), shapes)), plan.waiting)


def reshaped(game: Game, plan: Plan, index: int, method: Method, memory: Memory, lots: Random) -> Plan:
    """Draws the teams at one table again in its next line-up, such as three teams in place of two."""
    tables = list(plan.tables)
    if index < len(tables) and tables[index].sides(game):
        table = tables[index]._replace(shape=tables[index].shape + 1)
        way = (
            method if len(table.sides(game)[0]) == 2 else Method.MIX
        )  # Only teams of two can be fixed pairs.
        (tables[index],) = draw(game, table.people, way, memory, lots, 1, [table]).tables
    return Plan(tuple(tables), plan.waiting)


def _pairs(people: Sequence[int], memory: Memory) -> dict[int, int]:
    """Maps the first of each pair to the second.

    Fixed pairs come first, and then those who last played together. The rest are paired in the order given.
    """
    single, pairs = dict.fromkeys(people), {}
    for known in (memory.pairs, memory.last_partner):
        for person in people:
            partner = known.get(person, person)
            if partner != person and person in single and partner in single:
                pairs[person] = partner
                del single[person], single[partner]
    rest = list(single)
    return pairs | dict(zip(rest[::2], rest[1::2], strict=True))


def _in_pairs(
    game: Game, plan: Plan, pairs: Mapping[int, int], memory: Memory, lots: Random
) -> tuple[PlannedTable, ...]:
    """Fills the plan's tables with pairs. While opponents are mixed, the first of a pair stands for both."""
    queue = iter(pairs)
    firsts = [[[next(queue)] for _ in table.people[::2]] for table in plan.tables]
    return tuple(
        PlannedTable(
            _in_seat_order([(first, pairs[first]) for (first,) in sides]),
            shape=side_counts(game, 2 * len(sides)).index(len(sides)),
        )
        for sides in _mixed(firsts, memory, lots)
    )


def _mixed(tables: Sequence[Sides], memory: Memory, lots: Random) -> list[Sides]:
    """Swaps people between seats, and returns the seating with the fewest repeats that it came across.

    This is simulated annealing: a swap that adds a few repeated opponents is sometimes kept, ever more rarely
    as the search goes on, because it may open the way to a better seating.
    """
    seats = [person for table in tables for side in table for person in side]
    numbers = iter(range(len(seats)))
    layout = [[[next(numbers) for _ in side] for side in table] for table in tables]
    beside = {seat: [n for n in side if n != seat] for table in layout for side in table for seat in side}
    against: dict[int, list[int]] = {seat: [] for seat in beside}
    for table in layout:
        for ours, theirs in permutations(table, 2):
            for seat in ours:
                against[seat] += theirs

    def repeats(seat: int) -> int:
        partners, opponents = memory.partners[seats[seat]], memory.opponents[seats[seat]]
        return PARTNER * sum([partners.get(seats[other], 0) for other in beside[seat]]) + sum(
            [opponents.get(seats[other], 0) for other in against[seat]]
        )

    cost = fewest = sum(map(repeats, beside)) // 2
    best = seats.copy()
    swaps = min(SWAPS_EACH * len(seats), MOST_SWAPS) if tables[1:] else SWAPS_EACH
    for swaps_left in range(swaps, 0, -1):
        if not fewest:
            break
        one, other = lots.randrange(len(seats)), lots.randrange(len(seats))
        before = repeats(one) + repeats(other)
        seats[one], seats[other] = seats[other], seats[one]
        added = repeats(one) + repeats(other) - before
        if added > 0 and lots.random() >= exp(-added * swaps / swaps_left):
            seats[one], seats[other] = seats[other], seats[one]
        elif (cost := cost + added) < fewest:
            fewest, best = cost, seats.copy()
    return [[[best[seat] for seat in side] for side in table] for table in layout]


def _in_seat_order(sides: Sides) -> tuple[int, ...]:
    """Lists the people round a table, where the sides take turns."""
    return tuple(person for row in zip(*sides, strict=True) for person in row)
