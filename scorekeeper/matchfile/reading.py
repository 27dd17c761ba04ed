"""A match from its file."""

from collections.abc import Collection, Mapping
from dataclasses import fields, replace
from datetime import date
from decimal import Decimal
from difflib import get_close_matches
from typing import Any

from ..games import GAMES
from ..rules import limits
from ..rules.entries import ENDING, HAND, Entry, Slot
from ..rules.game import Game
from ..rules.match import Match, Setup, Side, name_key
from ..rules.problems import InputError
from ..rules.setup_checks import check_setup
from .values import FORMAT, Value, read_json

_MOST_NAMES = 100


def read_match(data: bytes) -> Match:
    """Raises InputError if this is no match. Broken rules are left for the sheet to report."""
    root = read_json(data)
    if "format" in (top := root.fields()) and (version := top["format"].number()) != FORMAT:
        raise root.refuse("newer_format" if version > FORMAT else "not_match", piece=version)
    game = list(GAMES.values())[_required(root, "game").position_in(GAMES)]
    _required(root, "format")
    top = _known_fields(root, ("options", "rounds", "first_dealer", "date"))
    if misplaced := sorted(top.keys() & game.defaults.keys()):
        raise root.refuse("unknown_key", piece=misplaced[0], choices=[f"options > {misplaced[0]}"])
    setup = Setup(game, _read_sides(root, game), game.defaults | _read_options(top.get("options"), game))
    if check_setup(setup):
        return Match(setup)  # Entries cannot be tied to names that are themselves wrong.
    if "first_dealer" in top:
        setup = replace(setup, first_dealer=top["first_dealer"].position_in(setup.players))
    rounds = top["rounds"].items(limits.ROUNDS) if "rounds" in top else []
    return Match(setup, [_read_round(round_, setup) for round_ in rounds], _read_date(top.get("date")))


def _required(parent: Value, key: str) -> Value:
    if (value := parent.fields().get(key)) is None:
        raise parent.refuse("missing_key", piece=key)
    return value


def _known_fields(parent: Value, known: Collection[str]) -> dict[str, Value]:
    """Other programs may add fields, but a near miss is a typo that would silently lose data."""
    given = {key: value for key, value in parent.fields().items() if value.raw is not None}
    absent = [key for key in known if key not in given]
    for key in given:
        if key not in known and (
            meant := get_close_matches(key[: limits.NAME_LENGTH], absent, 1, cutoff=0.8)
        ):
            raise parent.refuse("unknown_key", piece=key, choices=meant)
    return given


def _read_sides(root: Value, game: Game) -> tuple[Side, ...]:
    def names(parent: Value) -> tuple[str, ...]:
        return tuple(name.text() for name in _required(parent, "players").items(_MOST_NAMES))

    if not game.has_teams:
        return tuple(Side(name, (name,)) for name in names(root))
    teams = _required(root, "teams").items(_MOST_NAMES)
    return tuple(Side(_required(team, "name").text(), names(team)) for team in teams)


def _read_options(options: Value | None, game: Game) -> dict[str, Any]:
    """A value that fits no option is kept as text, for the set-up check to name."""
    chosen: dict[str, Any] = {}
    for name, value in options.fields().items() if options else ():
        if value.raw is None and name in game.defaults:
            continue
        chosen[name] = name_key(value.text() if isinstance(value.raw, str | Decimal) else str(value.raw))
        if isinstance(game.defaults.get(name), int):
            try:
                chosen[name] = value.number()
            except InputError as error:
                if error.problems[0].cause == "ambiguous_number":
                    raise
    return chosen


def _read_date(value: Value | None) -> date | None:
    if value is None:
        return None
    try:
        return date.fromisoformat(value.text().replace("T", " ").partition(" ")[0].replace("/", "-"))
    except ValueError:
        raise value.refuse("not_date") from None


def _read_round(round_: Value, setup: Setup) -> dict[Slot, Entry]:
    keys = {kind if kind == ENDING.kind else f"{kind}s": kind for kind in setup.game.entry_types}
    given = _known_fields(round_, keys)
    if given and not given.keys() & keys.keys():
        raise round_.refuse("unknown_key", piece=next(iter(given)), choices=list(keys))
    entries = {}
    for key in given.keys() & keys.keys():
        for slot, value in _by_slot(given[key], keys[key], setup).items():
            if value.raw is not None and (entry := _read_entry(value, slot, setup)):
                entries[slot] = entry
    return entries


def _by_slot(value: Value, kind: str, setup: Setup) -> dict[Slot, Value]:
    if kind == ENDING.kind:
        return {ENDING: value}
    owners = setup.players if kind == HAND else [side.name for side in setup.sides]
    return {Slot(kind, Value(name, value.path).position_in(owners)): entry for name, entry in value.members()}


def _read_entry(value: Value, slot: Slot, setup: Setup) -> Entry | None:
    shapes = [[field.name for field in fields(way)] for way in setup.game.entry_types[slot.kind]]
    known = {key for shape in shapes for key in shape}
    given: Mapping[str, Value] = value.fields()
    others = [key for key in _known_fields(value, known) if key not in known]
    read = {
        key: _read_field(key, field, setup)
        for key, field in given.items()
        if key in known and (field.raw is not None or key == "closed_by")
    }
    read = {key: item for key, item in read.items() if item is not False}
    if not read and not others:
        return None
    entry_type = setup.game.entry_type(slot.kind, read)
    if entry_type is None:
        raise value.refuse("entry_shape", choices=[" + ".join(shape) for shape in shapes])
    # An unknown field beside a missing one may be that one under another name, and worth points.
    if others and (absent := [field.name for field in fields(entry_type) if field.name not in read]):
        raise value.refuse("unknown_key", piece=others[0], choices=absent)
    return entry_type(**read)


def _read_field(key: str, value: Value, setup: Setup) -> object:
    match key:
        case "melds":
            return tuple(meld.text() for meld in value.items(limits.MELDS))
        case "left" | "cards":
            return value.text()
        case "five_kings":
            return value.flag()
        case "closed_by":
            return None if value.raw is None else value.position_in(setup.players)
        case "took_pendorcho":
            teams = [side.name for side in setup.sides]
            return tuple(sorted({team.position_in(teams) for team in value.items(_MOST_NAMES)}))
    return value.number()
