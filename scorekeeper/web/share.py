"""Inviting the other phones, and replacing a link that has leaked."""

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ..store import links, phones
from ..words.language import _
from .codes import address
from .context import browser, match_blueprint, phone, row, services, whole_number
from .introducing import introductions

bp = match_blueprint("share")
renewal_bp = Blueprint("renewal", __name__)
blueprints = [bp, renewal_bp]


@bp.get("/share")
def invite() -> str:
    here = address()
    return render_template(
        "share.html",
        introductions=introductions(),
        address=here,
        scoring=here.code(url_for("sheet.show")),
        watching=here.code(url_for("watch.show", watch_token=row().watch_token)),
    )


@bp.get("/new-link")
def ask_to_renew() -> str:
    phone()
    return render_template("groups/renew_match.html")


@renewal_bp.post("/new-link")
def renew() -> ResponseReturnValue:
    """Not under the old link, so that the second of two taps also arrives at the new one."""
    database, matches = services().database, services().matches
    if old := matches.by_token(request.form.get("token", "")):
        with database.writing():
            phones.join(database, old.id, browser())
            links.replace_for_match(database, old.token, browser())
    new = matches.find(old.id if old else whole_number("id"))
    if not new or not phones.find(database, new.id, browser()):
        abort(404)
    flash(_("The links are replaced. The old ones no longer work."))
    return redirect(url_for("share.invite", token=new.token), 303)
