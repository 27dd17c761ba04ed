"""Every way of taking something back, and ending a match early."""

from flask import abort, flash, redirect, url_for
from flask.typing import ResponseReturnValue

from ..store import edits
from ..store.cells import Key
from ..words.games import game_words
from ..words.language import _
from ..words.scores import slot_name
from .asking import Question, ask_then_apply, ask_then_do
from .context import ID, editor, match_blueprint, seen, state
from .history import title_of

bp = match_blueprint("changes")
blueprints = [bp]

ASK_OR_DO = ["GET", "POST"]


@bp.post(f"/undo/<{ID}:revision>")
def undo(revision: int) -> ResponseReturnValue:
    change = editor().undo(revision, seen=seen())
    flash(_("Undone: %(change)s. The history can bring it back.", change=title_of(change)))
    return _to_sheet()


@bp.route(f"/restore/<{ID}:revision>", methods=ASK_OR_DO)
def restore(revision: int) -> ResponseReturnValue:
    question = Question(
        _("Take the match back?"),
        _("Everything goes back to how it was after change %(number)s.", number=revision),
        _("Take it back"),
        _("The earlier version is back."),
    )
    return ask_then_apply(question, lambda latest: editor().restoring(latest, revision))


@bp.route(f"/reuse/<{ID}:revision>", methods=ASK_OR_DO)
def reuse(revision: int) -> ResponseReturnValue:
    question = Question(
        _("Use this entry again?"),
        _("It replaces what is saved there now."),
        _("Use this entry again"),
        _("The earlier version is back."),
    )
    return ask_then_apply(question, lambda latest: editor().reusing(latest, revision))


@bp.route(f"/remove/<{ID}:round_id>", methods=ASK_OR_DO)
def remove_round(round_id: int) -> ResponseReturnValue:
    if not (number := state().number_of(round_id)):
        return _to_sheet()
    later = number < len(state().sheet.played)
    question = Question(
        _("Remove %(round)s?", round=_round_name(number)),
        _("Its scores go. Later ones move up, and are scored again in their new places.")
        if later
        else _("Its scores go."),
        _("Remove it"),
        _("Removed. Undo brings it back."),
    )
    return ask_then_apply(question, lambda latest: edits.remove_round(latest, round_id))


@bp.route(f"/clear/<{ID}:round_id>", methods=ASK_OR_DO)
def clear_round(round_id: int) -> ResponseReturnValue:
    if not (number := state().number_of(round_id)):
        return _to_sheet()
    question = Question(
        _("Clear %(round)s?", round=_round_name(number)),
        _("Its scores go, and it keeps its place to be entered again."),
        _("Clear it"),
        _("Cleared. Undo brings it back."),
        # The sheet's button leads to the latest round, so go where this one is entered again.
        then=url_for("sheet.explain", round_id=round_id),
    )
    return ask_then_apply(question, lambda latest: edits.clear_round(latest, round_id))


@bp.route(f"/take-back/<{ID}:round_id>/<slot>", methods=ASK_OR_DO)
def take_back(round_id: int, slot: str) -> ResponseReturnValue:
    """A plain score, an adjustment, a move at the table, or an entry for someone who was not there."""
    if Key(round_id, slot) not in state().cells:
        abort(404)
    number, saved = state().number_of(round_id), state().entries.get(Key(round_id, slot))
    if not number or not saved:
        return _to_sheet()
    question = Question(
        _("Take it back?"),
        f"{slot_name(state().setup, saved[0])} · {_round_name(number)}",
        _("Take back"),
        _("Removed. Undo brings it back."),
    )
    return ask_then_apply(question, lambda latest: edits.take_back(latest, round_id, saved[0]))


@bp.route("/end", methods=ASK_OR_DO)
def end() -> ResponseReturnValue:
    question = Question(
        _("End the match now?"),
        _("The best total wins. A half-entered round is kept but not counted. You can reopen the match."),
        _("End the match"),
        done="",
    )
    return ask_then_apply(question, edits.end_match)


@bp.route("/reopen", methods=ASK_OR_DO)
def reopen() -> ResponseReturnValue:
    question = Question(_("Reopen the match?"), "", _("Reopen the match"), _("The match goes on."))
    return ask_then_apply(question, edits.reopen_match)


@bp.route("/delete", methods=ASK_OR_DO)
def delete() -> ResponseReturnValue:
    question = Question(
        _("Delete the match?"),
        _("It goes from every phone and from the standings. It can be brought back from Past matches."),
        _("Delete it"),
        done="",
    )
    return ask_then_do(question, lambda: editor().delete(seen=seen()))


@bp.post("/undelete")
def undelete() -> ResponseReturnValue:
    editor().undelete()
    flash(_("The match is back."))
    return _to_sheet()


def _round_name(number: int) -> str:
    return game_words(state().setup.game).round_name(number)


def _to_sheet() -> ResponseReturnValue:
    return redirect(url_for("sheet.show"), 303)
