"""A group's own page: the evening's tables, and ticking who is here. Also its list of matches."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm

from ...rules.evening import propose
from ...rules.problems import Problem
from ...store import evenings, players
from ...words.language import _, long_date
from .. import clock, live
from ..context import game_named, services, whole_number
from ..errors import SAVE_ERRORS, problems_of, status_of
from ..home import Past
from ..listing import PER_PAGE, listing
from ..security import csrf
from ..starting import submitted
from .context import group, group_blueprint, live_page, own_rules, roster
from .periods import night
from .plans import first_proposal, sat_out, ticked
from .tables import Seated, seated

bp = group_blueprint("group")
blueprints = [bp]


@dataclass(frozen=True)
class Evening:
    day: date
    title: str
    tables: list[Seated]


@dataclass(frozen=True)
class Tick:
    id: int
    name: str
    ticked: bool
    note: str


@bp.route("", methods=["GET", "POST"])
@csrf.exempt  # type: ignore[untyped-decorator]
def show() -> ResponseReturnValue:
    problems: Sequence[Problem] = ()
    try:
        if submitted(FlaskForm()):
            return _on_to_the_tables()
    except SAVE_ERRORS as error:
        problems = problems_of(error)

    def draw() -> str:
        evening = _evening()
        if live.is_poll():
            return render_template("groups/evening.html", evening=evening)
        return render_template("groups/front.html", evening=evening, ticks=_ticks(evening), problems=problems)

    page = live_page(f"{group().version}-{night()}", draw)
    return (page, status_of(problems[0])) if problems else page


@bp.get("/matches")
def matches() -> str:
    store, number, deleted = services().matches, whole_number("page"), "deleted" in request.args
    rows = store.in_group(group().id, None, most=PER_PAGE + 1, skip=number * PER_PAGE, deleted=deleted)
    page = Past(
        listing(rows[:PER_PAGE]),
        deleted,
        url_for(".matches", page=number + 1, deleted=1 if deleted else None) if rows[PER_PAGE:] else None,
        has_deleted=not deleted and bool(store.in_group(group().id, None, most=1, deleted=True)),
    )
    return render_template("groups/matches.html", page=page)


def typed_names() -> list[str]:
    """One on each line, or with commas between."""
    return [name for name in re.split(r"[\r\n,;]", request.form.get("names", "")) if name.strip()]


def _on_to_the_tables() -> ResponseReturnValue:
    game = own_rules(game_named(request.form.get("game", "")))
    with services().database.writing():
        members = roster()
        here = [*filter(None, map(members.person, ticked())), *members.welcome(typed_names())]
        people = list(dict.fromkeys(member.id for member in here))
        propose(game, people)  # If they cannot be seated, nobody is added and the form stays as it was.
    return redirect(first_proposal(game, people), 303)


def _evening() -> Evening | None:
    """Tonight's, or an earlier one whose play is not over."""
    day = evenings.latest(services().database, group().id, clock.today())
    tables = seated(group().id, day)
    if day and day >= night():
        return Evening(day, _("Tonight"), tables)
    return Evening(day, long_date(day), tables) if day and any(t.is_playing for t in tables) else None


def _ticks(evening: Evening | None) -> list[Tick]:
    """Whoever has finished a match tonight, or sat one out, is likely to be here for the next."""
    members, playing = roster(), {}
    free = {member.id for member in filter(None, map(members.person, sat_out())) if not member.retired}
    for table in evening.tables if evening and evening.day >= night() else []:
        linked = players.members_in(services().database, table.row.id).values()
        for member in filter(None, map(members.person, linked)):
            if table.is_playing:
                playing[member.id] = _("at table %(number)s", number=table.number)
            elif not member.retired:
                free.add(member.id)
    chosen = set(ticked()) if request.method == "POST" or ticked() else free - playing.keys()
    offered = (member for member in members.people if not member.retired or member.id in chosen)
    return [Tick(each.id, each.name, each.id in chosen, playing.get(each.id, "")) for each in offered]
