"""The geometry of the running-totals chart. templates/parts/chart.html draws it."""

import math
from dataclasses import dataclass

from ..rules.sheet import Sheet

_TOP, _BOTTOM, _LABEL_HEIGHT, _LETTER_WIDTH = 26, 22, 14, 8
# Lines differ by dash and end in their name, so colour is never needed.
_DASHES = ("none", "7 3", "1.5 3.5", "9 3 2 3", "3 3", "13 4", "7 3 2 3 2 3")


@dataclass(frozen=True)
class Trace:
    side: int
    label: str
    dashes: str
    points: list[tuple[float, float]]
    label_y: float


@dataclass(frozen=True)
class Chart:
    width: int
    height: int
    left: int
    right: int
    levels: list[tuple[int, float]]  # a total and its y
    rounds: list[tuple[int, float]]  # a round's number and its x
    target_y: float | None
    traces: list[Trace]


def chart(sheet: Sheet, width: int = 340, height: int = 210) -> Chart | None:
    counted = sheet.counted
    if not counted:
        return None
    sides, target = sheet.setup.sides, sheet.setup.game.target(sheet.setup)
    longest = width // 28
    labels = [side.name if len(side.name) <= longest else side.name[: longest - 1] + "…" for side in sides]
    right = width - 18 - _LETTER_WIDTH * max(6, *map(len, labels))
    values = [0, target or 0, *(total for round_ in counted for total in round_.totals)]
    step = _round_step((max(values) - min(values)) / 5)
    low, high = min(values) // step * step, max(math.ceil(max(values) / step), 1) * step
    last = counted[-1].number
    left = 2 + _LETTER_WIDTH * max(len(f"{low:,}"), len(f"{high:,}"))

    def x(number: int) -> float:
        return round(left + (right - left) * number / last, 1)

    def y(total: int) -> float:
        return round(_TOP + (height - _TOP - _BOTTOM) * (high - total) / (high - low), 1)

    label_ys = _spread([y(total) for total in sheet.totals], height - _BOTTOM)
    traces = [
        Trace(
            side,
            label,
            _DASHES[side],
            [(x(0), y(0)), *((x(r.number), y(r.totals[side])) for r in counted)],
            label_y,
        )
        for side, (label, label_y) in enumerate(zip(labels, label_ys, strict=True))
    ]
    levels = [(total, y(total)) for total in range(low, high + 1, step)]
    every = _round_step(last / 10)
    rounds = [(number, x(number)) for number in range(every, last + 1, every)]
    return Chart(width, height, left, right, levels, rounds, y(target) if target else None, traces)


def _round_step(least: float) -> int:
    power = 10 ** math.floor(math.log10(max(least, 1)))
    return int(next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least))


def _spread(wanted: list[float], floor: float) -> list[float]:
    """Moves labels apart, keeping their order and staying above the floor."""
    order = sorted(range(len(wanted)), key=wanted.__getitem__)
    placed, previous = list(wanted), -math.inf
    for rank, index in enumerate(order):
        room = floor - _LABEL_HEIGHT * (len(order) - 1 - rank)
        previous = placed[index] = round(min(max(wanted[index], previous + _LABEL_HEIGHT), room), 1)
    return placed
