"""The round page, and saving one entry from it or from a plain form."""

from collections.abc import Sequence
from dataclasses import dataclass

from flask import Response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm
from flask_wtf.csrf import generate_csrf

from ..rules.entries import Entry
from ..rules.problems import InputError, Problem
from ..store.edits import StaleError
from ..words.problems import problem_text
from . import check, live
from .context import ID, editor, match_blueprint, me, phone, reread, state, whole_number
from .errors import EXPIRED, SAVE_ERRORS, problems_of, status_of, wants_json
from .round.clashes import Clash, Insist, clash
from .round.fields import NOTHING, Form, fields_in, read_form, way_in, write_fields
from .round.kit import as_json
from .round.match import MatchNow, match_now
from .round.page import Start, modes_of, preferred_way, remember_way, round_page, round_script
from .round.place import Place, every_slot, find_place
from .round.preview import Preview, describe, receipt, refusal
from .security import csrf
from .turns import entry_url, slot_after

bp = match_blueprint("entry")
blueprints = [bp, *check.blueprints]

_PATH = f"/r/<{ID}:round_id>/<slot>"


@dataclass
class Answer:
    """To a save from a script. "later" keeps the entry in the phone's outbox; the last two hand it back."""

    outcome: str  # "saved", "later", "refused" or "clash"
    revision: int | None = None  # that holds the entry
    done: str = ""
    next: str = ""
    message: str = ""
    csrf: str = ""  # a fresh token
    preview: Preview | None = None
    conflict: str = ""
    insist: Insist | None = None
    as_of: int | None = None  # the match's revision when it clashed
    match: MatchNow | None = None


@bp.get(_PATH)
def edit(round_id: int, slot: str) -> ResponseReturnValue:
    if live.is_poll():  # It is about the round, even if this slot's player has been taken out.
        return _json(match_now(find_place(state(), round_id, str(every_slot(state().setup)[0]))))
    place, game = find_place(state(), round_id, slot), state().setup.game
    phone()
    kind = game.kind_of(place.slot)
    remember_way(game, kind)
    asked = request.args["mode"] if request.args.get("mode") in modes_of(kind) else None
    # Someone who expects an empty entry would type their cards on top of the saved ones.
    expects_empty = "new" in request.args
    saved = None if expects_empty or (place.saved and place.saved.is_button()) else place.saved
    way = kind.way(asked or (saved.mode if saved else "")) or preferred_way(game, kind)
    brought = fields_in(request.args, way) if "revision" in request.args else None
    preview = describe(state().sheet, place, saved) if saved and saved.mode == way.mode else None
    page = round_page(
        place,
        way,
        brought or (write_fields(saved, game.deck) if saved else {}),
        number=whole_number("number", place.round.number),
        revision=whole_number("revision", 0 if expects_empty and place.saved else state().revision),
        script=round_script(place, Start(round_id, str(place.slot), expects_empty, asked, brought, preview)),
    )
    return render_template("entry/page.html", page=page)


@bp.get(f"{_PATH}/preview")
def judge(round_id: int, slot: str) -> Response:
    place, game = find_place(state(), round_id, slot), state().setup.game
    if "remember" in request.args:
        remember_way(game, game.kind_of(place.slot))
    return _json(_preview(place, request.args))


@bp.post(_PATH)
@csrf.exempt  # type: ignore[untyped-decorator]
def save(round_id: int, slot: str) -> ResponseReturnValue:
    place = find_place(state(), round_id, slot)
    # The query outranks the form: it is how a plain form answers a clash.
    number, seen = whole_number("number"), whole_number("revision")
    try:
        if not FlaskForm().validate():
            raise InputError(EXPIRED)
        entry = _read(place, request.form)
        revision = editor().save_entry(round_id, place.slot, entry, number=number, seen=seen)
    except StaleError as error:
        if error.cause == "deleted":
            return _refused(place, error.problems)
        place = _as_it_stands(place)
        return _clashed(place, clash(place, entry, error, seen))
    except SAVE_ERRORS as error:
        return _refused(place, problems_of(error))
    place = _as_it_stands(place)
    if not wants_json():
        return redirect(_onward(place), 303)
    done = receipt(state().setup, place.round, place.slot, entry)
    return _answer(place, Answer("saved", revision, done, _onward(place)), 200)


def _read(place: Place, form: Form) -> Entry:
    setup = state().setup
    return read_form(form, setup.game.kind_of(place.slot), setup.lineup, setup.game.deck)


def _preview(place: Place, form: Form) -> Preview:
    try:
        return describe(state().sheet, place, _read(place, form))
    except InputError as error:
        return refusal(error.problems)


def _as_it_stands(place: Place) -> Place:
    reread()
    return find_place(state(), place.round_id, str(place.slot))


def _onward(place: Place) -> str:
    slot = None if place.gone else slot_after(state().setup, place.round, place.slot, me())
    return entry_url(state(), place.round, slot) if slot else url_for("sheet.show")


def _refused(place: Place, problems: Sequence[Problem]) -> ResponseReturnValue:
    status = status_of(problems[0])
    preview = _preview(place, request.form) if status == 422 else None
    if not wants_json():
        return _form_again(place, problems=problems, preview=preview), status
    # A full disk may be emptied and a deleted match brought back, but the rules and limits will not change.
    answer = Answer(
        "refused" if status in (422, 429) else "later", message=problem_text(problems[0]), preview=preview
    )
    answer.csrf = generate_csrf() if problems[0] == EXPIRED else ""
    return _answer(place, answer, status)


def _clashed(place: Place, found: Clash) -> ResponseReturnValue:
    if not wants_json():
        return _form_again(place, found=found), 409
    conflict = render_template("entry/conflict.html", clash=found)
    answer = Answer(
        "clash", message=found.message, conflict=conflict, insist=found.insist, as_of=state().revision
    )
    return _answer(place, answer, 409)


def _form_again(
    place: Place,
    *,
    problems: Sequence[Problem] = (),
    preview: Preview | None = None,
    found: Clash | None = None,
) -> str:
    kind = state().setup.game.kind_of(place.slot)
    sent = way_in(request.form, kind)
    mode = request.form.get("mode", "")
    way = kind.way(mode) if mode in modes_of(kind) else None
    page = round_page(
        place,
        way or kind.ways[0],
        fields_in(request.form, way or kind.ways[0]),
        number=whole_number("number"),
        revision=whole_number("revision"),
        problems=problems,
        anyway=preview.anyway if preview else None,
    )
    # An entry that was said with a button is said again by the button that answers a clash.
    said = sent.fields()[0].name if sent.is_button() else NOTHING if request.form.get(NOTHING) else None
    return render_template("entry/page.html", page=page, clash=found, said=said)


def _answer(place: Place, answer: Answer, status: int) -> Response:
    if "with_match" in request.form and answer.outcome != "later":
        answer.match = match_now(place)
    return _json(answer, status)


def _json(model: object, status: int = 200) -> Response:
    return Response(as_json(model), status, mimetype="application/json")
