"""Names a team after its players if it has no name of its own, in the language of whoever set it up."""

from collections.abc import Iterator, Sequence

from ..rules.people import Person, Side

# Between the names, and before the last one. Stored names are recognised by these, so they must not change.
_JOINERS = {"en": (", ", " & "), "es_AR": (", ", " y "), "sv": (", ", " och ")}
_EARLIER_ENGLISH = "earlier en"  # Earlier releases wrote "Eva & Anna & Gunilla".
_EARLIER_LIMIT = 40  # They cut a team's name to this many characters.
_SOUNDS_LIKE_Y = ("i", "í", "hi", "hí")  # Spanish says "e" before these: Ana e Inés.


def named_after(players: Sequence[str], language: str) -> str:
    """Joins the players' whole names."""
    between, last = _joiners(players, language)
    return last.join([between.join(players[:-1]), players[-1]]) if len(players) > 1 else players[0]


def language_of(side: Side) -> str | None:
    """Returns the language in which a side is named after its players, or None if it has its own name."""
    names = [person.name for person in side.players]
    for language in (*_JOINERS, _EARLIER_ENGLISH) if names else ():
        if side.name in _as_stored(names, language):
            return "en" if language == _EARLIER_ENGLISH else language
    return None


def with_players(side: Side, players: Sequence[Person]) -> Side:
    """Returns the side with these players. If it was named after its players, it is named afresh."""
    language = language_of(side)
    name = named_after([person.name for person in players], language) if language else side.name
    return Side(side.id, name, tuple(players))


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


def _as_stored(names: Sequence[str], language: str) -> Iterator[str]:
    """Yields a team's whole name, and then the two ways in which earlier releases cut a long one."""
    yield (name := named_after(names, language))
    if len(name) > _EARLIER_LIMIT:
        room = _EARLIER_LIMIT // len(names) - len(_joiners(names, language)[1])
        yield named_after([each[:room].strip() for each in names], language)
        shorter = ([_shortened(each, room) for each in names] for room in range(_EARLIER_LIMIT - 1, 0, -1))
        joined = (named_after(each, language) for each in shorter)
        yield next((each for each in joined if len(each) <= _EARLIER_LIMIT), name)
