"""Plain scores: any number of rounds on one screen, typed or pasted."""

from dataclasses import replace

from flask import flash, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm

from ...rules.problems import InputError, Problem
from ...store.edits import Edit
from ...store.score_edits import Box, write_plain_scores
from ...store.state import State
from ...words.language import _
from ..context import editor, match_blueprint, reread, seen, state, whole_number
from ..errors import SAVE_ERRORS, problems_of, wants_json
from ..security import csrf
from ..starting import form_page, submitted
from .posting import done, shown_at
from .scores_page import SPARE_ROWS, scores_page
from .typed_scores import TypedScores

bp = match_blueprint("scores")

MOST_MESSAGES = 6  # Every box at fault is marked all the same.


@bp.route("/scores", methods=["GET", "POST"])
@csrf.exempt  # type: ignore[untyped-decorator]
def grid() -> ResponseReturnValue:
    posted, pasted = request.method == "POST", request.form.get("pasted", "")
    typed = TypedScores(shown_at(seen()) if posted else state(), request.form)
    since = min(seen(), whole_number("typed_since", seen()))
    wanted = "paste" if pasted.strip() else request.form.get("do", "save")
    problems: list[Problem] = []
    notes: list[Problem] = []
    try:
        if submitted(FlaskForm()) and wanted == "save":
            return _save(typed, since)
        if wanted == "paste":
            first = typed.shown.number_of(whole_number("round")) or 1
            notes, pasted = typed.paste(pasted, first, whole_number("from_side", -1)), ""
            typed.scores()
    except SAVE_ERRORS as error:
        problems = list(problems_of(error))
    reread()
    # The page that follows shows the latest revision, so this is the last chance to tell of a clash.
    problems += [clash for clash in typed.clashes(state(), since) if clash not in problems]

    rows, round_id = whole_number("rows"), 0 if posted else whole_number("round")
    if wanted == "more":
        rows, round_id = rows + SPARE_ROWS, state().id_of(rows + 1)
    page = scores_page(state(), typed.texts, problems, rows, Box(round_id, whole_number("side", -1)))
    if pasted:
        page = replace(page, paste_from=replace(page.paste_from, chosen=request.form.get("round", "")))
    return form_page(
        "table/scores.html",
        problems,
        page=page,
        told=[problem for problem in problems if problem.part != "pasted"][:MOST_MESSAGES],
        filled=wanted == "paste" and not pasted and not any(problem.part == "pasted" for problem in problems),
        notes=notes[:MOST_MESSAGES],
        pasted=pasted,
    )


def _save(typed: TypedScores, since: int) -> ResponseReturnValue:
    scores = typed.scores()

    def make(latest: State) -> Edit:
        if clashes := typed.clashes(latest, since):
            raise InputError(*clashes)
        return write_plain_scores(latest, scores)

    editor().apply(make, seen=seen())
    message = "" if scores else _("Nothing was changed.")
    if not wants_json():
        return done(message)
    if message:
        flash(message)
    return {"next": url_for("sheet.show")}
