"""The sheet, and each round's explanation."""

from dataclasses import dataclass

from flask import Response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ..rules import limits
from ..rules.entries import Owner, Slot
from ..rules.rounds import Round
from ..rules.sheet import Sheet
from ..sheets.explanations import explain as explanation
from ..sheets.ranking import Present, Rank, podium, present, ranking
from ..words.games import game_words
from ..words.language import _
from ..words.problems import problem_text
from ..words.scores import caveat, headline, slot_name, still_to_enter
from . import live
from .board import Board, board
from .check import check_url
from .clock import today
from .context import ID, editor, match_blueprint, me, phone, row, services, state
from .history import title_of
from .introducing import Introduction, introductions
from .sharing import Shareable, shareable
from .turns import entry_url, first_slot

bp = match_blueprint("sheet")
blueprints = [bp]
bp.add_app_template_global(entry_url)

MOST_ALERTS = 2
STANDBY_SECONDS = 12 * 60 * 60


@dataclass(frozen=True)
class Link:
    text: str
    url: str


@dataclass(frozen=True)
class Alert:
    title: str
    text: str
    url: str


@dataclass(frozen=True)
class SheetPage:
    title: str
    headline: str
    caveat: str
    introductions: list[Introduction]  # for a phone that has not said whose it is
    held_back: list[Alert]
    warnings: list[Alert]
    board: Board
    has_scores: bool
    mine: Rank | None
    present: Present | None
    next: Link | None
    is_full: bool
    undo: Link | None
    check: str | None
    podium: list[Rank]  # once the match is finished
    result: Shareable | None
    rematch: str | None
    ended: bool


@bp.get("")
def show() -> str:
    return render_template("sheet/live.html" if live.is_poll() else "sheet/page.html", page=_sheet_page())


@bp.get(f"/r/<{ID}:round_id>")
def explain(round_id: int) -> ResponseReturnValue:
    sheet, round_ = state().sheet, state().round(round_id)
    if round_ is None:
        return redirect(url_for(".show"))
    return render_template(
        "sheet/explanation.html",
        story=explanation(sheet.setup, round_),
        round_id=round_id,
        entry_urls={slot: entry_url(state(), round_, slot) for slot in round_.slots},
        removable=round_.number <= len(sheet.played),
        clearable=round_.begun and round_.number < len(sheet.played),
    )


@bp.after_app_request
def allow_standby(response: Response) -> Response:
    """The one page that a phone may cache: see static/sheet/standby.js."""
    if request.endpoint == "entry.edit" and "standby" in request.args and response.status_code == 200:
        response.headers["Cache-Control"] = f"private, max-age={STANDBY_SECONDS}"
    return response


@bp.post("/rematch")
def rematch() -> ResponseReturnValue:
    return redirect(url_for(".show", token=editor().rematch(today()).token), 303)


def _sheet_page() -> SheetPage:
    sheet, person = state().sheet, me()
    current, ranks = sheet.current, ranking(sheet)
    my_side = None if person is None else sheet.setup.lineup.side_of(person)
    rematch_row = services().matches.rematch_of(row())
    return SheetPage(
        title=game_words(sheet.setup.game).title,
        headline=headline(sheet),
        caveat=caveat(sheet),
        introductions=[] if phone().introduced or sheet.finished else introductions(),
        held_back=_held_back(sheet),
        warnings=_warnings(sheet),
        board=board(state(), row().token),
        has_scores=bool(sheet.played),
        mine=next((rank for rank in ranks if rank.standing.side == my_side and sheet.counted), None),
        present=present(sheet, current) if current else None,
        next=_next(current, first_slot(sheet.setup, current, person))
        if current and current.missing
        else None,
        is_full=not current and not sheet.finished and len(sheet.rounds) >= limits.ROUNDS,
        undo=_undo(),
        check=None if sheet.finished else check_url(sheet.setup.game),
        podium=podium(ranks) if sheet.finished else [],
        result=shareable(sheet) if sheet.finished else None,
        rematch=rematch_row and url_for(".show", token=rematch_row.token),
        ended=sheet.match.ended,
    )


def _next(current: Round, slot: Slot) -> Link:
    setup = state().setup
    text = slot_name(setup, slot)
    if not current.begun and me() is None:
        text = _("Enter the scores")
    elif setup.game.kind_of(slot).owner is Owner.PERSON:
        text = _("Enter: %(name)s", name=text)
    return Link(text, entry_url(state(), current, slot))


def _undo() -> Link | None:
    change = editor().undoable()
    return change and Link(
        title_of(change), url_for("changes.undo", revision=change.revision, seen=row().version)
    )


def _held_back(sheet: Sheet) -> list[Alert]:
    setup, gaps = sheet.setup, {round_.number for round_ in sheet.left_out}
    rounds = [each for each in sheet.rounds if not each.after_finish and (each.errors or each.number in gaps)]
    alerts = []
    for round_ in rounds[:MOST_ALERTS]:
        reasons = []
        for problem in round_.errors[:MOST_ALERTS]:
            where = [slot_name(setup, slot) for slot in problem.slots if "name" not in problem.params]
            reasons.append(": ".join(filter(None, [", ".join(where), problem_text(problem)])))
        title = _("%(round)s does not count yet.", round=game_words(setup.game).round_name(round_.number))
        text = " ".join(reasons) or still_to_enter(setup, round_) + "."
        alerts.append(Alert(title, text, _explanation_url(round_)))
    return alerts


def _warnings(sheet: Sheet) -> list[Alert]:
    """Of the latest round only: older ones have been seen, and stay flagged in their cells."""
    if not sheet.played:
        return []
    latest, alerts = sheet.played[-1], []
    for problem in latest.problems:
        if not problem.is_error:
            where = [slot_name(sheet.setup, slot) for slot in problem.slots]
            title = ", ".join([game_words(sheet.setup.game).round_name(latest.number), *where])
            alerts.append(Alert(f"{title}.", problem_text(problem), _explanation_url(latest)))
    return alerts


def _explanation_url(round_: Round) -> str:
    return url_for(".explain", round_id=state().id_of(round_.number))
