"""A drop-down list."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ...store.state import State
from ...words.games import game_words
from ...words.language import _


@dataclass(frozen=True)
class Choice:
    value: str
    text: str
    start: str = ""  # the starting total that goes with a round


@dataclass(frozen=True)
class Choices:
    name: str
    label: str
    options: list[Choice]
    chosen: str


def round_choices(
    state: State, label: str, numbers: Sequence[int], chosen: str, start: Callable[[int], int] | None = None
) -> Choices:
    """The field `round`, whose values are ids."""
    options = [
        Choice(str(state.id_of(number)), _round_text(state, number), str(start(number)) if start else "")
        for number in numbers
    ]
    return Choices("round", label, options, chosen)


def _round_text(state: State, number: int) -> str:
    name, round_ = game_words(state.setup.game).round_name(number), state.sheet.round(number)
    if round_ and round_.missing and (round_.readings or round_.plain):
        return _("%(round)s (begun)", round=name)
    return name
