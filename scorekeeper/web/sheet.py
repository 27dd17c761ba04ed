"""The sheet, and each round's explanation."""

from dataclasses import dataclass

from flask import Response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ..rules.entries import Owner, Slot
from ..rules.rounds import Round
from ..sheets.explanations import explain as explanation
from ..sheets.ranking import Rank
from ..words.language import _
from ..words.scores import slot_name
from . import live
from .board import Board, board
from .clock import today
from .context import ID, editor, match_blueprint, me, phone, row, services, state
from .history import title_of
from .introducing import Introduction, introductions
from .turns import entry_url, first_slot

bp = match_blueprint("sheet")
blueprints = [bp]
bp.add_app_template_global(entry_url)

STANDBY_SECONDS = 12 * 60 * 60


@dataclass(frozen=True)
class Link:
    text: str
    url: str


@dataclass(frozen=True)
class SheetPage:
    board: Board
    introductions: list[Introduction]  # for a phone that has not said whose it is
    mine: Rank | None
    next: Link | None
    undo: Link | None
    rematch: str | None


@bp.get("")
def show() -> str:
    page, template = _sheet_page(), "sheet/live.html" if live.is_poll() else "sheet/page.html"
    return render_template(template, page=page, board=page.board)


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
    """After every save each phone asks for this, so whatever they have in common belongs in the board."""
    sheet, person, shared = state().sheet, me(), board(state(), row().token)
    my_side = None if person is None else sheet.setup.lineup.side_of(person)
    current, rematch_row = shared.current, services().matches.rematch_of(row())
    return SheetPage(
        shared,
        introductions=[] if phone().introduced or sheet.finished else introductions(),
        mine=next((rank for rank in shared.ranks if rank.standing.side == my_side), None),
        next=_next(current, first_slot(sheet.setup, current, person))
        if current and current.missing
        else None,
        undo=_undo(),
        rematch=rematch_row and url_for(".show", token=rematch_row.token),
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
