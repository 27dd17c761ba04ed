"""A group's people: adding, renaming, merging and retiring them."""

from collections.abc import Sequence

from flask import abort, flash, redirect, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm

from ...rules.problems import InputError, Problem
from ...store.members import Member, Roster
from ...words.language import _
from ..context import ID, services, whole_number
from ..errors import SAVE_ERRORS, problems_of
from ..security import csrf
from ..starting import form_page, submitted
from .context import group_blueprint, roster
from .front import typed_names

bp = group_blueprint("people")
blueprints = [bp]


@bp.route("/people", methods=["GET", "POST"])
@csrf.exempt  # type: ignore[untyped-decorator]
def everyone() -> ResponseReturnValue:
    problems: Sequence[Problem] = ()
    try:
        if submitted(FlaskForm()):
            with services().database.writing():
                roster().welcome(typed_names() or [""])
            return redirect(url_for(".everyone"), 303)
    except SAVE_ERRORS as error:
        problems = problems_of(error)
    people = roster().people
    playing, retired = ([each for each in people if each.retired == flag] for flag in (False, True))
    return form_page("groups/people.html", problems, playing=playing, retired=retired)


@bp.route(f"/people/<{ID}:member_id>", methods=["GET", "POST"])
@csrf.exempt  # type: ignore[untyped-decorator]
def one(member_id: int) -> ResponseReturnValue:
    problems: Sequence[Problem] = ()
    try:
        if submitted(FlaskForm()):
            with services().database.writing():
                members = roster()
                said = _change(members, members.person(member_id) or abort(404))
            flash(said)
            return redirect(url_for(".everyone"), 303)
    except SAVE_ERRORS as error:
        problems = problems_of(error)
    members = roster()
    member = members.person(member_id) or abort(404)
    others = [each for each in members.people if each != member]
    return form_page(
        "groups/person.html", problems, member=member, others=others, merged=members.merged_into(member)
    )


def _change(members: Roster, member: Member) -> str:
    """Does what the pressed button says, and tells what was done."""
    match request.form.get("do"):
        case "rename":
            members.rename(member, request.form.get("name", ""), shown=request.form.get("shown", ""))
        case "retire" | "return" as action:
            members.set_retired(member, action == "retire")
        case "merge":
            if not (kept := members.person(whole_number("other"))):
                raise InputError(Problem("nothing_entered", "choice", part="other"))
            members.merge(member, kept)
            return _("Merged into %(name)s. Their page can take it back.", name=kept.name)
        case "separate":
            for entry in members.merged_into(member):
                if entry.id == whole_number("other"):
                    members.separate(entry)
        case _:
            abort(400)
    return _("Saved.")
