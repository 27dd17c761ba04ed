"""Saving all matches to one file, and taking such a file in."""

import sqlite3
import threading

from flask import Blueprint, Response, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import RequestEntityTooLarge

from ..store import transfer
from ..words.language import _, ngettext
from ..words.problems import problem_text
from .clock import today
from .context import browser, services
from .errors import problems_of, status_of
from .security import csrf, is_host

bp = Blueprint("transfer", __name__)
blueprints = [bp]

MOST_REQUEST_BYTES = transfer.MOST_BYTES + 64 * 1024  # with the form around the file
_one_at_a_time = threading.Lock()  # A large file keeps a thread busy for seconds.


@bp.get("/all-matches")
def choose() -> str:
    return _page()


@bp.get("/all-matches.db")
def save() -> Response:
    content = transfer.save(services().database, None if is_host() else browser())
    disposition = f"attachment; filename=scorekeeper-{today()}.db"
    return Response(content, mimetype="application/vnd.sqlite3", headers={"Content-Disposition": disposition})


@bp.post("/all-matches")
@csrf.exempt  # type: ignore[untyped-decorator]
def upload() -> ResponseReturnValue:
    request.max_content_length = MOST_REQUEST_BYTES  # The token is checked below, once this limit holds.
    try:
        file = request.files.get("file")
    except RequestEntityTooLarge:
        return _page(_refusal("too_big")), 413
    csrf.protect()
    if not file:
        return _page(_("Choose a file first.")), 422
    content = file.read()
    if content.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"{"):
        return _page(_("That looks like the file of one match. Use “Import a match” below.")), 422
    return take_in(content)


def take_in(content: bytes) -> ResponseReturnValue:
    """For any page that has been handed such a file, and has checked its CSRF token."""
    if not _one_at_a_time.acquire(blocking=False):
        return _page(_("Another file is being imported. Try again in a moment.")), 429
    try:
        intake = transfer.take_in(services().database, content, browser())
    except transfer.RefusedError as error:
        return _page(_refusal(error.cause)), 422
    except sqlite3.DatabaseError as error:
        (problem,) = problems_of(error)
        return _page(problem_text(problem)), status_of(problem)
    finally:
        _one_at_a_time.release()
    flash(" ".join(_report(intake)))
    return redirect(url_for("home.past"), 303)


def _page(refusal: str | None = None) -> str:
    return render_template("transfer.html", refusal=refusal, everyones=is_host())


def _refusal(cause: transfer.Cause) -> str:
    match cause:
        case "empty":
            return _("The file is empty.")
        case "too_big":
            return _(
                "That file is over %(limit)s MB, the most that can be imported.",
                limit=transfer.MOST_BYTES >> 20,
            )
        case "foreign":
            return _("That is not a file of matches from Scorekeeper.")
        case "damaged":
            return _("That file is damaged or was cut short, so nothing was imported. Save it again.")
        case "newer":
            return _("That file is from a newer Scorekeeper. Update this one, then import it.")


def _report(intake: transfer.Intake) -> list[str]:
    lines = [ngettext("%(num)d match imported.", "%(num)d matches imported.", intake.added)]
    if count := intake.groups_added:
        lines.append(ngettext("%(num)d group imported.", "%(num)d groups imported.", count))
    if count := intake.without_group:
        lines.append(
            ngettext(
                "%(num)d belongs to a group that was already here: move it in from the group’s page.",
                "%(num)d belong to a group that was already here: move them in from the group’s page.",
                count,
            )
        )
    if count := intake.already_here:
        lines.append(
            ngettext(
                "%(num)d was already here and is unchanged.",
                "%(num)d were already here and are unchanged.",
                count,
            )
        )
    if count := intake.further_on:
        lines.append(
            ngettext(
                "The file has more changes for %(num)d of them: bring it over by its own match file.",
                "The file has more changes for %(num)d of them: bring each over by its own match file.",
                count,
            )
        )
    if count := intake.unreadable:
        lines.append(
            ngettext("%(num)d is damaged and was left out.", "%(num)d are damaged and were left out.", count)
        )
    return lines
