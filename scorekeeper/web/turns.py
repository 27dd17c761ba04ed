"""Which entry a phone should be shown next."""

from collections.abc import Sequence

from flask import url_for

from ..rules.entries import Owner, Slot
from ..rules.match import Setup
from ..rules.rounds import Round
from ..store.state import State


def own_slots(setup: Setup, person: int | None, slots: Sequence[Slot]) -> list[Slot]:
    """A player's hand first, then whatever is shared: the ending and their team's table."""
    if person is None:
        return []
    owners = {Owner.PERSON: person, Owner.SIDE: setup.lineup.side_of(person), Owner.EVERYONE: 0}
    own = [slot for slot in slots if slot.owner == owners[setup.game.kind_of(slot).owner]]
    return sorted(own, key=lambda slot: setup.game.kind_of(slot).owner is not Owner.PERSON)


def first_slot(setup: Setup, round_: Round, person: int | None) -> Slot:
    return (own_slots(setup, person, round_.missing) or round_.missing)[0]


def slot_after(setup: Setup, round_: Round, saved: Slot, person: int | None) -> Slot | None:
    """A phone that entered its own cards leaves the rest to the others; one that keeps score goes round."""
    if own_slots(setup, person, [saved]):
        return next(iter(own_slots(setup, person, round_.missing)), None)
    order = round_.slots
    later = [slot for slot in round_.missing if order.index(slot) > order.index(saved)]
    return next(iter(later or round_.missing), None)


def entry_url(state: State, round_: Round, slot: Slot) -> str:
    """A link to a missing entry says so, in case another phone fills it before the link is followed."""
    new = None if slot in round_.entries else 1
    return url_for("entry.edit", round_id=state.id_of(round_.number), slot=slot, new=new)
