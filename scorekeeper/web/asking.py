"""Asking before a change that moves scores, and again if the match has moved on since."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from flask import flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ..rules.sheet import Sheet
from ..store.editor import UnseenError
from ..store.edits import Edit
from ..store.state import State
from ..words.games import game_words
from ..words.language import _, all_of, number
from ..words.scores import headline
from .context import editor, reread, row, seen, state
from .history import Told, told_since


@dataclass(frozen=True)
class Question:
    title: str
    explanation: str
    yes: str
    done: str  # said afterwards
    then: str = ""  # where to go afterwards, if not to the sheet


@dataclass(frozen=True)
class Effects:
    totals: list[tuple[str, str, str]]  # a name, its total now, and its total afterwards
    upsets: list[str]  # a change of winner, and rounds that stop counting


def effects(before: Sheet, after: Sheet) -> Effects:
    names = after.setup.lineup.side_names
    totals = [
        (name, number(before.totals[side]), number(after.totals[side]))
        for side, name in names.items()
        if before.totals.get(side, after.totals[side]) != after.totals[side]
    ]
    upsets = []
    if before.winners != after.winners:
        upsets.append(headline(after) if after.finished else _("The match would no longer be finished."))
    counted = [round_.entries for round_ in before.counted]
    dropped = [r.number for r in after.rounds if r.begun and not r.counted and r.entries in counted]
    if dropped:
        rounds = all_of(map(game_words(after.setup.game).round_name, dropped))
        upsets.append(_("Would no longer count: %(rounds)s.", rounds=rounds))
    return Effects(totals, upsets)


def ask_then_apply(question: Question, make: Callable[[State], Edit]) -> ResponseReturnValue:
    """The whole of a view: a GET asks, and a POST does it."""

    def outcome() -> Effects:
        return effects(state().sheet, state().after(make(state()).bodies).sheet)

    return ask_then_do(question, lambda: editor().apply(make, seen=seen()), outcome)


def ask_then_do(
    question: Question, do: Callable[[], object], outcome: Callable[[], Effects] | None = None
) -> ResponseReturnValue:
    unseen: Sequence[Told] = ()
    if request.method == "POST":
        try:
            do()
        except UnseenError:
            reread()
            unseen = told_since(seen())
        else:
            if question.done:
                flash(question.done)
            return redirect(question.then or url_for("sheet.show"), 303)
    elif "seen" in request.args:  # The link came from a page that may be older than this one.
        unseen = told_since(seen())
    action = url_for(request.endpoint or "", **(request.view_args or {}), seen=row().version)
    page = render_template(
        "confirm.html", question=question, effects=outcome and outcome(), unseen=unseen, action=action
    )
    return page, 409 if request.method == "POST" else 200
