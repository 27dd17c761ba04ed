"""Players: who joins, who leaves, who sits where and who deals."""

from collections.abc import Callable, Sequence

from flask import abort, request
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm

from ...rules.names import tidy_name
from ...rules.numbers import read_number
from ...rules.problems import Problem
from ...store import seating_edits, setup_edits
from ...store.edits import Edit
from ...store.state import State
from ...words.games import game_words
from ...words.language import _, number
from ..context import editor, match_blueprint, reread, row, seen, services, state, whole_number
from ..errors import SAVE_ERRORS, problems_of
from ..history import Told, told_since
from ..security import csrf
from ..starting import form_page, submitted
from .players_page import Drawer
from .posting import done, shown_at

bp = match_blueprint("players")

MOST_TOLD = 3


@bp.route("/players", methods=["GET", "POST"])
@csrf.exempt  # type: ignore[untyped-decorator]
def show() -> ResponseReturnValue:
    sent, fields = request.form.get("form") or request.args.get("open", ""), request.form.to_dict()
    problems: Sequence[Problem] = ()
    unseen: Sequence[Told] = ()
    try:
        if submitted(FlaskForm()):
            change = _CHANGES.get(sent.partition("-")[0]) or abort(400)
            return done(change())
    except SAVE_ERRORS as error:
        problems = problems_of(error)
        reread()
        if problems[0].code == "stale":
            unseen = told_since(seen())[:MOST_TOLD]
            fields.pop("round", None)  # Play may have moved on to another.
    page = Drawer(state(), sent, fields).page()
    return form_page("table/players.html", problems, page=page, sent=sent, unseen=unseen)


def _add() -> str:
    name, start, shown = tidy_name(request.form.get("name", "")), _start(), shown_at(seen())

    def make(latest: State) -> Edit:
        taken = seating_edits.ids_ever_given(services().database, row().id, latest)
        return seating_edits.add_player(latest, shown, name, _round_id(), start, taken)

    _apply(make)
    return _arrived(state().setup.sides[-1].id)


def _return() -> str:
    start = _start()
    _apply(lambda latest: seating_edits.come_back(latest, _person(), _round_id(), start))
    return _arrived(_person())


def _leave() -> str:
    _apply(lambda latest: seating_edits.leave(latest, _person(), _round_id()))
    return _(
        "%(name)s leaves before %(round)s. The total stays on the sheet, but cannot win.",
        name=_name(_person()),
        round=_round_name(),
    )


def _deal() -> str:
    _apply(lambda latest: seating_edits.choose_dealer(latest, _round_id(), _person()))
    return _("%(name)s deals %(round)s.", name=_name(_person()), round=_round_name())


def _seats() -> str:
    _apply(lambda latest: seating_edits.move_seats(latest, _round_id(), _places()))
    names = ", ".join(map(_name, _places()))
    return _("Seats from %(round)s: %(names)s.", round=_round_name(), names=names)


def _partners() -> str:
    shown = shown_at(seen())
    _apply(lambda latest: setup_edits.change_partners(latest, shown, _places()))
    return _("Saved.")


def _rename() -> str:
    name, shown = tidy_name(request.form.get("name", "")), shown_at(seen())
    _apply(lambda latest: setup_edits.rename(latest, shown, _person(), name))
    return _("Saved.")


# By the first word of a form's id. Each makes its change, and returns what to say about it.
_CHANGES = {
    "add": _add,
    "return": _return,
    "leave": _leave,
    "deal": _deal,
    "seats": _seats,
    "partners": _partners,
    "rename": _rename,
}


def _apply(make: Callable[[State], Edit]) -> None:
    editor().apply(make, seen=seen())
    reread()


def _person() -> int:
    return whole_number("person", default=-1)


def _round_id() -> int:
    return whole_number("round")


def _places() -> list[int]:
    count = sum(name.startswith("place-") for name in request.form)
    return [whole_number(f"place-{place}", default=-1) for place in range(count)]


def _start() -> int | None:
    """The proposed total, left as it is, follows later corrections."""
    text = request.form.get("start", "").strip()
    return None if text in ("", request.form.get("proposed")) else read_number(text)


def _name(person: int) -> str:
    return state().setup.lineup.names[person]


def _round_name() -> str:
    return game_words(state().setup.game).round_name(state().number_of(_round_id()) or 1)


def _arrived(person: int) -> str:
    round_ = state().round(_round_id())
    return _(
        "%(name)s plays from %(round)s, starting with %(total)s.",
        name=_name(person),
        round=_round_name(),
        total=number(round_.starts.get(person, 0) if round_ else 0),
    )
