"""Entering and correcting one hand, table or ending."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from flask import abort, g, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import generate_csrf

from ..rules.entries import Entry, Slot
from ..rules.problems import InputError, Problem
from ..rules.rounds import Round
from ..sheets.explanations import show_entry
from ..store.cells import Key
from ..store.edits import StaleError
from ..words.language import _
from ..words.problems import problem_text
from . import live, preview
from .context import ID, editor, match_blueprint, me, phone, row, services, state, whole_number
from .entry_form import EntryForm
from .errors import EXPIRED, SAVE_ERRORS, problems_of, status_of, wants_json
from .security import csrf
from .turns import entry_url, slot_after

bp = match_blueprint("entry")
blueprints = [bp]

_PATH = f"/r/<{ID}:round_id>/<slot>"


@dataclass(frozen=True)
class _Place:
    """Where an entry goes. If its round is gone, `round` is one to show it against, so it is not lost."""

    round_id: int
    slot: Slot
    round: Round
    gone: bool

    @property
    def saved(self) -> Entry | None:
        return None if self.gone else self.round.entries.get(self.slot)

    @property
    def revision(self) -> int:
        return state().cell(Key(self.round_id, str(self.slot))).revision


def _find(round_id: int, slot_text: str) -> _Place:
    sheet = state().sheet
    slot = {
        str(slot): slot for slot in sheet.setup.game.slots(sheet.deal(state().number_of(round_id) or 1))
    }.get(slot_text) or abort(404)
    if (round_ := state().round(round_id)) and round_.exists:
        return _Place(round_id, slot, round_, gone=False)
    return _Place(round_id, slot, sheet.current or [r for r in sheet.rounds if r.exists][-1], gone=True)


@bp.get(_PATH)
def edit(round_id: int, slot: str) -> str:
    place = _find(round_id, slot)
    if live.is_poll():
        return render_template("entry/turns.html", state=state(), place=place)
    phone()
    # Someone who expects an empty entry would tap their cards on top of the saved ones.
    overtaken = "new" in request.args and place.saved is not None
    revision = 0 if overtaken else place.revision
    form = EntryForm(data={"mode": _mode(place), "number": place.round.number, "revision": revision})
    if "revision" in request.args:  # Switching between keypad and typing brings the fields along.
        form = EntryForm(request.args)
    elif place.saved and place.saved.mode == form.mode.data and not overtaken:
        form.fill(place.saved)
    if "typed" in request.args:
        session["typed"] = request.args["typed"] == "1"
    return _page(place, form, keypad=not session.get("typed"))


@bp.get(f"{_PATH}/preview")
def check(round_id: int, slot: str) -> dict[str, Any]:
    place = _find(round_id, slot)
    answer = _preview(place, EntryForm(request.args, meta={"csrf": False}))
    if place.gone:
        answer["changed"] = _("This round is no longer on the sheet.")
    elif place.saved and whole_number("revision") != place.revision:
        theirs = preview.receipt(state().setup, place.round, place.slot, place.saved)
        answer["changed"] = _("Someone has saved this entry meanwhile.") + " " + theirs
        answer["saved"] = True
    return answer


@bp.post(_PATH)
@csrf.exempt  # type: ignore[untyped-decorator]
def save(round_id: int, slot: str) -> ResponseReturnValue:
    place, form = _find(round_id, slot), EntryForm()
    try:
        if not form.validate():
            raise InputError(EXPIRED)
        entry = form.read(state().setup, place.slot)
        # The query outranks the form: it is how a player answers a conflict.
        editor().save_entry(
            round_id, place.slot, entry, number=whole_number("number"), seen=whole_number("revision")
        )
    except StaleError as error:
        g.row = services().matches.by_id(row().id)
        return _conflict(_find(round_id, slot), form, entry, error)
    except SAVE_ERRORS as error:
        return _refused(place, form, problems_of(error))
    g.row = services().matches.by_id(row().id)
    place = _find(round_id, slot)
    if not wants_json():
        return redirect(_onward(place), 303)
    return {"next": _onward(place), "done": preview.receipt(state().setup, place.round, place.slot, entry)}


def _modes(slot: Slot) -> list[str]:
    """Five kings is a button in every mode, not a mode to stay in."""
    return [way.mode for way in state().setup.game.kind_of(slot).ways if not way.is_button()]


def _mode(place: _Place) -> str:
    """The mode asked for, which the phone then remembers; else the saved entry's; else the remembered one."""
    modes, memory = _modes(place.slot), f"mode {row().game} {place.slot.kind}"
    if request.args.get("mode") in modes:
        session[memory] = request.args["mode"]
    wanted = (request.args.get("mode"), place.saved and place.saved.mode, session.get(memory))
    return next((mode for mode in wanted if isinstance(mode, str) and mode in modes), modes[0])


def _onward(place: _Place) -> str:
    slot = None if place.gone else slot_after(state().setup, place.round, place.slot, me())
    return entry_url(state(), place.round, slot) if slot else url_for("sheet.show")


def _preview(place: _Place, form: EntryForm) -> dict[str, Any]:
    try:
        return preview.describe(state().sheet, place.round, place.slot, form.read(state().setup, place.slot))
    except InputError as error:
        return preview.refusal(error.problems)


def _refused(place: _Place, form: EntryForm, problems: Sequence[Problem]) -> ResponseReturnValue:
    status = status_of(problems[0])
    if not wants_json():
        return _page(place, form, problems=problems), status
    if status == 422:
        return {"preview": _preview(place, form)}, status
    return {"message": problem_text(problems[0]), "csrf": generate_csrf() if status == 400 else None}, status


def _conflict(place: _Place, form: EntryForm, entry: Entry, error: StaleError) -> ResponseReturnValue:
    if error.cause == "deleted":
        return _refused(place, form, error.problems)
    number = place.round.number
    # Only a clash that the player has seen may be overwritten; any other answer can still meet one.
    if error.cause in ("clash", "taken_back"):
        revision = place.revision
    else:
        revision = 0 if place.gone else whole_number("revision")
    insist = url_for(
        ".save", round_id=state().id_of(number), slot=place.slot, number=number, revision=revision
    )
    conflict = render_template(
        "entry/conflict.html",
        problem=error.problems[0],
        setup=state().setup,
        place=place,
        mine=show_entry(state().setup, place.round.deal, place.slot, entry),
        theirs=place.saved and show_entry(state().setup, place.round.deal, place.slot, place.saved),
        insist=None if place.gone and not state().sheet.current else insist,
    )
    return ({"conflict": conflict} if wants_json() else _page(place, form, conflict=conflict)), 409


def _page(place: _Place, form: EntryForm, *, keypad: bool = False, **context: object) -> str:
    modes = _modes(place.slot)
    if form.mode.data not in modes:
        form.mode.data = modes[0]
    tokens = form.tokens(state().setup) if keypad else None
    return render_template(
        f"games/{row().game}/entry.html",
        state=state(),
        place=place,
        form=form,
        modes=modes,
        tokens=tokens,
        **context,
    )
