"""Defines what players may decide in any game: plain scores, adjustments, and changes of seating.

Each decision is saved as an entry in a round, like cards are, so it gets history and Undo too.
"""

from dataclasses import dataclass
from typing import Annotated, TypeVar

from .entries import (
    Entries,
    Entry,
    Kind,
    NumberField,
    Owner,
    PlayersField,
    SideField,
    Slot,
    SlotKind,
    TextField,
)


@dataclass(frozen=True)
class PlainScore(Entry):
    """A side's whole score for a round, typed as one number and not checked. It overrides its cards."""

    mode = "score"
    points: NumberField


@dataclass(frozen=True)
class Adjustment(Entry):
    """Points that are added to one side's score in a round, such as -50 for a misdeal."""

    mode = "adjustment"
    side: SideField
    points: NumberField
    note: TextField = ""


@dataclass(frozen=True)
class Join(Entry):
    """The slot's owner sits down at the table before this round."""

    mode = "join"
    start: Annotated[int | None, Kind.NUMBER] = None  # None gives the total of whoever is last


@dataclass(frozen=True)
class Leave(Entry):
    """The slot's owner leaves the table before this round."""

    mode = "leave"


@dataclass(frozen=True)
class Seats(Entry):
    """The players sit in this order from this round on."""

    mode = "seats"
    order: PlayersField


@dataclass(frozen=True)
class Dealer(Entry):
    """This person deals this round, and the deal goes on from them."""

    mode = "dealer"
    person: Annotated[int, Kind.PLAYER]


SCORE = SlotKind("score", Owner.SIDE, (PlainScore,))
ADJUSTMENT = SlotKind("adjustment", Owner.EVERYONE, (Adjustment,))  # numbered from 1 in each round
JOIN = SlotKind("join", Owner.PERSON, (Join,))
LEAVE = SlotKind("leave", Owner.PERSON, (Leave,))
SEATS = SlotKind("seats", Owner.EVERYONE, (Seats,))
DEALER = SlotKind("dealer", Owner.EVERYONE, (Dealer,))

DECISIONS = {kind.name: kind for kind in (SCORE, ADJUSTMENT, JOIN, LEAVE, SEATS, DEALER)}
_SEATING = {JOIN.name, LEAVE.name, SEATS.name, DEALER.name}

E = TypeVar("E", bound=Entry)


def is_seating(slot: Slot) -> bool:
    """Says whether a slot is for a change of seating, which holds even if its round does not count."""
    return slot.kind in _SEATING


def by_owner(entries: Entries, entry_class: type[E]) -> dict[int, E]:
    """Picks out a round's entries of one class, keyed and sorted by the id of their slot's owner."""
    found = {slot.owner: entry for slot, entry in entries.items() if isinstance(entry, entry_class)}
    return dict(sorted(found.items()))
