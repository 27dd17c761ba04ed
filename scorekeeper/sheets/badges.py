"""Telling people apart in little room: a colour, initials, and the part of a name that must stay in view."""

import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from ..rules.people import Lineup

COLOURS = 7
_ALIKE = 3  # letters that two names share at the start, from which cutting them short may confuse them


@dataclass(frozen=True)
class Badge:
    name: str
    initials: str  # unique in the match
    colour: int  # partners share their team's
    parts: tuple[str, str, str]  # the name in three, of which the middle is never cut


@lru_cache(maxsize=256)
def side_badges(lineup: Lineup) -> Mapping[int, Badge]:
    names = [side.name for side in lineup.sides]
    return dict(zip(lineup.side_names, badges(names, range(len(names))), strict=True))


@lru_cache(maxsize=256)
def person_badges(lineup: Lineup) -> Mapping[int, Badge]:
    colours = [list(lineup.side_names).index(lineup.side_of(person)) for person in lineup.names]
    return dict(zip(lineup.names, badges(list(lineup.names.values()), colours), strict=True))


def badges(names: Sequence[str], colours: Sequence[int]) -> list[Badge]:
    found: list[Badge] = []
    for position, name in enumerate(names):
        others = [other.lower() for other in (*names[:position], *names[position + 1 :])]
        shared = max((_letters_shared(name.lower(), other) for other in others), default=0)
        taken = {badge.initials for badge in found}
        initials = next(each for each in _initials(name, shared, len(names)) if each not in taken)
        found.append(Badge(name, initials, colours[position] % COLOURS, _parts(name, shared)))
    return found


def _letters_shared(one: str, other: str) -> int:
    return next(
        (n for n, pair in enumerate(zip(one, other, strict=False)) if len(set(pair)) > 1),
        min(len(one), len(other)),
    )


def _initials(name: str, shared: int, people: int) -> Iterator[str]:
    """Likeliest first."""
    letters = [letter for letter in name if _stands_alone(letter)] or ["?"]
    first = letters[0].upper()
    if not shared:
        yield first
    telling = [letter for letter in name[max(shared, 1) :] if _stands_alone(letter)]
    yield from (first + letter for letter in telling[:1])
    yield first
    yield from (first + letter for letter in telling)
    yield from (f"{first}{number}" for number in range(2, people + 2))


def _stands_alone(letter: str) -> bool:
    return letter.isalnum() or unicodedata.category(letter) == "So"


def _parts(name: str, shared: int) -> tuple[str, str, str]:
    # Scripts that join their letters or run right to left cannot be cut into boxes.
    joins = any(unicodedata.bidirectional(letter) in ("R", "AL", "NSM", "BN") for letter in name)
    if shared < _ALIKE or joins:
        return name, "", ""
    return name[:shared], name[shared : shared + 2], name[shared + 2 :]
