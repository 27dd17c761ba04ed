"""Starting a match, and changing its names, rules and date."""

from collections.abc import Sequence
from dataclasses import dataclass

from flask import Blueprint, request
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm

from ..rules.game import Game
from ..rules.match import Match, Setup
from ..rules.names import name_key
from ..rules.problems import InputError, Problem
from ..rules.setup_checks import check_typed_setup
from ..rules.sheet import Sheet
from ..store.cells import encode_setup
from ..store.rematches import next_match
from ..store.setup_edits import Merge, change_setup
from ..words.games import game_words
from ..words.language import _, long_date
from .context import editor, game_named, match_blueprint, reread, state, whole_number
from .errors import SAVE_ERRORS, problems_of
from .home import visible_matches
from .security import csrf
from .setup_forms import empty_fields, fields_of, largest_shape, read_changed, read_date, read_new, shape_of
from .setup_page import setup_form
from .starting import NewMatchForm, form_page, open_new, submitted
from .table.consent import NotAgreedError, if_agreed
from .table.posting import done, shown_at

new_bp = Blueprint("new", __name__)
change_bp = match_blueprint("setup")
blueprints = [new_bp, change_bp]

RECENT_MATCHES, RECENT_NAMES = 8, 12


@dataclass(frozen=True)
class Summary:
    players: str
    rules: str


@new_bp.route("/new/<game>", methods=["GET", "POST"])
@csrf.exempt  # type: ignore[untyped-decorator]
def start(game: str) -> ResponseReturnValue:
    rules, guard = game_named(game), NewMatchForm()
    fields = empty_fields(rules) | request.form.to_dict()
    typed = read_new(rules, fields)
    problems: Sequence[Problem] = ()
    try:
        if submitted(guard):
            if refused := check_typed_setup(typed.setup):
                raise InputError(*refused)
            key = guard.request_key(encode_setup(typed.setup).encode())
            return open_new(Match(typed.setup), key, "start")
    except SAVE_ERRORS as error:
        problems = typed.beside_fields(problems_of(error))

    recent = [sheet for _row, sheet in visible_matches(RECENT_MATCHES)]
    last = _like_the_last(rules, recent) if request.method == "GET" else None
    if last and "again" in request.args:
        fields, last = fields_of(last), None
    names = {name_key(name): name for sheet in recent for name in sheet.setup.lineup.names.values()}
    return form_page(
        "table/new_match.html",
        problems,
        game=rules,
        guard=guard,
        form=setup_form(rules, fields, largest_shape(rules), problems, new=True),
        last=last and _summary(last),
        recent=list(names.values())[:RECENT_NAMES],
    )


@change_bp.route("/setup", methods=["GET", "POST"])
@csrf.exempt  # type: ignore[untyped-decorator]
def change() -> ResponseReturnValue:
    shown = shown_at(whole_number("revision")) if request.method == "POST" else state()
    fields = fields_of(shown.setup, shown.match.played_on) | request.form.to_dict()
    typed = read_changed(shown.setup, fields)
    problems: Sequence[Problem] = ()
    outcome = saved_now = None
    try:
        if submitted(FlaskForm()):
            day = read_date(fields)
            make = if_agreed(lambda latest: change_setup(latest, shown, typed.setup, day))
            editor().apply(make, seen=shown.revision)
            return done(
                _("Saved.")
                if typed.setup.game == shown.setup.game
                else _("Saved, and the match is rescored.")
            )
    except NotAgreedError as error:
        outcome = error.outcome
    except SAVE_ERRORS as error:
        problems = typed.beside_fields(problems_of(error))
        if (problems[0].code, problems[0].cause) == ("stale", "setup"):
            # The form now shows the other phone's changes too, so saving again keeps them.
            reread()
            merge = Merge(shown, state(), typed.setup, read_date(fields))
            shown, fields = state(), fields_of(state().setup) | fields_of(merge.setup, merge.day)
            saved_now = _told(shown.match)
    return form_page(
        "table/setup.html",
        problems,
        form=setup_form(shown.setup.game, fields, shape_of(shown.setup), problems, new=False),
        revision=shown.revision,
        date=fields["date"],
        outcome=outcome,
        saved_now=saved_now,
        meant_seats=any(problem.code == "scores_stay" for problem in problems),
    )


def _like_the_last(game: Game, recent: Sequence[Sheet]) -> Setup | None:
    last = next((sheet for sheet in recent if sheet.setup.game.name == game.name), None)
    return next_match(last, None).setup if last else None


def _summary(setup: Setup) -> Summary:
    sides = [[person.name for person in side.players] for side in setup.sides]
    players = (" – " if setup.game.has_teams else ", ").join(", ".join(names) for names in sides)
    return Summary(players, " · ".join(game_words(setup.game).house_rules))


def _told(match: Match) -> str:
    summary = _summary(match.setup)
    teams = ", ".join(match.setup.lineup.side_names.values()) if match.setup.game.has_teams else ""
    day = long_date(match.played_on) if match.played_on else ""
    return " · ".join(filter(None, [teams, summary.players, summary.rules, day]))
