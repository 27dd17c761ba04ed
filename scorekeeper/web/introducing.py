"""Whose phone this is."""

from dataclasses import dataclass

from flask import redirect, url_for
from flask.typing import ResponseReturnValue

from ..sheets.badges import Badge, person_badges
from ..store import phones
from . import live
from .context import browser, match_blueprint, me, phone, row, services, state, whole_number
from .turns import entry_url, first_slot, own_slots

bp = match_blueprint("introducing")
blueprints = [bp]


@dataclass(frozen=True)
class Introduction:
    person: int | None  # None for someone who keeps score for everyone
    badge: Badge | None
    chosen: bool


def introductions() -> list[Introduction]:
    badges = person_badges(state().setup.lineup)
    people = [Introduction(person, badge, person == me()) for person, badge in badges.items()]
    return [*people, Introduction(None, None, phone().introduced and me() is None)]


@bp.post("/me")
def introduce() -> ResponseReturnValue:
    sheet = state().sheet
    chosen = whole_number("seat", default=-1)
    person = chosen if chosen in sheet.setup.lineup.names else None
    phones.introduce(services().database, row().id, browser(), person)
    live.touch(row())  # Shared entries are shared out among the phones, so open pages must hear.
    if person is not None and (current := sheet.current) and current.missing:
        slot = first_slot(sheet.setup, current, person)
        if own_slots(sheet.setup, person, [slot]):
            return redirect(entry_url(state(), current, slot), 303)
    return redirect(url_for("sheet.show"), 303)
