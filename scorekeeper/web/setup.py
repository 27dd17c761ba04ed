"""Starting a match, importing one, and changing names and rules."""

from collections.abc import Sequence

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm

from ..matchfile import read_match
from ..rules.match import Match, name_key
from ..rules.problems import InputError, Problem
from ..rules.setup_checks import check_setup
from ..store import phones
from ..store.state import SETUP, encode_setup
from ..words.language import _
from .context import browser, editor, game_named, match_blueprint, services, state, whole_number
from .errors import EXPIRED, SAVE_ERRORS, problems_of, status_of
from .home import visible_matches
from .security import csrf
from .setup_forms import ImportForm, largest_lineup, lineup_of, setup_form

new_bp = Blueprint("new", __name__)
change_bp = match_blueprint("setup")
blueprints = [new_bp, change_bp]

RECENT_NAMES = 12


@new_bp.route("/new/<game>", methods=["GET", "POST"])
@csrf.exempt  # type: ignore[untyped-decorator]
def start(game: str) -> ResponseReturnValue:
    rules = game_named(game)
    form = setup_form(rules)
    problems: Sequence[Problem] = ()
    try:
        if _submitted(form):
            setup = form.read(rules)
            return _open(Match(setup), form.request_key(encode_setup(setup).encode()), "start")
    except SAVE_ERRORS as error:
        problems = problems_of(error)
    names = {name_key(name): name for _row, sheet in visible_matches(6) for name in sheet.setup.players}
    recent = list(names.values())[:RECENT_NAMES]
    return _page("setup.html", problems, form=form, game=rules, lineup=largest_lineup(rules), recent=recent)


@new_bp.route("/import", methods=["GET", "POST"])
@csrf.exempt  # type: ignore[untyped-decorator]
def import_file() -> ResponseReturnValue:
    form = ImportForm()
    problems: Sequence[Problem] = ()
    try:
        if _submitted(form):
            if not form.file.data:
                raise InputError(Problem("unreadable_file", "none"))
            content = form.file.data.read()
            match = read_match(content)
            # Rounds that break a rule come in as they are, held back until someone corrects them.
            if refused := check_setup(match.setup):
                raise InputError(*refused)
            return _open(match, form.request_key(content), "import")
    except SAVE_ERRORS as error:
        problems = problems_of(error)
    return _page("import.html", problems, form=form)


@change_bp.route("/setup", methods=["GET", "POST"])
@csrf.exempt  # type: ignore[untyped-decorator]
def change() -> ResponseReturnValue:
    current, revision = state().setup, state().cell(SETUP).revision
    form = setup_form(current.game, current, revision)
    problems: Sequence[Problem] = ()
    try:
        if _submitted(form):
            editor().change_setup(form.read(current.game, current), revision=whole_number("revision"))
            flash(_("Saved, and the match is rescored."))
            return redirect(url_for("sheet.show"), 303)
    except SAVE_ERRORS as error:
        problems = problems_of(error)
        if problems[0].cause == "setup":
            form.revision.data = str(revision)
    return _page(
        "setup.html", problems, form=form, game=current.game, lineup=lineup_of(current), current=current
    )


def _submitted(form: FlaskForm) -> bool:
    if request.method == "POST" and not form.validate():
        raise InputError(EXPIRED)
    return request.method == "POST"


def _open(match: Match, request_key: str, action: str) -> ResponseReturnValue:
    with services().database.writing():
        row = services().matches.create(match, request_key, action)
        phones.join(services().database, row.id, browser())
    return redirect(url_for("sheet.show", token=row.token), 303)


def _page(template: str, problems: Sequence[Problem], **context: object) -> ResponseReturnValue:
    status = status_of(problems[0]) if problems else 200
    return render_template(template, problems=problems, **context), status
