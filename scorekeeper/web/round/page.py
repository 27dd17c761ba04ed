"""The round page: a plain form for one entry, and all that its script needs to take over the whole round."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from flask import request, session, url_for
from markupsafe import Markup

from ...rules.decisions import SCORE
from ...rules.entries import Entry, Owner, SlotKind
from ...rules.game import Game
from ...rules.problems import Problem
from ...words.games import game_words
from ...words.keypads import game_keypad
from ...words.scores import slot_name
from ..context import state
from ..turns import entry_url
from .fields import Fields
from .forms import PlainForm, plain_form
from .kit import DeckFacts, Way, as_script, own_asset, round_words
from .match import MatchNow, match_now
from .place import Place, slot_kinds
from .preview import Anyway, Preview


@dataclass(frozen=True)
class KindFacts:
    ways: list[Way]
    preferred: str
    nothing: str
    has_points: bool


@dataclass(frozen=True)
class Start:
    round: int
    slot: str
    expects_empty: bool
    mode: str | None  # if the address asks for one
    fields: Fields | None  # if the address brings them
    preview: Preview | None  # of what is saved there, so that the page need not ask


@dataclass(frozen=True)
class PageData:
    match: MatchNow
    start: Start
    kinds: dict[str, KindFacts]
    typed: bool
    deck: DeckFacts
    words: dict[str, str]


class Link(NamedTuple):
    label: str
    url: str
    current: bool = False
    look: str = ""


class Button(NamedTuple):
    label: str
    name: str


@dataclass(frozen=True)
class Script:
    name: str
    data: Markup
    forms: list[PlainForm]  # blank, one for each way
    keyboard: str


@dataclass(frozen=True)
class RoundPage:
    title: str
    caption: str
    stylesheet: str
    rules_url: str
    check_url: str | None
    action: str
    number: int
    revision: int
    turns: list[Link]
    way: str
    ways: list[Link]
    form: PlainForm
    buttons: list[Button]
    anyway: Link | None
    script: Script | None  # None for the reply to a plain form, which stays plain


def modes_of(kind: SlotKind) -> list[str]:
    """The ways that a phone can stay in."""
    return [way.mode for way in kind.ways if not way.is_button()]


def remember_way(game: Game, kind: SlotKind) -> None:
    if request.args.get("mode") in modes_of(kind):
        session[f"mode {game.name} {kind.name}"] = request.args["mode"]
    if "typed" in request.args:
        session["typed"] = request.args["typed"] == "1"


def preferred_way(game: Game, kind: SlotKind) -> type[Entry]:
    return kind.way(session.get(f"mode {game.name} {kind.name}", "")) or kind.ways[0]


def round_script(place: Place, start: Start) -> Script:
    setup, game = state().setup, state().setup.game
    kinds = {
        kind.name: KindFacts(
            ways=[Way.of(game, kind.name, way) for way in kind.ways],
            preferred=preferred_way(game, kind).mode,
            nothing=_nothing(game, kind),
            has_points=kind.owner is not Owner.EVERYONE,
        )
        for kind in slot_kinds(setup)
    }
    data = PageData(
        match_now(place), start, kinds, bool(session.get("typed")), DeckFacts.of(game), round_words(game)
    )
    ways = [(kind.name, way) for kind in slot_kinds(setup) for way in kind.ways if not way.is_button()]
    forms = [plain_form(game, setup.lineup, kind, way, {}) for kind, way in ways]
    name = own_asset(game, "round.js") or "round/plain.js"
    return Script(name, as_script(data), forms, game_keypad(game).keyboard)


def round_page(
    place: Place,
    way: type[Entry],
    fields: Fields,
    *,
    number: int,
    revision: int,
    problems: Sequence[Problem] = (),
    anyway: Anyway | None = None,
    script: Script | None = None,
) -> RoundPage:
    setup, game, round_ = state().setup, state().setup.game, place.round
    words, keypad, kind = game_words(game), game_keypad(game), game.kind_of(place.slot)
    address = url_for("entry.edit", round_id=place.round_id, slot=place.slot)
    new = "" if place.saved and "new" not in request.args else "&new=1"
    ways = [
        Way.of(game, kind.name, each) for each in kind.ways if each.mode not in keypad.barred(round_.number)
    ]
    buttons = [Button(each.label, each.fields[0].name) for each in ways if each.is_button]
    shown = [
        slot
        for slot in round_.slots
        if slot in round_.readings or slot in round_.missing or slot == place.slot
    ]
    return RoundPage(
        title=slot_name(setup, place.slot),
        caption=" · ".join(filter(None, [words.round_name(round_.number), words.caption(round_.number)])),
        stylesheet=own_asset(game, "round.css") or "round/round.css",
        rules_url=url_for("match_rules.show", back=f"{address}?mode={way.mode}{new}"),
        check_url=url_for("check.meld", round=round_.number) if keypad.checked_way else None,
        action=address,
        number=number,
        revision=revision,
        turns=[
            Link(
                slot_name(setup, slot),
                entry_url(state(), round_, slot),
                slot == place.slot,
                "done" * (slot in round_.entries),
            )
            for slot in shown
        ],
        way=Way.of(game, kind.name, way).label,
        ways=[
            Link(each.label, f"?mode={each.mode}{new}", each.mode == way.mode)
            for each in ways
            if not each.is_button
        ],
        form=plain_form(game, setup.lineup, kind.name, way, fields, problems),
        buttons=buttons + ([Button(nothing, "nothing")] if (nothing := _nothing(game, kind)) else []),
        anyway=Link(anyway.label, _anyway_url(place, anyway, number, revision)) if anyway else None,
        script=script,
    )


def _nothing(game: Game, kind: SlotKind) -> str:
    return "" if kind is SCORE else game_keypad(game).nothing(kind)


def _anyway_url(place: Place, anyway: Anyway, number: int, revision: int) -> str:
    return url_for(
        "entry.edit",
        round_id=place.round_id,
        slot=anyway.slot,
        points=anyway.points,
        number=number,
        revision=revision,
    )
