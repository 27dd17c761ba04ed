"""A match as entered: who plays, by which options, and each round's entries."""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from itertools import zip_longest
from typing import TYPE_CHECKING, Any

from .entries import HAND, TABLE, Entry, Slot

if TYPE_CHECKING:
    from .game import Game

Entries = Mapping[Slot, Entry]


@dataclass(frozen=True)
class Side:
    """A column on the sheet: a team, or one player."""

    name: str
    players: tuple[str, ...]


@dataclass(frozen=True)
class Setup:
    game: "Game"
    sides: tuple[Side, ...]
    options: Mapping[str, Any]
    first_dealer: int = 0

    @cached_property
    def players(self) -> tuple[str, ...]:
        """In seat order: seats alternate sides."""
        rows = zip_longest(*(side.players for side in self.sides))
        return tuple(name for row in rows for name in row if name is not None)

    def side_of_seat(self, seat: int) -> int:
        return seat % len(self.sides)

    def side_of(self, slot: Slot) -> int | None:
        return self.side_of_seat(slot.owner) if slot.kind in (HAND, TABLE) else None

    def slots_of(self, side: int | None, slots: Iterable[Slot]) -> list[Slot]:
        return [slot for slot in slots if self.side_of(slot) == side]

    def owner_name(self, slot: Slot) -> str:
        """The player who holds a hand, or the team that a table belongs to."""
        if slot.kind == HAND:
            return self.players[slot.owner]
        return self.sides[slot.owner].name if slot.kind == TABLE else ""

    def dealer(self, number: int) -> str:
        return self.players[(self.first_dealer + number - 1) % len(self.players)]


@dataclass(frozen=True)
class Match:
    setup: Setup
    rounds: Sequence[Entries] = ()
    played_on: date | None = None


def tidy_name(name: str) -> str:
    """One line of text: no padding, control characters or changes of writing direction."""
    name = " ".join(unicodedata.normalize("NFC", name).split())
    unwanted = "\u200b\ufeff\ufffe\uffff\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
    kept = (c for c in name if c not in unwanted and unicodedata.category(c) not in ("Cc", "Cs"))
    return " ".join("".join(kept).split())


def name_key(name: str) -> str:
    """Names are the same whatever their case or padding."""
    return tidy_name(name).casefold()
