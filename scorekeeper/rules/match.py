"""Defines a match as it was entered: who plays, by which rules, and each round's entries."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date

from .decisions import Adjustment
from .entries import Entries, Entry, Kind, Owner, Slot
from .game import Game
from .people import Lineup, Side
from .problems import Problem


@dataclass(frozen=True)
class Setup:
    """What is decided before a match starts: the game with its house rules, the players and the dealer."""

    game: Game
    lineup: Lineup
    first_dealer: int = 0  # a person's id, or 0 if no player is named
    unknown_options: tuple[str, ...] = ()  # names in a file that the game lacks, for `check_setup` to report

    @property
    def sides(self) -> tuple[Side, ...]:
        return self.lineup.sides

    def side_of(self, slot: Slot, entry: Entry | None = None) -> int | None:
        """Returns the id of the side that a slot or entry belongs to, or None for the whole table."""
        if isinstance(entry, Adjustment):
            return entry.side
        owner = self.game.kind_of(slot).owner
        if owner is Owner.PERSON:
            return self.lineup.side_of(slot.owner)
        return slot.owner if owner is Owner.SIDE else None

    def slots_of(self, side: int | None, slots: Iterable[Slot]) -> list[Slot]:
        """Picks out the slots that belong to a side, or with None to the whole table."""
        return [slot for slot in slots if self.side_of(slot) == side]

    def owner_name(self, slot: Slot) -> str:
        owner = self.game.kind_of(slot).owner
        if owner is Owner.PERSON:
            return self.lineup.names[slot.owner]
        return self.lineup.side_names[slot.owner] if owner is Owner.SIDE else ""

    def knows(self, slot: Slot, entry: Entry) -> bool:
        """Says whether every person and side that an entry refers to is in this match."""
        people, sides = self.lineup.names.keys(), self.lineup.side_names.keys()
        owners = {Owner.PERSON: people, Owner.SIDE: sides}.get(self.game.kind_of(slot).owner, [slot.owner])
        known = dict.fromkeys((Kind.PLAYER, Kind.PLAYERS), people)
        known |= dict.fromkeys((Kind.SIDE, Kind.SIDE_OR_NOBODY, Kind.SIDES), sides)
        for name, kind, _ in entry.fields():
            value = getattr(entry, name)
            ids = value if isinstance(value, tuple) else () if value is None else (value,)
            if kind in known and any(each not in known[kind] for each in ids):
                return False
        return slot.owner in owners


@dataclass(frozen=True)
class Match:
    """Everything that was entered in a match, and nothing derived. `rules.sheet.replay` scores it."""

    setup: Setup
    rounds: Sequence[Entries] = ()
    played_on: date | None = None
    ended: bool = False  # the players chose to end it early
    warnings: Sequence[Problem] = field(default=(), compare=False)  # about the file that it came from
