"""Who is ahead, and by how much."""

from collections.abc import Sequence
from dataclasses import dataclass

from .sheet import Sheet


@dataclass(frozen=True)
class Standing:
    side: int
    name: str
    total: int
    place: int  # equal totals share one
    tied: bool
    behind: int  # the gap to the leader
    moved: int  # places gained in the last counted round
    needs: int | None  # points short of the target, in a game that has one


def places(totals: Sequence[int], lowest_wins: bool) -> list[int]:
    return [1 + sum(other < own if lowest_wins else other > own for other in totals) for own in totals]


def standings(sheet: Sheet) -> list[Standing]:
    """Best first."""
    game, totals, counted = sheet.setup.game, sheet.totals, sheet.counted
    now = places(totals, game.lowest_wins)
    before = places(counted[-2].totals, game.lowest_wins) if len(counted) > 1 else now
    best, target = totals[now.index(1)], game.target(sheet.setup)
    rows = [
        Standing(
            side=side,
            name=sheet.setup.sides[side].name,
            total=total,
            place=now[side],
            tied=now.count(now[side]) > 1,
            behind=abs(total - best),
            moved=before[side] - now[side],
            needs=None if target is None else max(target - total, 0),
        )
        for side, total in enumerate(totals)
    ]
    return sorted(rows, key=lambda row: row.place)
