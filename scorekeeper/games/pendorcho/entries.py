"""Defines the entries of a Pendorcho hand, and checks and scores each one by itself."""

from dataclasses import dataclass
from functools import partial
from typing import Annotated

from ...rules.entries import (
    CountField,
    Entry,
    Kind,
    Leftovers,
    MeldsField,
    NumberField,
    Owner,
    PlayerField,
    SidesField,
    SlotKind,
    Total,
)
from ...rules.melds import read_melds
from ...rules.notation import read_cards
from ...rules.people import Lineup
from ...rules.problems import Problem, placed
from ...rules.readings import Line, Reading
from .melds import judge
from .values import DECK, Values


@dataclass(frozen=True)
class Closer(Entry):
    """Says which team closed the hand."""

    mode = "team"
    team: Annotated[int | None, Kind.SIDE_OR_NOBODY]  # None when the stock ran out


@dataclass(frozen=True)
class TookPendorcho(Entry):
    """Says whether one team took the pendorcho."""

    mode = "took"
    took: Annotated[bool, Kind.YES_OR_NO]


@dataclass(frozen=True)
class TeamCards(Leftovers):
    """The cards that a team's players still hold, all together."""


@dataclass(frozen=True)
class TeamPoints(Total):
    """What the cards that a team's players still hold are worth."""


@dataclass(frozen=True)
class Ending(Entry):
    """Who closed and who took the pendorcho, as older releases asked for it."""

    mode = "ending"
    closed_by: PlayerField  # None when the stock ran out
    took_pendorcho: SidesField


@dataclass(frozen=True)
class MeldedTable(Entry):
    """A team's table, entered as its melds."""

    mode = "melds"
    melds: MeldsField


@dataclass(frozen=True)
class TableTotal(Entry):
    """A team's table, entered as what its cards are worth and how many of its melds are closed."""

    mode = "points"
    points: NumberField  # without bonuses
    pure: CountField = 0
    impure: CountField = 0


CLOSER = SlotKind("closer", Owner.EVERYONE, (Closer,))
PENDORCHO = SlotKind("pendorcho", Owner.SIDE, (TookPendorcho,))
TABLE = SlotKind("table", Owner.SIDE, (MeldedTable, TableTotal))
TEAM_HAND = SlotKind("team_hand", Owner.SIDE, (TeamCards, TeamPoints))
ENDING = SlotKind("ending", Owner.EVERYONE, (Ending,), is_older=True)
HAND = SlotKind("hand", Owner.PERSON, (Leftovers, Total), is_older=True)


def read_ending(ending: Ending, lineup: Lineup, *, shared: bool) -> Reading:
    problems = []
    if ending.closed_by is not None and lineup.side_of(ending.closed_by) not in ending.took_pendorcho:
        params = {"name": lineup.names[ending.closed_by]}
        problems.append(Problem("close_without_pendorcho", params=params, part="took_pendorcho"))
    if shared and len(ending.took_pendorcho) > 1:
        problems.append(Problem("pendorcho_taken_twice", part="took_pendorcho"))
    return Reading(problems=problems)


def read_table(table: MeldedTable, values: Values) -> Reading:
    melds, problems = read_melds(table.melds, DECK, partial(judge, values=values))
    closed = [meld.pure for meld in melds if meld.closed]
    points = sum(values.worth(meld.cards) for meld in melds)
    return Reading(_table_lines(points, closed.count(True), closed.count(False), values), problems, melds)


def read_table_total(table: TableTotal, values: Values) -> Reading:
    problems = _check_points(table.points, values)
    least = values.cheapest_closed_melds(table.pure, table.impure)
    if min(table.pure, table.impure) < 0:
        problems.append(
            Problem("impossible_points", "negative_melds", part="pure" if table.pure < 0 else "impure")
        )
    elif 0 <= table.points < least:
        params = {"points": table.points, "limit": least}
        problems.append(Problem("impossible_points", "under_melds", params, part="points", unfinished=True))
    return Reading(_table_lines(table.points, table.pure, table.impure, values), problems)


def read_hand(hand: Leftovers | Total, name: str, values: Values) -> Reading:
    if isinstance(hand, Total):
        return Reading([Line("hand", -hand.points, {"name": name})], _check_points(hand.points, values))
    cards, problems = read_cards(hand.left, DECK)
    lines = [Line("hand", -values.worth(cards), {"name": name})]
    return Reading(lines, placed(problems, part="left"), left=cards)


def _table_lines(points: int, pure: int, impure: int, values: Values) -> list[Line]:
    bonuses = [
        Line("pure_melds", pure * values.pure_bonus, {"count": pure}),
        Line("impure_melds", impure * values.impure_bonus, {"count": impure}),
    ]
    return [*(line for line in bonuses if line.params["count"]), Line("table", points)]


def _check_points(points: int, values: Values) -> list[Problem]:
    """Refuses a typed number that no cards can add up to."""
    params = {"points": points, "limit": values.whole_deck, "step": values.step}
    if points < 0:
        return [Problem("impossible_points", "negative", params, part="points")]
    if points > values.whole_deck:
        return [Problem("impossible_points", "over_deck", params, part="points")]
    if points % values.step:
        return [Problem("impossible_points", "off_step", params, part="points", unfinished=True)]
    return []
