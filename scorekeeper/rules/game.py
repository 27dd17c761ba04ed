"""Defines what each game must supply, so that shared code never has to ask which game it has."""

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
    """A game under one table's house rules.

    Each dataclass field of a subclass is a house rule, so `Pentarex(decks=1)` is Pentarex with one deck.
    rules/options.py shows how to declare one.
    """

    name: ClassVar[str]
    lowest_wins: ClassVar[bool]
    has_teams: ClassVar[bool] = False  # without teams, players may come and go
    lineups: ClassVar[tuple[tuple[int, int], ...]]  # each allowed pair of (sides, players on a side)
    slot_kinds: ClassVar[tuple[SlotKind, ...]]  # in the order to ask for them
    last_round: ClassVar[int | None] = None

    @property
    @abstractmethod
    def deck(self) -> Deck: ...

    @abstractmethod
    def card_values(self, number: int) -> Mapping[int, int]:
        """Returns the points of each rank in round `number`."""

    @abstractmethod
    def read(self, deal: Deal, slot: Slot, entry: Entry) -> Reading:
        """Checks and scores one entry by itself. The caller checks its cards against the deck."""

    @abstractmethod
    def is_over(self, number: int, totals: Collection[int]) -> bool:
        """Says whether the match is over when the sides have these totals after round `number`."""

    def wild_ranks(self, number: int) -> tuple[int, ...]:
        """Returns the ranks that are always wild in round `number`."""
        return (JOKER,)

    def check_round(self, deal: Deal, entries: Entries, readings: Readings) -> list[Problem]:
        """Returns the contradictions between the entries that a round has so far.

        `readings` leaves out the entries of a side that has a plain score.
        """
        return []

    def round_lines(
        self,
        deal: Deal,
        entries: Entries,
        readings: Readings,
        side: Side,
        total: int,
        points: Mapping[int, int],
    ) -> list[Line]:
        """Returns the parts of a side's score that come from none of its own entries, such as a bonus.

        `total` is the side's total before the round. `points` has what each side scores from its own entries
        or its plain score.
        """
        return []

    def check_lineup(self, lineup: Lineup) -> list[Problem]:
        """Returns the conflicts between the players and the options, such as too many for one deck."""
        return []

    def excused(self, lineup: Lineup, entries: Entries) -> Collection[Slot]:
        """Returns the slots that may stay empty in a round that has these entries."""
        return ()

    def replaced_slots(self, lineup: Lineup, slot: Slot) -> Collection[Slot]:
        """Returns the slots that saving this one empties, because they would say the same twice."""
        return ()

    def older_slots(self, lineup: Lineup, slot: Slot) -> Collection[Slot]:
        """Returns the slots in which older releases stored what this one holds."""
        return ()

    def entry_in(self, lineup: Lineup, entries: Entries, slot: Slot) -> Entry | None:
        """Returns a slot's entry, which a game with older slots may put together from those."""
        return entries.get(slot)

    @property
    def goal(self) -> int | None:
        """The total that ends the match, or None in a game that is not a race to a total."""
        return None

    @property
    def most_rounds(self) -> int:
        return self.last_round or limits.ROUNDS

    def slots(self, deal: Deal) -> list[Slot]:
        """Lists the game's slots in a round, in the order to ask for them. Partners follow each other."""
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
        """The value of every option by name, such as `{"runs": "any_suit", "decks": 2, ...}`."""
        return {option.name: getattr(self, option.name) for option in self.options}

    @property
    def stated(self) -> dict[str, Any]:
        """The options to store, export and print: all but the house values that are as printed."""
        defaults = {option.name: option.default for option in self.options if option.is_house_value}
        return {name: value for name, value in self.chosen.items() if defaults.get(name) != value}

    def with_options(self, options: Mapping[str, Any]) -> Self:
        """Returns this game with some options changed. `check_setup` checks the values later."""
        return replace(self, **options)
