"""A match from its file."""

from collections.abc import Sequence
from dataclasses import replace

from flask import Blueprint, abort, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf.file import FileField
from wtforms import HiddenField

from ..matchfile import read_match, write_match
from ..rules import limits
from ..rules.match import Match
from ..rules.problems import InputError, Problem
from ..rules.setup_checks import check_setup
from ..store.matches import MatchRow
from ..store.transfer import is_database
from ..words.problems import problem_text
from . import transfer
from .context import browser, services
from .errors import SAVE_ERRORS, problems_of
from .security import csrf, is_host
from .starting import NewMatchForm, form_page, open_new, submitted

bp = Blueprint("importing", __name__)
blueprints = [bp]


class ImportForm(NewMatchForm):
    file = FileField()
    copy = HiddenField()  # the match again, when the player wants it although it is here already


@bp.route("/import", methods=["GET", "POST"])
@csrf.exempt  # type: ignore[untyped-decorator]
def match_file() -> ResponseReturnValue:
    request.max_content_length = transfer.MOST_REQUEST_BYTES
    form = ImportForm()
    problems: Sequence[Problem] = ()
    try:
        if submitted(form):
            return _import(form)
    except SAVE_ERRORS as error:
        problems = problems_of(error)
    form.copy.data = ""
    return form_page("import.html", problems, form=form)


def _import(form: ImportForm) -> ResponseReturnValue:
    if not form.file.data and not form.copy.data:
        raise InputError(Problem("unreadable_file", "none"))
    content = form.file.data.read() if form.file.data else form.copy.data.encode()
    if is_database(content):
        return transfer.take_in(content)
    if len(content) > limits.BYTES:
        abort(413)
    match, request_key = read_match(content), form.request_key(content)
    # Rounds that break a rule come in as they are, held back until someone corrects them.
    if refused := check_setup(match.setup):
        raise InputError(*refused)
    repeated = services().matches.by_request(request_key)
    if not form.copy.data and not repeated and (twin := _twin_of(match)):
        form.copy.data = write_match(match)
        return render_template("import_twin.html", form=form, twin=url_for("sheet.show", token=twin.token))
    for warning in match.warnings:
        flash(problem_text(warning))
    return open_new(match, request_key, "import")


def _twin_of(match: Match) -> MatchRow | None:
    """Among the matches that this browser may see. Every export has a date, so a file without one is new."""
    if match.played_on is None:
        return None
    matches, rounds = services().matches, list(match.rounds)
    while rounds and not rounds[-1]:
        rounds.pop()
    text = write_match(replace(match, rounds=rounds))
    same_day = matches.played_on(match.played_on, match.setup.game.name, None if is_host() else browser())
    return next((row for row in same_day if write_match(matches.state(row).match) == text), None)
