"""A save that the match has moved on from: both versions, and where the player's can go all the same."""

from dataclasses import dataclass

from flask import url_for

from ...rules.decisions import SCORE
from ...rules.entries import Entry
from ...sheets.explanations import Shown, show_entry
from ...store.edits import StaleError
from ...words.games import game_words
from ...words.language import _
from ...words.problems import problem_text
from ..context import state
from .place import Place


@dataclass(frozen=True)
class Insist:
    url: str
    round: int
    number: int
    seen: int


@dataclass(frozen=True)
class Clash:
    message: str
    mine: Shown
    theirs: list[Shown]  # all that mine would replace
    insist: Insist | None
    insist_label: str
    can_wait: bool  # for the match to be reopened


def clash(place: Place, entry: Entry, error: StaleError, seen: int) -> Clash:
    setup, round_ = state().setup, place.round
    side = setup.side_of(place.slot)
    replaced = [place.slot]
    if side is not None:
        replaced += (
            setup.slots_of(side, round_.readings) if place.slot.kind == SCORE.name else [SCORE.slot(side)]
        )
    theirs = [slot for slot in replaced if slot in round_.entries] if error.cause == "clash" else []

    # Only a clash that the player has now seen may be overwritten. Any other answer can still meet one.
    if error.cause in ("clash", "taken_back", "ended"):
        seen = state().revision
    elif error.cause == "round_gone":
        seen = 0
    target = state().sheet.current if place.standing == "ahead" else round_
    has_room = error.cause != "not_at_table" and (not place.gone or state().sheet.current)
    insist, label = None, ""
    if target and has_room:
        round_id = state().id_of(target.number)
        insist = Insist(
            url_for("entry.save", round_id=round_id, slot=place.slot), round_id, target.number, seen
        )
        name = game_words(setup.game).round_name(target.number)
        label = _("Use mine") if theirs else _("Save in: %(round)s", round=name)
    is_over = error.cause == "round_gone" and state().sheet.finished
    can_wait = is_over and state().match.ended
    message = problem_text(error.problems[0])
    if can_wait:
        message = _("The match is over, so this was not saved. Reopen the match to save it.")
    elif is_over:
        message = _("The match is over, so this was not saved.")
    return Clash(
        message,
        show_entry(setup, round_.deal, place.slot, entry),
        [show_entry(setup, round_.deal, slot, round_.entries[slot]) for slot in theirs],
        insist,
        label,
        can_wait,
    )
