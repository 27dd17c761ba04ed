"""Which entry a phone should be shown next."""

from collections.abc import Collection, Sequence

from flask import g, url_for

from ..rules.entries import Owner, Slot
from ..rules.match import Setup
from ..rules.rounds import Round
from ..store.holders import people_with_phones
from ..store.state import State
from .context import row, services


def share_out(setup: Setup, with_phones: Collection[int]) -> dict[int, list[Slot]]:
    """Each entry goes to one phone: a player's own to them, a shared one to whoever has least to do."""
    lineup = setup.lineup
    kinds = {owner: [kind for kind in setup.game.slot_kinds if kind.owner is owner] for owner in Owner}
    people = [person for person in lineup.names if person in with_phones]
    jobs = {person: [kind.slot(person) for kind in kinds[Owner.PERSON]] for person in people}
    shared = [kind.slot(side) for kind in kinds[Owner.SIDE] for side in lineup.side_names]
    for slot in (*shared, *(kind.slot() for kind in kinds[Owner.EVERYONE])):
        if able := [person for person in people if concerns(setup, person, slot)]:
            jobs[min(able, key=lambda person: len(jobs[person]))].append(slot)
    return jobs


def concerns(setup: Setup, person: int | None, slot: Slot) -> bool:
    """Whether it is the player's own, their team's, or the whole table's."""
    if person is None:
        return False
    owners = {Owner.PERSON: person, Owner.SIDE: setup.lineup.side_of(person), Owner.EVERYONE: 0}
    return slot.owner == owners[setup.game.kind_of(slot).owner]


def own_slots(setup: Setup, person: int | None, slots: Sequence[Slot]) -> list[Slot]:
    """Those that fall to this player's phone, in the order to enter them."""
    if person is None:
        return []
    if "with_phones" not in g:
        g.with_phones = people_with_phones(services().database, row().id)
    return [slot for slot in share_out(setup, {person, *g.with_phones})[person] if slot in slots]


def first_slot(setup: Setup, round_: Round, person: int | None) -> Slot:
    return (own_slots(setup, person, round_.missing) or round_.missing)[0]


def slot_after(setup: Setup, round_: Round, saved: Slot, person: int | None) -> Slot | None:
    """A phone that entered its own cards leaves the rest to the others; one that keeps score goes round."""
    if concerns(setup, person, saved):
        return next(iter(own_slots(setup, person, round_.missing)), None)
    order = list(round_.slots)
    later = order[order.index(saved) + 1 :] if saved in order else []
    return next((slot for slot in (*later, *order) if slot in round_.missing), None)


def entry_url(state: State, round_: Round, slot: Slot) -> str:
    """A link to a missing entry says so, in case another phone fills it before the link is followed."""
    new = None if slot in round_.entries else 1
    return url_for("entry.edit", round_id=state.id_of(round_.number), slot=slot, new=new)
