"""The history, and every way of taking something back."""

from typing import Any

from flask import flash, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from ..rules.entries import Slot
from ..rules.sheet import read_entry
from ..store import history
from ..store.state import SETUP, decode_entry, decode_setup
from ..words.language import _
from .context import ID, editor, match_blueprint, row, services, state, whole_number

bp = match_blueprint("changes")
blueprints = [bp]

PER_PAGE = 30


@bp.get("/history")
def listing() -> str:
    changes = history.changes(
        services().database, row().id, up_to=whole_number("from", row().version), most=PER_PAGE
    )
    return render_template(
        "history.html", state=state(), changes=[(change, _content(change)) for change in changes]
    )


@bp.post(f"/undo/<{ID}:revision>")
def undo(revision: int) -> ResponseReturnValue:
    editor().undo(revision)
    return _done(_("Undone. The history can bring it back."))


@bp.post(f"/restore/<{ID}:revision>")
def restore(revision: int) -> ResponseReturnValue:
    editor().restore(revision)
    return _done(_("The earlier version is back."))


@bp.post(f"/reuse/<{ID}:revision>")
def reuse(revision: int) -> ResponseReturnValue:
    editor().reuse(revision)
    return _done(_("The earlier version is back."))


@bp.post(f"/remove/<{ID}:round_id>")
def remove_round(round_id: int) -> ResponseReturnValue:
    editor().remove_round(round_id)
    return _done(_("Removed. Undo brings it back."))


@bp.post(f"/clear/<{ID}:round_id>")
def clear_round(round_id: int) -> ResponseReturnValue:
    editor().clear_round(round_id)
    # The sheet's button leads to the latest round, so go where this one is entered again.
    flash(_("Cleared. Undo brings it back."))
    return redirect(url_for("sheet.explain", round_id=round_id), 303)


@bp.post("/delete")
def delete() -> ResponseReturnValue:
    editor().set_deleted(True)
    return redirect(url_for("sheet.show"), 303)


@bp.post("/undelete")
def undelete() -> ResponseReturnValue:
    editor().set_deleted(False)
    return _done(_("The match is back."))


def _done(message: str) -> ResponseReturnValue:
    flash(message)
    return redirect(url_for("sheet.show"), 303)


def _content(change: history.Change) -> dict[str, Any]:
    """The set-up or the one entry that a change wrote, read by today's names and rules."""
    if change.action not in ("save", "reuse", "setup"):
        return {}
    ((key, body),) = history.written(services().database, row().id, change.revision).items()
    if key == SETUP:
        return {"setup": decode_setup(state().game, body or "")}
    slot = Slot.parse(key.slot)
    entry = decode_entry(state().game, slot, body or "")
    return {
        "slot": slot,
        "entry": entry,
        "reading": read_entry(state().setup, change.round_number or 1, slot, entry),
        "reusable": state().cell(key).body != body and state().round(key.round_id) is not None,
    }
