"""The host erases a deleted match for good."""

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ...store.erasing import erase
from ...words.language import _
from ..context import seen, services
from ..listing import listing
from ..security import is_host
from .drawn import forget_all

bp = Blueprint("erasing", __name__)
blueprints = [bp]
bp.add_app_template_global(is_host)


@bp.route("/m/<token>/erase", methods=["GET", "POST"])
def confirm(token: str) -> ResponseReturnValue:
    if not is_host():
        abort(404)
    row = services().matches.by_token(token)
    if request.method == "GET":
        if not (row and row.deleted):
            return redirect(url_for("sheet.show", token=token))
        return render_template("groups/erase.html", match=listing([row])[0], seen=row.version)
    if row:  # Otherwise this is a second tap.
        erase(services().matches, row, seen=seen())
        forget_all()
    flash(_("The match is erased."))
    return redirect(url_for("home.past", deleted=1), 303)
