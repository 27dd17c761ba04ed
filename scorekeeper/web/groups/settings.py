"""A group's name, and its house rules for each game."""

import json
from collections.abc import Sequence

from flask import flash, redirect, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm

from ...games import GAMES
from ...rules.game import Game
from ...rules.match import Setup
from ...rules.people import Lineup
from ...rules.problems import InputError, Problem
from ...rules.setup_checks import check_setup
from ...store import groups
from ...words.games import game_words
from ...words.language import _
from ..context import game_named, services
from ..errors import SAVE_ERRORS, problems_of
from ..security import csrf
from ..starting import form_page, submitted
from ..table.house_rules import house_rules, read_options
from .context import group, group_blueprint, own_rules

bp = group_blueprint("settings")
blueprints = [bp]


@bp.route("/settings", methods=["GET", "POST"])
@csrf.exempt  # type: ignore[untyped-decorator]
def name() -> ResponseReturnValue:
    problems: Sequence[Problem] = ()
    try:
        if submitted(FlaskForm()):
            typed, shown = request.form.get("name", ""), request.form.get("shown", "")
            groups.rename(services().database, group().id, typed, shown=shown)
            flash(_("Saved."))
            return redirect(url_for("group.show"), 303)
    except SAVE_ERRORS as error:
        problems = problems_of(error)
    games = [game_words(own_rules(game)) for game in GAMES.values()]
    is_empty = not services().matches.in_group(group().id, None, most=1)
    return form_page("groups/settings.html", problems, games=games, is_empty=is_empty)


@bp.route("/rules/<game>", methods=["GET", "POST"])
@csrf.exempt  # type: ignore[untyped-decorator]
def rules(game: str) -> ResponseReturnValue:
    """Opened from a seating plan, it leads back there."""
    saved = own_rules(game_named(game))
    typed, shown = read_options(saved, request.form), request.form.get("shown", _revision(saved))
    plan = {field: request.args.get(field) for field in ("plan", "nonce", "seen")}
    back = url_for("seating.show", game=game, **plan) if plan["plan"] else url_for(".name")  # type: ignore[arg-type]
    problems: Sequence[Problem] = ()
    try:
        if submitted(FlaskForm()):
            _save(typed, shown)
            flash(_("Saved. New matches will use these rules."))
            return redirect(back, 303)
    except SAVE_ERRORS as error:
        problems = problems_of(error)
        shown = _revision(saved) if problems[0].cause == "house_rules" else shown
    fields = house_rules(typed, problems)
    return form_page(
        "groups/rules.html", problems, saved=game_words(saved), fields=fields, shown=shown, back=back
    )


def _revision(game: Game) -> str:
    return json.dumps(game.stated)


def _save(typed: Game, shown: str) -> None:
    """Rules must suit the smallest table. Larger ones are checked when people are seated."""
    sides, size = min(typed.lineups)
    teams = [(str(side), [f"{side} {seat}" for seat in range(size)]) for side in range(sides)]
    if problems := check_setup(Setup(typed, Lineup.of_teams(teams))):
        raise InputError(*problems)
    with services().database.writing():
        if _revision(own_rules(GAMES[typed.name])) not in (shown, _revision(typed)):
            raise InputError(Problem("stale", "house_rules"))
        groups.set_house_rules(services().database, group().id, typed)
