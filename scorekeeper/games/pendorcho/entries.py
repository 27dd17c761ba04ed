"""What each entry of a Pendorcho hand means by itself."""

from dataclasses import dataclass

from ...rules.entries import Entry, Leftovers, Total
from ...rules.game import Line, Reading
from ...rules.match import Setup
from ...rules.melds import read_melds
from ...rules.notation import read_cards
from ...rules.problems import Problem, placed
from .melds import DECK, IMPURE_BONUS, PURE_BONUS, judge, value

DECK_POINTS = 1200
CHEAPEST_CARD = 5
CHEAPEST_PURE, CHEAPEST_IMPURE = 35, 50  # seven 5-point cards; six and a wild 2


@dataclass(frozen=True)
class Ending(Entry):
    mode = "ending"
    closed_by: int | None  # a seat; None when the stock ran out
    took_pendorcho: tuple[int, ...]  # sides


@dataclass(frozen=True)
class Table(Entry):
    mode = "melds"
    melds: tuple[str, ...]


@dataclass(frozen=True)
class TableTotal(Entry):
    mode = "points"
    points: int  # card values only
    pure: int = 0
    impure: int = 0


def read_ending(ending: Ending, setup: Setup) -> Reading:
    problems = []
    if ending.closed_by is not None and setup.side_of_seat(ending.closed_by) not in ending.took_pendorcho:
        params = {"name": setup.players[ending.closed_by]}
        problems.append(Problem("close_without_pendorcho", params=params, part="took_pendorcho"))
    if setup.options["pendorchos"] == "shared" and len(ending.took_pendorcho) > 1:
        problems.append(Problem("pendorcho_taken_twice", part="took_pendorcho"))
    return Reading(problems=problems)


def read_table(table: Table) -> Reading:
    melds, problems = read_melds(table.melds, DECK, judge)
    closed = [meld.pure for meld in melds if meld.closed]
    points = sum(value(meld.cards) for meld in melds)
    return Reading(_table_lines(points, closed.count(True), closed.count(False)), problems, melds)


def read_table_total(table: TableTotal) -> Reading:
    problems = _check_points(table.points)
    least = CHEAPEST_PURE * table.pure + CHEAPEST_IMPURE * table.impure
    if min(table.pure, table.impure) < 0:
        problems.append(
            Problem("impossible_points", "negative_melds", part="pure" if table.pure < 0 else "impure")
        )
    elif 0 <= table.points < least:
        params = {"points": table.points, "limit": least}
        problems.append(Problem("impossible_points", "under_melds", params, part="points", unfinished=True))
    return Reading(_table_lines(table.points, table.pure, table.impure), problems)


def read_hand(hand: Leftovers | Total, name: str) -> Reading:
    if isinstance(hand, Total):
        return Reading([Line("hand", -hand.points, {"name": name})], _check_points(hand.points))
    cards, problems = read_cards(hand.left, DECK)
    return Reading([Line("hand", -value(cards), {"name": name})], placed(problems, part="left"), left=cards)


def _table_lines(points: int, pure: int, impure: int) -> list[Line]:
    bonuses = [("pure_melds", pure, PURE_BONUS), ("impure_melds", impure, IMPURE_BONUS)]
    return [*(Line(code, n * bonus, {"count": n}) for code, n, bonus in bonuses if n), Line("table", points)]


def _check_points(points: int) -> list[Problem]:
    params = {"points": points, "limit": DECK_POINTS}
    if points < 0:
        return [Problem("impossible_points", "negative", params, part="points")]
    if points > DECK_POINTS:
        return [Problem("impossible_points", "over_deck", params, part="points")]
    if points % CHEAPEST_CARD:
        return [Problem("impossible_points", "not_fives", params, part="points", unfinished=True)]
    return []
