"""Moving matches into a group and out of it. A match's link alone can do neither."""

from collections.abc import Sequence
from dataclasses import dataclass

from flask import abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm

from ...rules.names import looks
from ...rules.problems import InputError, Problem
from ...store import groups, moving, players
from ...store.matches import MatchRow
from ...store.members import Roster
from ...words.language import _
from ..context import match_blueprint, row, services, whole_number
from ..errors import SAVE_ERRORS, problems_of
from ..home import viewer
from ..listing import listing
from ..security import csrf
from ..starting import form_page, submitted
from .context import group, group_blueprint, roster
from .periods import this_evening

bp = group_blueprint("moving")
match_bp = match_blueprint("grouping")
blueprints = [bp, match_bp]

AT_A_TIME = 50


@dataclass(frozen=True)
class Who:
    name: str
    member: int | None


@match_bp.app_template_global()
def known_group() -> groups.GroupRow | None:
    """The match's group, only for a browser that has opened the group's own link."""
    known = groups.visited(services().database, viewer()) if row().group_id else []
    return next((each for each in known if each.id == row().group_id), None)


@match_bp.get("/group")
def choose_group() -> ResponseReturnValue:
    if row().group_id:
        return redirect(url_for("sheet.show"))
    return render_template("groups/choose.html", groups=groups.visited(services().database, viewer()))


@bp.get("/move")
def choose_matches() -> ResponseReturnValue:
    number = whole_number("page")
    rows = services().matches.in_group(None, viewer(), most=AT_A_TIME + 1, skip=number * AT_A_TIME)
    older = url_for(".choose_matches", page=number + 1) if rows[AT_A_TIME:] else None
    problems = [Problem("bad_group", "pick_match")] if "none" in request.args else []
    return form_page("groups/move.html", problems, matches=listing(rows[:AT_A_TIME]), older=older)


@bp.route("/players", methods=["GET", "POST"])
@csrf.exempt  # type: ignore[untyped-decorator]
def identify() -> ResponseReturnValue:
    """Who is who in the matches named, which are moved in if they are not here yet."""
    matches = services().matches
    tokens = list(dict.fromkeys(request.args.getlist("match")))
    if len(tokens) > AT_A_TIME:
        abort(400)
    if not (rows := [matches.by_token(token) or abort(404) for token in tokens]):
        return redirect(url_for(".choose_matches", none=1))
    if any(each.group_id not in (None, group().id) for each in rows):
        raise InputError(Problem("bad_group", "other_group"))
    problems: Sequence[Problem] = ()
    try:
        if submitted(FlaskForm()):
            shown = request.form.get("shown", "")
            moving.move_in(matches, group().id, rows, _choices(), this_evening(group().id), seen=shown)
            flash(_("Saved."))
            return redirect(url_for("group.matches"), 303)
    except SAVE_ERRORS as error:
        problems = problems_of(error)
    members = roster()
    return form_page(
        "groups/identify.html",
        problems,
        matches=listing(rows),
        people=_who_is_who(rows, members),
        members=members.people,
        shown=moving.revision(matches, rows),
        inside=len(rows) == 1 and rows[0].group_id is not None,
    )


@bp.post("/take-out")
def take_out() -> ResponseReturnValue:
    match = services().matches.by_token(request.form.get("match", "")) or abort(404)
    moving.move_out(services().matches, group().id, match)
    flash(_("The match is no longer in the group."))
    return redirect(url_for("sheet.show", token=match.token), 303)


def _choices() -> dict[str, int | None]:
    names = request.form.getlist("name")
    return {looks(name): whole_number(f"member-{n}") or None for n, name in enumerate(names)}


def _who_is_who(rows: Sequence[MatchRow], members: Roster) -> list[Who]:
    """Each name once: as just chosen, as it is now, or else the member of that name."""
    found: dict[str, Who] = {}
    chosen = _choices()
    for each in rows:
        linked = players.members_in(services().database, each.id)
        for person, name in services().matches.state(each).setup.lineup.names.items():
            likely = members.person(linked.get(person)) or members.named(name)
            found.setdefault(looks(name), Who(name, chosen.get(looks(name), likely.id if likely else None)))
    return list(found.values())
