"""What a game supplies. Shared code never asks which game it has."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar, Self

from . import limits
from .cards import JOKER, Deck
from .decisions import DECISIONS
from .entries import Entries, Entry, Owner, Slot, SlotKind
from .options import Option, options_of
from .people import Deal, Lineup, Side
from .problems import Problem
from .readings import Line, Reading, Readings


@dataclass(frozen=True)
class Game(ABC):
    """A game under one table's house rules, which are its fields. See `options`."""

    name: ClassVar[str]
    lowest_wins: ClassVar[bool]
    has_teams: ClassVar[bool] = False  # without teams, players may come and go
    lineups: ClassVar[tuple[tuple[int, int], ...]]  # (sides, players on each)
    slot_kinds: ClassVar[tuple[SlotKind, ...]]  # in the order to ask for them
    last_round: ClassVar[int | None] = None

    @property
    @abstractmethod
    def deck(self) -> Deck: ...

    @abstractmethod
    def card_values(self, number: int) -> Mapping[int, int]:
        """What each rank is worth in a round."""

    @abstractmethod
    def read(self, deal: Deal, slot: Slot, entry: Entry) -> Reading:
        """Checks and scores one entry, apart from the deck check."""

    @abstractmethod
    def is_over(self, number: int, totals: Collection[int]) -> bool:
        """Whether the best of these totals wins, once `number` rounds have counted."""

    def wild_ranks(self, number: int) -> tuple[int, ...]:
        return (JOKER,)

    def check_round(self, deal: Deal, entries: Entries, readings: Readings) -> list[Problem]:
        """Problems between the entries that are in so far. A side with a plain score has no readings."""
        return []

    def round_lines(
        self, entries: Entries, readings: Readings, side: Side, total: int, points: Mapping[int, int]
    ) -> list[Line]:
        """A side's lines beyond those of its own entries.

        `total` is its running total so far, and `points` what each side's own entries or plain score make.
        """
        return []

    def check_lineup(self, lineup: Lineup) -> list[Problem]:
        """Problems between the players and options that are each valid by themselves."""
        return []

    def excused(self, entries: Entries) -> Collection[Slot]:
        """Entries that may be left out."""
        return ()

    @property
    def goal(self) -> int | None:
        """The total to reach, in a game that is a race."""
        return None

    @property
    def most_rounds(self) -> int:
        return self.last_round or limits.ROUNDS

    def slots(self, deal: Deal) -> list[Slot]:
        """Every entry that a round can have, in the order to ask for them. Partners follow each other."""
        people = sorted(deal.seats, key=lambda person: deal.sides.index(deal.lineup.side_of(person)))
        owners = {Owner.EVERYONE: [0], Owner.SIDE: deal.sides, Owner.PERSON: people}
        return [kind.slot(owner) for kind in self.slot_kinds for owner in owners[kind.owner]]

    def kind_of(self, slot: Slot) -> SlotKind:
        return self._kinds[slot.kind]

    @cached_property
    def _kinds(self) -> Mapping[str, SlotKind]:
        return DECISIONS | {kind.name: kind for kind in self.slot_kinds}

    def best(self, totals: Iterable[int]) -> int:
        return min(totals) if self.lowest_wins else max(totals)

    def worst(self, totals: Iterable[int]) -> int:
        return max(totals) if self.lowest_wins else min(totals)

    @property
    def options(self) -> tuple[Option, ...]:
        return options_of(type(self))

    @property
    def chosen(self) -> dict[str, Any]:
        """Each option's value, by name."""
        return {option.name: getattr(self, option.name) for option in self.options}

    @property
    def stated(self) -> dict[str, Any]:
        """The options worth stating: all but the house values that are as printed."""
        printed = {option.name: option.default for option in self.options if option.is_house_value}
        return {name: value for name, value in self.chosen.items() if printed.get(name) != value}

    def with_options(self, options: Mapping[str, Any]) -> Self:
        """The values are not checked here: `check_setup` names any that do not fit."""
        return replace(self, **options)
