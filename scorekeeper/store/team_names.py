"""A team without a name of its own is named after its players, in the language of whoever set it up."""

from collections.abc import Sequence

from ..rules import limits
from ..rules.people import Person, Side

# Between the names, and before the last one. Stored names are recognised by these, so they must not change.
_JOINERS = {"en": (" & ", " & "), "es_AR": (", ", " y "), "sv": (", ", " och ")}
_SOUNDS_LIKE_Y = ("i", "í", "hi", "hí")  # Spanish says "e" before these: Ana e Inés.


def named_after(players: Sequence[str], language: str) -> str:
    """Names that are too long together are cut short alike."""
    between, last = _JOINERS.get(language, _JOINERS["en"])
    if last == " y " and players[-1].lower().startswith(_SOUNDS_LIKE_Y):
        last = " e "

    def joined(names: Sequence[str]) -> str:
        return last.join([between.join(names[:-1]), names[-1]])

    if len(players) == 1:
        return players[0]
    if len(joined(players)) <= limits.NAME_LENGTH:
        return joined(players)
    return joined([name[: limits.NAME_LENGTH // len(players) - len(last)].strip() for name in players])


def language_of(side: Side) -> str | None:
    """The language in which a side is named after its players, or None if it has a name of its own."""
    names = [person.name for person in side.players]
    return next((language for language in _JOINERS if side.name == named_after(names, language)), None)


def with_players(side: Side, players: Sequence[Person]) -> Side:
    """A name that came from the players follows them."""
    language = language_of(side)
    name = named_after([person.name for person in players], language) if language else side.name
    return Side(side.id, name, tuple(players))
