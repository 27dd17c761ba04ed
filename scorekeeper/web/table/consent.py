"""Saying so first, on the form itself, when a change would move the winner or drop rounds."""

from collections.abc import Callable

from flask import request

from ...store.edits import Edit
from ...store.state import State
from ..asking import Effects, effects


class NotAgreedError(Exception):
    def __init__(self, outcome: Effects) -> None:
        super().__init__(*outcome.upsets)
        self.outcome = outcome


def if_agreed(make: Callable[[State], Edit]) -> Callable[[State], Edit]:
    """The form sends back what it warned of, so a different upset is asked about again.

    A form of the first release has no place for the warning, and saves as it always did.
    """

    def checked(state: State) -> Edit:
        edit = make(state)
        outcome = effects(state.sheet, state.after(edit.bodies).sheet)
        warned_of = request.form.getlist("agreed")
        if warned_of and not set(outcome.upsets) <= set(warned_of):
            raise NotAgreedError(outcome)
        return edit

    return checked
