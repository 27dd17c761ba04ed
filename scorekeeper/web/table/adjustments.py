"""Adjustments: points added or taken off, with a note."""

from collections.abc import Sequence
from dataclasses import dataclass

from flask import request
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm

from ...rules import limits
from ...rules.decisions import ADJUSTMENT, Adjustment
from ...rules.names import tidy_name
from ...rules.numbers import read_number
from ...rules.problems import InputError, Problem, placed
from ...store.score_edits import adjust
from ...words.language import _
from ...words.scores import entry_text
from ..context import editor, match_blueprint, reread, seen, state, whole_number
from ..errors import SAVE_ERRORS, problems_of
from ..security import csrf
from ..starting import form_page, submitted
from .choices import Choice, Choices, round_choices
from .consent import NotAgreedError, if_agreed
from .posting import done

bp = match_blueprint("adjustments")


@dataclass(frozen=True)
class AdjustmentForm:
    sides: Choices
    signs: Choices
    points: str
    note: str
    rounds: Choices


@bp.route("/adjust", methods=["GET", "POST"])
@csrf.exempt  # type: ignore[untyped-decorator]
def add() -> ResponseReturnValue:
    problems: Sequence[Problem] = ()
    outcome = None
    try:
        if submitted(FlaskForm()):
            made = _read()
            make = if_agreed(lambda latest: adjust(latest, whole_number("round"), made, seen()))
            editor().apply(make, seen=seen())
            return done(_("Adjustment") + ": " + entry_text(state().setup, ADJUSTMENT.slot(), made))
    except NotAgreedError as error:
        outcome = error.outcome
    except SAVE_ERRORS as error:
        problems = problems_of(error)
        reread()
    overall = [problem for problem in problems if not problem.part]
    return form_page("table/adjustment.html", problems, form=_form(), overall=overall, outcome=outcome)


def _read() -> Adjustment:
    side, note = whole_number("side", -1), tidy_name(request.form.get("note", ""))
    problems, points = [], 0
    if side < 0:
        problems.append(Problem("nothing_entered", "choice", part="side"))
    try:
        points = read_number(request.form.get("points", ""))
        if not points:
            problems.append(Problem("bad_adjustment", "zero", part="points"))
    except InputError as error:
        problems += placed(error.problems, part="points")
    if len(note) > limits.NOTE_LENGTH:
        params = {"count": len(note), "limit": limits.NOTE_LENGTH}
        problems.append(Problem("bad_adjustment", "long_note", params, part="note"))
    if problems:
        raise InputError(*problems)
    # A minus that is both chosen and typed is still one minus.
    return Adjustment(side, -abs(points) if request.form.get("sign") == "minus" else points, note)


def _form() -> AdjustmentForm:
    """It starts at the latest round played, where an adjustment shows in the totals soonest."""
    sheet, typed = state().sheet, request.values
    latest = len([round_ for round_ in sheet.played if round_.exists])
    numbers = range(1, max(latest, sheet.current.number if sheet.current else 1) + 1)
    usual = (sheet.counted[-1].number if sheet.finished else latest) or 1
    sides = [Choice(str(side), name) for side, name in sheet.setup.lineup.side_names.items()]
    signs = [Choice("plus", "+ " + _("Add points")), Choice("minus", "− " + _("Take points off"))]
    return AdjustmentForm(
        sides=Choices("side", _("Whose score?"), sides, typed.get("side", "")),
        signs=Choices("sign", _("Add or take off?"), signs, typed.get("sign", "plus")),
        points=typed.get("points", ""),
        note=typed.get("note", ""),
        rounds=round_choices(
            state(), _("Counts with"), numbers, typed.get("round", str(state().id_of(usual)))
        ),
    )
