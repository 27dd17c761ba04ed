"""Plain scores and adjustments: figures that the table writes down without cards."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

from ..rules import limits
from ..rules.decisions import ADJUSTMENT, SCORE, Adjustment, PlainScore, by_owner, is_seating
from ..rules.problems import InputError, Problem, errors
from ..rules.sheet import Sheet
from .cells import Bodies, Key, encode_entry
from .edits import Edit, StaleError
from .state import State


class Box(NamedTuple):
    """One side's place in one round."""

    round_id: int
    side: int


@dataclass(frozen=True)
class Held:
    """What a box holds."""

    plain: int | None = None
    has_entries: bool = False
    checked: int | None = None  # what its entries make, once they are complete
    adjusted_by: int = 0

    @property
    def points(self) -> int | None:
        """Before adjustments."""
        return self.checked if self.plain is None else self.plain


def held_in(sheet: Sheet, number: int) -> dict[int, Held]:
    """By side at the table, in any round up to the game's last."""
    if number > len(sheet.rounds):
        return dict.fromkeys(sheet.deal(number).sides, Held())
    setup, round_, found = sheet.setup, sheet.rounds[number - 1], {}
    adjustments, points = by_owner(round_.entries, Adjustment).values(), round_.points
    for side in round_.deal.sides:
        adjusted_by = sum(each.points for each in adjustments if each.side == side)
        has_entries = bool(setup.slots_of(side, round_.readings))
        lacking = setup.slots_of(side, round_.missing) + setup.slots_of(None, round_.missing)
        complete = has_entries and not lacking and not errors(round_.problems_of(setup, side))
        checked = points[side] - adjusted_by if complete else None
        found[side] = Held(round_.plain.get(side), has_entries, checked, adjusted_by)
    return found


def changed_since(state: State, revision: int) -> set[Box]:
    """The boxes whose plain score or entries were written after a revision."""
    boxes = set()
    for key, cell in state.cells.items():
        if cell.revision <= revision or not key.holds_entry:
            continue
        kind, _, owner = key.slot.partition("-")
        if kind == SCORE.name:
            boxes.add(Box(key.round_id, int(owner)))
        elif (saved := state.entries.get(key)) and state.setup.knows(*saved):
            side = state.setup.side_of(saved[0])
            if side is not None and not is_seating(saved[0]):
                boxes.add(Box(key.round_id, side))
    return boxes


def write_plain_scores(state: State, scores: Mapping[Box, int | None]) -> Edit:
    """None takes a plain score away, which uncovers any entries that it stood in for."""
    bodies: Bodies = {}
    numbers = set()
    for box, points in scores.items():
        number = state.number_of(box.round_id)
        if not number or number > state.setup.game.most_rounds:
            raise StaleError("round_gone")
        if box.side not in state.sheet.deal(number).sides:
            raise StaleError("not_at_table")
        body = None if points is None else encode_entry(PlainScore(points))
        bodies[Key.of(box.round_id, SCORE.slot(box.side))] = body
        numbers.add(number)
    return Edit("scores", bodies, numbers.pop() if len(numbers) == 1 else None)


def adjust(state: State, round_id: int, adjustment: Adjustment, seen: int) -> Edit:
    """The same adjustment, made since the page was shown, is this one sent twice."""
    round_ = state.round(round_id)
    if round_ is None or not round_.exists:
        raise StaleError("round_gone")
    made = by_owner(round_.entries, Adjustment)
    keys = (Key.of(round_id, ADJUSTMENT.slot(place)) for place, each in made.items() if each == adjustment)
    if any(state.cell(key).revision > seen for key in keys):
        return Edit("scores", {})
    if adjustment.side not in state.setup.lineup.side_names:
        raise InputError(Problem("nothing_entered", "choice", part="side"))
    if adjustment.side not in round_.deal.sides:
        name = state.setup.lineup.side_names[adjustment.side]
        raise InputError(Problem("bad_seating", "not_here", {"name": name}, part="side"))
    if len(made) >= limits.ADJUSTMENTS:
        raise InputError(Problem("bad_adjustment", "too_many", {"limit": limits.ADJUSTMENTS}))
    # A place is used once only, so that taking one adjustment back can never hit another.
    places = (Key.of(round_id, ADJUSTMENT.slot(place)) for place in count(1))
    key = next(key for key in places if key not in state.cells)
    return Edit("scores", {key: encode_entry(adjustment)}, round_.number)
