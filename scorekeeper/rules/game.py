"""What a game supplies. Shared code never asks which game it has."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import MISSING, dataclass, field, fields
from typing import Any

from .cards import Cards, Deck
from .entries import Entry, Slot
from .match import Entries, Setup
from .melds import Meld
from .problems import Problem


@dataclass(frozen=True)
class Option:
    name: str
    default: int | str
    choices: tuple[int | str, ...] = ()  # none: any positive whole number

    def allows(self, value: object) -> bool:
        if type(value) is not type(self.default):
            return False
        return value in self.choices if self.choices else isinstance(value, int) and value > 0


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
    feat: str = ""  # something rare that the record counts

    @property
    def points(self) -> int:
        return sum(line.points for line in self.lines)

    @property
    def cards(self) -> Cards:
        return (*(card for meld in self.melds for card in meld.cards), *self.left)


Readings = Mapping[Slot, Reading]


class Game(ABC):
    name: str
    lowest_wins: bool
    has_teams: bool
    lineups: tuple[tuple[int, int], ...]  # (sides, players on each)
    options: tuple[Option, ...]
    entry_types: Mapping[str, tuple[type[Entry], ...]]  # by kind of slot, the usual way first
    last_round: int | None = None
    feat: str = ""

    @abstractmethod
    def deck(self, setup: Setup) -> Deck: ...

    @abstractmethod
    def slots(self, setup: Setup) -> list[Slot]:
        """Every entry that a round can have, in the order to ask for them."""

    @abstractmethod
    def read(self, setup: Setup, number: int, slot: Slot, entry: Entry) -> Reading:
        """Checks and scores one entry of round `number`, apart from the deck check."""

    @abstractmethod
    def check_round(self, setup: Setup, entries: Entries, readings: Readings) -> list[Problem]:
        """Problems between the entries that are in so far."""

    @abstractmethod
    def round_lines(
        self, setup: Setup, entries: Entries, readings: Readings, side: int, total: int
    ) -> list[Line]:
        """A side's lines beyond those of its own entries, given its running total."""

    @abstractmethod
    def winners(self, setup: Setup, number: int, totals: Sequence[int]) -> list[int]:
        """The winning sides once `number` rounds have counted; none while play goes on."""

    @abstractmethod
    def facts(self, setup: Setup, number: int) -> Mapping[str, Any]:
        """What the players need to know to deal and enter a round."""

    def check_options(self, setup: Setup) -> list[Problem]:
        """Problems with options that are each valid by themselves."""
        return []

    def excused(self, entries: Entries) -> Collection[Slot]:
        """Entries that may be left out."""
        return ()

    def target(self, setup: Setup) -> int | None:
        return None

    @property
    def defaults(self) -> dict[str, Any]:
        return {option.name: option.default for option in self.options}

    def entry_type(self, kind: str, keys: Collection[str]) -> type[Entry] | None:
        """The way of filling a slot that has these fields."""
        for entry_type in self.entry_types[kind]:
            known = fields(entry_type)
            if {f.name for f in known if f.default is MISSING} <= set(keys) <= {f.name for f in known}:
                return entry_type
        return None
