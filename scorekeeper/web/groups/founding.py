"""Making a group, and deleting one that was made by mistake."""

from collections.abc import Sequence

from flask import Blueprint, flash, redirect, request, url_for
from flask.typing import ResponseReturnValue

from ...rules.problems import Problem
from ...store import groups
from ...words.language import _
from ..context import browser, services
from ..errors import SAVE_ERRORS, problems_of
from ..security import csrf
from ..starting import NewMatchForm, form_page, submitted
from .drawn import forget_all

bp = Blueprint("founding", __name__)
blueprints = [bp]


@bp.route("/groups/new", methods=["GET", "POST"])
@csrf.exempt  # type: ignore[untyped-decorator]
def found() -> ResponseReturnValue:
    """With `match`, that match is moved in next."""
    form, name, database = NewMatchForm(), request.form.get("name", ""), services().database
    problems: Sequence[Problem] = ()
    try:
        if submitted(form):
            with database.writing():
                group = groups.create(database, name, form.request_key(name.encode()))
                groups.visit(database, group.id, group.token, browser())
            match = request.args.get("match")
            return redirect(
                url_for("moving.identify" if match else "group.show", group_token=group.token, match=match),
                303,
            )
    except SAVE_ERRORS as error:
        problems = problems_of(error)
    return form_page("groups/new.html", problems, form=form, name=name)


@bp.post("/groups/delete")
def delete() -> ResponseReturnValue:
    """Not under the group's link, which a second tap would find gone."""
    groups.delete(services().database, request.form.get("token", ""))
    forget_all()  # The next group may get its id.
    flash(_("The group is deleted."))
    return redirect(url_for("home.index"), 303)
