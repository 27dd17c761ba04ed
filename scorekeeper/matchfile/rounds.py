"""A round's entries in a file, in and out, by the kinds of their fields."""

from dataclasses import replace
from typing import Any

from ..rules import limits
from ..rules.entries import Entries, Entry, Kind, Owner, Slot, SlotKind
from ..rules.match import Setup
from ..rules.people import Deal, Lineup
from .decisions import DECISION_KEYS, read_decisions
from .values import MOST_NAMES, Value


def read_round(round_: Value, setup: Setup, *, decisions: bool) -> dict[Slot, Entry]:
    kinds = {_key(kind): kind if decisions else _in_format_1(kind) for kind in setup.game.slot_kinds}
    keys = [*kinds, *(DECISION_KEYS if decisions else ())]
    given = round_.known_fields(keys)
    if given and not given.keys() & keys:
        if needs_newer := sorted(given.keys() & DECISION_KEYS):
            raise round_.refuse("needs_format_2", piece=needs_newer[0])
        raise round_.refuse("unknown_key", piece=next(iter(given)), choices=keys)
    entries = read_decisions(given, setup.lineup) if decisions else {}
    for key in given.keys() & kinds.keys():
        for slot, value in _by_slot(given[key], kinds[key], setup.lineup).items():
            if value.raw is not None and (entry := _read_entry(value, kinds[key], setup.lineup)):
                entries[slot] = entry
    return entries


def write_round(entries: Entries, setup: Setup) -> dict[str, Any]:
    data: dict[str, Any] = {}
    everyone = Deal(1, setup.lineup, tuple(setup.lineup.names), setup.first_dealer)
    for slot in filter(entries.__contains__, setup.game.slots(everyone)):
        entry, kind = entries[slot], setup.game.kind_of(slot)
        fields = {f.name: _write_field(f.kind, getattr(entry, f.name), setup.lineup) for f in entry.fields()}
        if kind.owner is Owner.EVERYONE:
            data[_key(kind)] = fields
        else:
            data.setdefault(_key(kind), {})[setup.owner_name(slot)] = fields
    return data


def _key(kind: SlotKind) -> str:
    return kind.name if kind.owner is Owner.EVERYONE else f"{kind.name}s"


def _in_format_1(kind: SlotKind) -> SlotKind:
    return replace(kind, ways=tuple(way for way in kind.ways if way.since_format == 1))


def _by_slot(value: Value, kind: SlotKind, lineup: Lineup) -> dict[Slot, Value]:
    if kind.owner is Owner.EVERYONE:
        return {kind.slot(): value}
    owners = lineup.names if kind.owner is Owner.PERSON else lineup.side_names
    return {kind.slot(owner): entry for owner, entry in value.by_id(owners).items()}


def _read_entry(value: Value, kind: SlotKind, lineup: Lineup) -> Entry | None:
    known = {field.name: field.kind for way in kind.ways for field in way.fields()}
    others = [key for key in value.known_fields(known) if key not in known]
    read = {
        key: _read_field(known[key], field, lineup)
        for key, field in value.fields().items()
        if key in known and (field.raw is not None or known[key] is Kind.PLAYER)
    }
    # A button that is not pressed says nothing.
    buttons = {way.fields()[0].name for way in kind.ways if way.is_button()}
    read = {key: item for key, item in read.items() if item or key not in buttons}
    if not read and not others:
        return None
    for way in kind.ways:
        names = [field.name for field in way.fields()]
        if {field.name for field in way.fields() if not field.optional} <= read.keys() <= set(names):
            # An unknown field beside a missing one may be that one under another name, and worth points.
            if others and (absent := [name for name in names if name not in read]):
                raise value.refuse("unknown_key", piece=others[0], choices=absent)
            return way(**read)
    shapes = [" + ".join(field.name for field in way.fields()) for way in kind.ways]
    raise value.refuse("entry_shape", choices=shapes)


def _read_field(kind: Kind, value: Value, lineup: Lineup) -> object:
    match kind:
        case Kind.MELDS:
            return tuple(meld.text() for meld in value.items(limits.MELDS))
        case Kind.CARDS | Kind.TEXT:
            return value.text()
        case Kind.NUMBER | Kind.COUNT:
            return value.number()
        case Kind.FLAG:
            return value.flag()
        case Kind.PLAYER:
            return None if value.raw is None else value.id_in(lineup.names)
        case Kind.PLAYERS:
            return tuple(name.id_in(lineup.names) for name in value.items(MOST_NAMES))
        case Kind.SIDE:
            return value.id_in(lineup.side_names)
        case Kind.SIDES:
            return tuple(sorted({name.id_in(lineup.side_names) for name in value.items(MOST_NAMES)}))


def _write_field(kind: Kind, value: Any, lineup: Lineup) -> object:
    match kind:
        case Kind.PLAYER:
            return lineup.names.get(value)
        case Kind.PLAYERS:
            return [lineup.names[person] for person in value]
        case Kind.SIDE:
            return lineup.side_names[value]
        case Kind.SIDES:
            return [lineup.side_names[side] for side in value]
    return value
