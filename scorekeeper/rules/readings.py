"""What an entry means, and the lines that explain a score."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from .cards import Cards
from .entries import Entry, Slot
from .melds import Meld
from .problems import Problem


@dataclass(frozen=True)
class Line:
    """One explained part of a score."""

    code: str
    points: int
    params: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Reading:
    """What one entry means by itself."""

    lines: Sequence[Line] = ()
    problems: Sequence[Problem] = ()
    melds: Sequence[Meld] = ()
    left: Cards = ()
    offer: Entry | None = None  # the same cards, arranged to score better
    feat: bool = False  # it holds the rare thing that this game celebrates

    @property
    def points(self) -> int:
        return sum(line.points for line in self.lines)

    @property
    def cards(self) -> Cards:
        return (*(card for meld in self.melds for card in meld.cards), *self.left)


Readings = Mapping[Slot, Reading]
