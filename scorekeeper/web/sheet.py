"""The sheet, and each round's explanation."""

from flask import redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from ..rules.entries import Slot
from ..store import phones
from . import live
from .context import ID, browser, editor, match_blueprint, phone, row, services, state, whole_number
from .turns import entry_url, first_slot, own_slots

bp = match_blueprint("sheet")
blueprints = [bp]
bp.add_app_template_global(entry_url)
bp.add_app_template_global(Slot)


@bp.get("")
def show() -> str:
    sheet = state().sheet
    current = sheet.current
    return render_template(
        "parts/sheet.html" if live.is_poll() else "sheet.html",
        state=state(),
        sheet=sheet,
        current=current,
        next_slot=current and first_slot(sheet.setup, current, phone().seat),
        phone=phone(),
        rematch=services().matches.rematch_of(row()),
        board=services().board(row()),
    )


@bp.get(f"/r/<{ID}:round_id>")
def explain(round_id: int) -> ResponseReturnValue:
    round_ = state().round(round_id)
    if round_ is None:
        return redirect(url_for(".show"))
    return render_template("round.html", state=state(), sheet=state().sheet, round=round_, round_id=round_id)


@bp.post("/me")
def introduce() -> ResponseReturnValue:
    sheet = state().sheet
    chosen = whole_number("seat", default=-1)
    seat = chosen if 0 <= chosen < len(sheet.setup.players) else None
    phones.introduce(services().database, row().id, browser(), seat)
    if seat is not None and (current := sheet.current):
        slot = first_slot(sheet.setup, current, seat)
        if own_slots(sheet.setup, seat, [slot]):
            return redirect(entry_url(state(), current, slot), 303)
    return redirect(url_for(".show"), 303)


@bp.post("/rematch")
def rematch() -> ResponseReturnValue:
    return redirect(url_for(".show", token=editor().rematch().token), 303)
