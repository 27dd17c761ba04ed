"""Names a team after its players if it has no name of its own, in the language of whoever set it up."""

from collections.abc import Sequence

from ..rules import limits
from ..rules.people import Person, Side

# Between the names, and before the last one. Stored names are recognised by these, so they must not change.
_JOINERS = {"en": (", ", " & "), "es_AR": (", ", " y "), "sv": (", ", " och ")}
_EARLIER_ENGLISH = "earlier en"  # Earlier releases wrote "Eva & Anna & Gunilla".
_SOUNDS_LIKE_Y = ("i", "í", "hi", "hí")  # Spanish says "e" before these: Ana e Inés.


def named_after(players: Sequence[str], language: str) -> str:
    """Joins the players' names. If they are too long together, the longest are shortened until they fit."""
    names, room = list(players), limits.NAME_LENGTH
    while len(names) > 1 and len(_joined(names, language)) > limits.NAME_LENGTH:
        room -= 1
        names = [_shortened(name, room) for name in players]
    return _joined(names, language)


def language_of(side: Side) -> str | None:
    """Returns the language in which a side is named after its players, or None if it has its own name."""
    if not (names := [person.name for person in side.players]):
        return None
    for language in _JOINERS:
        if side.name in (named_after(names, language), _cut_by_earlier_releases(names, language)):
            return language
    earlier = named_after(names, _EARLIER_ENGLISH), _cut_by_earlier_releases(names, _EARLIER_ENGLISH)
    return "en" if side.name in earlier else None


def with_players(side: Side, players: Sequence[Person]) -> Side:
    """Returns the side with these players. If it was named after its players, it is named afresh."""
    language = language_of(side)
    name = named_after([person.name for person in players], language) if language else side.name
    return Side(side.id, name, tuple(players))


def _joined(names: Sequence[str], language: str) -> str:
    between, last = _joiners(names, language)
    return last.join([between.join(names[:-1]), names[-1]]) if len(names) > 1 else names[0]


def _joiners(names: Sequence[str], language: str) -> tuple[str, str]:
    if language == _EARLIER_ENGLISH:
        return " & ", " & "
    between, last = _JOINERS.get(language, _JOINERS["en"])
    return between, " e " if last == " y " and names[-1].lower().startswith(_SOUNDS_LIKE_Y) else last


def _shortened(name: str, room: int) -> str:
    """Ends a name that is too long with an ellipsis, after a whole word if its first word fits."""
    if len(name) <= room:
        return name
    return (name[:room].rpartition(" ")[0] or name[: room - 1]) + "…"


def _cut_by_earlier_releases(names: Sequence[str], language: str) -> str:
    """Returns the name as stored matches may hold it: with every player's name cut at the same length."""
    if len(whole := _joined(names, language)) <= limits.NAME_LENGTH:
        return whole
    room = limits.NAME_LENGTH // len(names) - len(_joiners(names, language)[1])
    return _joined([name[:room].strip() for name in names], language)
