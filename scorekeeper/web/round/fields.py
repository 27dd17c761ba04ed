"""An entry as a form's fields and back, by each field's kind. Keypads fill in the same fields."""

from collections.abc import Mapping
from typing import Any

from werkzeug.datastructures import MultiDict

from ...rules.cards import Deck
from ...rules.entries import Entry, Field, Kind, SlotKind
from ...rules.notation import read_cards, write_cards
from ...rules.numbers import read_number
from ...rules.people import Lineup
from ...rules.problems import InputError, Problem, placed

Fields = dict[str, str | list[str]]
Form = MultiDict[str, str]

NOBODY = "nobody"
NOTHING = "nothing"  # the button for no cards at all
_CARDS = (Kind.CARDS, Kind.MELDS)
_SEVERAL = (Kind.PLAYERS, Kind.SIDES)


def way_in(form: Form, kind: SlotKind) -> type[Entry]:
    """A way that is only a button outranks the mode that the form was in."""
    pressed = (way for way in kind.ways if way.is_button() and form.get(way.fields()[0].name))
    return next(pressed, None) or kind.way(form.get("mode", "")) or kind.ways[0]


def fields_in(form: Form, way: type[Entry]) -> Fields:
    """Just as they were sent."""
    return {
        name: form.getlist(name) if kind in _SEVERAL else form.get(name, "") for name, kind, _ in way.fields()
    }


def read_form(form: Form, kind: SlotKind, lineup: Lineup, deck: Deck) -> Entry:
    """Raises InputError if a field cannot be read. The rules judge the rest."""
    way = way_in(form, kind)
    says_nothing = bool(form.get(NOTHING)) and not way.is_button()
    if says_nothing:
        _check_empty(form, kind)
        way = kind.ways[0]
    values, problems = {}, []
    for field in way.fields():
        try:
            values[field.name] = _read(form, field, lineup)
        except InputError as error:
            problems += placed(error.problems, part=field.name)
    if problems:
        raise InputError(*problems)
    entry = way(**values)
    if not says_nothing and _is_blank(entry, deck):
        raise InputError(Problem("nothing_entered", "cards", part=way.fields()[0].name, unfinished=True))
    return entry


def write_fields(entry: Entry, deck: Deck) -> Fields:
    """With cards spelled one by one, as a keypad spells them. What cannot be read stays as it was typed."""

    def spelled(text: str) -> str:
        cards, problems = read_cards(text, deck)
        return text if problems else write_cards(cards)

    def written(kind: Kind, value: Any) -> str | list[str]:
        match kind:
            case Kind.CARDS:
                return spelled(value)
            case Kind.MELDS:
                return "\n".join(map(spelled, value))
            case Kind.PLAYERS | Kind.SIDES:
                return [str(each) for each in value]
            case Kind.COUNT | Kind.FLAG:
                return str(int(value) or "")
        return NOBODY if value is None else str(value)

    return {name: written(kind, getattr(entry, name)) for name, kind, _ in entry.fields()}


def choices(kind: Kind, lineup: Lineup) -> Mapping[int, str]:
    """The names to choose from, by id. Empty for a field that is typed."""
    if kind in (Kind.PLAYER, Kind.PLAYERS):
        return lineup.names
    return lineup.side_names if kind in (Kind.SIDE, Kind.SIDES) else {}


def _read(form: Form, field: Field, lineup: Lineup) -> object:
    text = " ".join(form.get(field.name, "").split())
    match field.kind:
        case Kind.CARDS | Kind.TEXT:
            return text
        case Kind.MELDS:
            lines = form.get(field.name, "").replace("/", "\n").splitlines()
            return tuple(" ".join(line.split()) for line in lines if line.strip())
        case Kind.FLAG:
            return bool(text)
        case Kind.NUMBER | Kind.COUNT:
            return read_number(text) if text or field.kind is Kind.NUMBER else 0
    ticked = tuple(each for each in choices(field.kind, lineup) if str(each) in form.getlist(field.name))
    if field.kind in _SEVERAL:
        return ticked
    if ticked or (field.kind is Kind.PLAYER and text == NOBODY):
        return ticked[0] if ticked else None
    raise InputError(Problem("nothing_entered", "choice", unfinished=True))


def _check_empty(form: Form, kind: SlotKind) -> None:
    for field in (field for way in kind.ways for field in way.fields()):
        if form.get(field.name, "").strip() not in ("", "0"):
            raise InputError(Problem("nothing_entered", "but_cards", part=field.name))


def _is_blank(entry: Entry, deck: Deck) -> bool:
    if not entry.fields() or any(field.kind not in _CARDS for field in entry.fields()):
        return False
    values = (getattr(entry, field.name) for field in entry.fields())
    texts = (text for value in values for text in ([value] if isinstance(value, str) else value))
    return not any(any(read_cards(text, deck)) for text in texts)
