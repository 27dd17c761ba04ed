"""What a table may decide in any game, entered in a round beside the cards."""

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
class Decision(Entry):
    since_format = 2


@dataclass(frozen=True)
class PlainScore(Decision):
    """A side's whole result, unchecked. It stands in for all that side's entries."""

    mode = "score"
    points: NumberField


@dataclass(frozen=True)
class Adjustment(Decision):
    mode = "adjustment"
    side: SideField
    points: NumberField
    note: TextField = ""


@dataclass(frozen=True)
class Join(Decision):
    mode = "join"
    start: Annotated[int | None, Kind.NUMBER] = None  # None: level with the last of those who stay on


@dataclass(frozen=True)
class Leave(Decision):
    mode = "leave"


@dataclass(frozen=True)
class Seats(Decision):
    mode = "seats"
    order: PlayersField


@dataclass(frozen=True)
class Dealer(Decision):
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
    """Seating happens before a round, whatever becomes of its scores."""
    return slot.kind in _SEATING


def by_owner(entries: Entries, way: type[E]) -> dict[int, E]:
    found = {slot.owner: entry for slot, entry in entries.items() if isinstance(entry, way)}
    return dict(sorted(found.items()))
