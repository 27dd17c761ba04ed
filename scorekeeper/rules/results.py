"""What standings need to know of a finished match."""

from typing import NamedTuple

from .sheet import Sheet
from .standings import places


class Finish(NamedTuple):
    """How one placed side ended."""

    players: tuple[tuple[int, str], ...]  # each one's id and name in the match
    place: int
    total: int
    whole: bool  # it played every round of a match that ran its course, so its total can be compared
    best_round: int
    feats: int


Result = tuple[Finish, ...]  # best first


def result_of(sheet: Sheet) -> Result | None:
    """None unless the match is finished, with at least two sides to compare."""
    if not sheet.finished or len(sheet.placed) < 2:
        return None
    setup, counted, ran_its_course = sheet.setup, sheet.counted, not sheet.ended_early
    place = places(setup.game, sheet.totals, sheet.placed)
    scores = [round_.points for round_ in counted]
    feats = [setup.side_of(slot) for round_ in counted for slot in round_.feats]
    finishes = []
    for side in (side for side in setup.sides if side.id in place):
        own = [points[side.id] for points in scores if side.id in points]
        finishes.append(
            Finish(
                tuple((person.id, person.name) for person in side.players),
                place[side.id],
                sheet.totals[side.id],
                whole=ran_its_course and len(own) == len(counted),
                best_round=setup.game.best(own),
                feats=feats.count(side.id),
            )
        )
    return tuple(sorted(finishes, key=lambda finish: finish.place))
