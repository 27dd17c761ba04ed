"""What these forms have in common."""

from flask import flash, redirect, url_for
from flask.typing import ResponseReturnValue

from ...store.state import State
from ..context import row, services, state


def shown_at(revision: int) -> State:
    """The match as the page behind this request showed it."""
    return services().matches.state(row(), min(max(revision, 1), state().revision))


def done(message: str) -> ResponseReturnValue:
    """Back to the sheet, where the change shows and Undo is at hand."""
    if message:
        flash(message)
    return redirect(url_for("sheet.show"), 303)
