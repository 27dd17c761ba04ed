"""Serves the score sheet and the explanation of each round, and starts a rematch."""

from dataclasses import dataclass

from flask import Response, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ...rules.entries import Owner, Slot
from ...rules.rounds import Round
from ...sheets.explanations import explain as explanation
from ...sheets.ranking import Rank
from ...store.group import evenings
from ...words.language import _
from ...words.scores import slot_name
from ..core import polling
from ..core.clock import today, zone
from ..core.context import ID, editor, match_row, phone, phone_owner, services, state
from ..groups.context import opened_group
from ..round.turns import entry_url, first_slot
from . import bp
from .confirm import Link
from .history import title_of
from .identify_phone import OwnerChoice, owner_choices
from .sheet_view import SheetView, sheet_view

bp.add_app_template_global(entry_url)

STANDBY_SECONDS = 30 * 24 * 60 * 60  # A browser will not open an expired copy, so it outlasts any open tab.


@dataclass(frozen=True)
class SheetPage:
    """Holds the parts of the sheet that differ from phone to phone, beside the `view` that all share."""

    view: SheetView
    owner_choices: list[OwnerChoice]  # Empty once the phone has said whose it is.
    mine: Rank | None
    next: Link | None
    undo: Link | None
    rematch: str | None


@bp.get("/m/<token>")
def sheet() -> str:
    """Shows the sheet. A poll gets only the part that can change."""
    page, template = _sheet_page(), "match/sheet_live.html" if polling.is_poll() else "match/sheet.html"
    return render_template(template, page=page, view=page.view)


@bp.get(f"/m/<token>/r/<{ID}:round_id>")
def explain(round_id: int) -> ResponseReturnValue:
    """Shows how each score in a round came about, with links to correct it."""
    sheet, round_ = state().sheet, state().round(round_id)
    if round_ is None:
        return redirect(url_for(".sheet"))
    return render_template(
        "match/explanation.html",
        story=explanation(sheet.setup, round_),
        round_id=round_id,
        entry_urls={slot: entry_url(state(), round_, slot) for slot in round_.slots},
        removable=round_.number <= len(sheet.played),
        clearable=round_.begun and round_.number < len(sheet.played),
    )


@bp.after_app_request
def allow_standby(response: Response) -> Response:
    """Lets a phone cache a round page that static/match/standby.js fetches for when the host is away."""
    if request.endpoint == "round.edit" and "standby" in request.args and response.status_code == 200:
        response.headers["Cache-Control"] = f"private, max-age={STANDBY_SECONDS}"
    return response


@bp.post("/m/<token>/rematch")
def rematch() -> ResponseReturnValue:
    """Starts the rematch. On a later day, it takes the group's link for it to join the match's group."""
    row, database = match_row(), services().database
    tonight = evenings.tonight(database, row.group_id or 0, zone()).day
    in_group = bool(opened_group(row.group_id)) or evenings.of_match(database, row.id) == tonight
    new = editor().rematch(today(), zone(), in_group=in_group)
    if row.group_id and not new.group_id:
        flash(_("This rematch is outside the group. Someone with the group’s link can move it in."))
    return redirect(url_for(".sheet", token=new.token), 303)


def _sheet_page() -> SheetPage:
    """Builds this phone's page.

    Every phone asks for it after every save, so put whatever they have in common in SheetView, which is
    cached.
    """
    sheet, person, shared = state().sheet, phone_owner(), sheet_view(state(), match_row().token)
    my_side = None if person is None else sheet.setup.lineup.side_of(person)
    current, rematch_row = shared.current, services().matches.rematch_of(match_row())
    return SheetPage(
        shared,
        owner_choices=[] if phone().introduced or sheet.finished else owner_choices(),
        mine=next((rank for rank in shared.ranks if rank.standing.side == my_side), None),
        next=_next(current, first_slot(sheet.setup, current, person))
        if current and current.missing
        else None,
        undo=_undo(),
        rematch=rematch_row and url_for(".sheet", token=rematch_row.token),
    )


def _next(current: Round, slot: Slot) -> Link:
    """Returns the sheet's big button, which leads to the next entry to make."""
    setup = state().setup
    text, is_a_players = slot_name(setup, slot), setup.game.kind_of(slot).owner is Owner.PERSON
    if not current.begun and (phone_owner() is None or not is_a_players):
        text = _("Enter the scores")
    elif is_a_players:
        text = _("Enter: %(name)s", name=text)
    return Link(text, entry_url(state(), current, slot))


def _undo() -> Link | None:
    change = editor().undoable()
    return change and Link(
        title_of(change), url_for("match.undo", revision=change.revision, seen=match_row().revision)
    )
