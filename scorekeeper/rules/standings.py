"""Who is ahead in a match, and by how much."""

from collections.abc import Collection
from dataclasses import dataclass

from .game import Game
from .rounds import Totals
from .sheet import Sheet


@dataclass(frozen=True)
class Standing:
    side: int
    name: str
    total: int
    place: int | None = None  # equal totals share one; none for who has left or is yet to play
    tied: bool = False
    behind: int = 0  # the gap to the leader
    moved: int = 0  # places gained in the last counted round
    needs: int | None = None  # points short of the goal, in a game that has one


def places(game: Game, totals: Totals, sides: Collection[int]) -> dict[int, int]:
    in_order = sorted((totals[side] for side in sides), reverse=not game.lowest_wins)
    return {side: 1 + in_order.index(totals[side]) for side in sides}


def standings(sheet: Sheet) -> list[Standing]:
    """Best first, and then those without a place."""
    game, totals, counted, names = (
        sheet.setup.game,
        sheet.totals,
        sheet.counted,
        sheet.setup.lineup.side_names,
    )
    now = places(game, totals, sheet.placed)
    before = places(game, {**totals, **counted[-2].totals}, sheet.placed) if len(counted) > 1 else now
    rows = [
        Standing(
            side,
            names[side],
            totals[side],
            place=now[side],
            tied=list(now.values()).count(now[side]) > 1,
            behind=abs(totals[side] - game.best(totals[other] for other in now)),
            moved=before[side] - now[side],
            needs=None if game.goal is None else max(game.goal - totals[side], 0),
        )
        for side in sorted(now, key=now.__getitem__)
    ]
    return rows + [Standing(side, name, totals[side]) for side, name in names.items() if side not in now]
