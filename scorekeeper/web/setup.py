"""Starting a match, and changing names and rules."""

from collections.abc import Sequence

from flask import Blueprint, flash, redirect, url_for
from flask.typing import ResponseReturnValue

from ..rules.match import Match
from ..rules.names import name_key
from ..rules.problems import Problem
from ..store.cells import encode_setup
from ..store.setup_edits import change_setup
from ..words.language import _
from .context import editor, game_named, match_blueprint, row, services, state, whole_number
from .errors import SAVE_ERRORS, problems_of
from .home import visible_matches
from .security import csrf
from .setup_forms import largest_lineup, lineup_of, setup_form
from .starting import form_page, open_new, submitted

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
        if submitted(form):
            setup = form.read(rules)
            return open_new(Match(setup), form.request_key(encode_setup(setup).encode()), "start")
    except SAVE_ERRORS as error:
        problems = problems_of(error)
    names = {
        name_key(name): name
        for _row, sheet in visible_matches(6)
        for name in sheet.setup.lineup.names.values()
    }
    recent = list(names.values())[:RECENT_NAMES]
    return form_page(
        "setup.html", problems, form=form, game=rules, lineup=largest_lineup(rules), recent=recent
    )


@change_bp.route("/setup", methods=["GET", "POST"])
@csrf.exempt  # type: ignore[untyped-decorator]
def change() -> ResponseReturnValue:
    current, revision = state().setup, state().revision
    form = setup_form(current.game, current, revision)
    problems: Sequence[Problem] = ()
    try:
        if submitted(form):
            seen = min(max(whole_number("revision"), 1), revision)
            shown, typed = services().matches.state(row(), seen), form.read(current.game, current)
            editor().apply(lambda latest: change_setup(latest, shown, typed), seen=seen)
            flash(_("Saved, and the match is rescored."))
            return redirect(url_for("sheet.show"), 303)
    except SAVE_ERRORS as error:
        problems = problems_of(error)
        if problems[0].cause == "setup":
            form.revision.data = str(revision)
    return form_page(
        "setup.html", problems, form=form, game=current.game, lineup=lineup_of(current), current=current
    )
