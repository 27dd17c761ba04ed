"""Showing a group's links, and replacing them."""

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ...store import groups, links
from ...words.language import _
from ..codes import address
from ..context import browser, services, whole_number
from .context import group, group_blueprint

bp = group_blueprint("inviting")
renewal_bp = Blueprint("group_renewal", __name__)
blueprints = [bp, renewal_bp]


@bp.get("/share")
def invite() -> str:
    here = address()
    return render_template(
        "groups/share.html",
        address=here,
        own=here.code(url_for("group.show")),
        wall=here.code(url_for("wall.show", wall_token=group().wall_token)),
    )


@bp.get("/new-link")
def ask_to_renew() -> str:
    return render_template("groups/renew_group.html")


@renewal_bp.post("/groups/new-link")
def renew() -> ResponseReturnValue:
    """Not under the old link, so that the second of two taps also arrives at the new one."""
    database = services().database
    if old := groups.by_token(database, request.form.get("token", "")):
        with database.writing():
            groups.visit(database, old.id, old.token, browser())
            links.replace_for_group(database, old.token, browser(), with_matches="matches" in request.form)
    wanted = old.id if old else whole_number("id")
    new = next((each for each in groups.visited(database, browser()) if each.id == wanted), None) or abort(
        404
    )
    flash(_("The links are replaced. The old ones no longer work."))
    return redirect(url_for("inviting.invite", group_token=new.token), 303)
