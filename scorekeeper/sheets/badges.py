"""Gives each person and side a colour and initials, so that they can be told apart in little room."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import ceil

from ..rules.people import Lineup

COLOURS = 7
_ALIKE = 3  # names that start with this many equal letters may be confused if they are cut short
_EMS = dict.fromkeys("fijlrtIJí -.'", 0.36) | dict.fromkeys("mwMW", 0.97)  # the narrow and wide letters


@dataclass(frozen=True)
class Badge:
    """How one person or side is shown.

    `parts` splits a name around the letters that tell it from a similar one, which must never be cut off.
    Beside Maximiliana, Maximiliano has `("Maximilian", "o", "")`.
    """

    name: str
    initials: str  # unique in the match
    colour: int  # partners share their team's
    parts: tuple[str, str, str]  # the name in three, of which the middle is never cut


@dataclass(frozen=True)
class NameLine:
    """A name, or half of one, that takes one line in a narrow column. `parts` is as in Badge."""

    parts: tuple[str, str, str]

    @property
    def ems(self) -> int:
        """Its width in a wide font, from 3 to 7. The styles choose the size of its letters by it."""
        width = sum(_EMS.get(letter, 0.72 if letter.isupper() else 0.62) for letter in "".join(self.parts))
        return min(max(3, ceil(width)), 7)


def name_lines(badge: Badge) -> list[NameLine]:
    """Splits a name where a narrow column may break it: after the space or hyphen nearest to its middle."""
    name, (head, telling, _rest) = badge.name, badge.parts
    breaks = [found.end() for found in re.finditer(r"(?<=\S)[ -](?=\S)", name)]
    if not breaks or _joins(name):
        return [NameLine(badge.parts)]
    at, shared = min(breaks, key=lambda each: abs(2 * each - len(name))), len(head) if telling else 0
    return [
        NameLine(_parts(name[:at], shared if shared < at - 1 else 0)),
        NameLine(_parts(name[at:], shared - at)),
    ]


@lru_cache(maxsize=256)
def side_badges(lineup: Lineup) -> Mapping[int, Badge]:
    """Returns each side's badge, by its id."""
    names = [side.name for side in lineup.sides]
    return dict(zip(lineup.side_names, badges(names, range(len(names))), strict=True))


@lru_cache(maxsize=256)
def person_badges(lineup: Lineup) -> Mapping[int, Badge]:
    """Returns each person's badge, by their id."""
    colours = [list(lineup.side_names).index(lineup.side_of(person)) for person in lineup.names]
    return dict(zip(lineup.names, badges(list(lineup.names.values()), colours), strict=True))


def badges(names: Sequence[str], colours: Sequence[int]) -> list[Badge]:
    found: list[Badge] = []
    for position, (name, initials) in enumerate(zip(names, _initials(names), strict=True)):
        others = [other.lower() for other in (*names[:position], *names[position + 1 :])]
        shared = max((_letters_shared(name.lower(), other) for other in others), default=0)
        found.append(Badge(name, initials, colours[position] % COLOURS, _parts(name, shared)))
    return found


def _letters_shared(one: str, other: str) -> int:
    return next(
        (n for n, pair in enumerate(zip(one, other, strict=False)) if len(set(pair)) > 1),
        min(len(one), len(other)),
    )


def _initials(names: Sequence[str]) -> list[str]:
    """Abbreviates each name in the shortest way that fits no other name, as on a paper score sheet.

    Lisa and Olle get L and O, Lisa and Lena get Li and Le, and Mamma and Maja get Mam and Maj. Names that
    begin with the same three letters get a letter from their end, so Maximiliano and Maximiliana get Mo and
    Ma. A number is the last resort.
    """
    ways = [_abbreviations(name) for name in names]
    uses = Counter(way.upper() for own in ways for way in own)
    found = [next((way for way in own if uses[way.upper()] == 1), "") for own in ways]
    for position in (each for each, initials in enumerate(found) if not initials):
        first, taken = ways[position][0], {initials.upper() for initials in found}
        endings = [*reversed("".join(_words(names[position]))[1:]), *range(1, len(names) + 1)]
        found[position] = next(way for end in endings if (way := f"{first}{end}").upper() not in taken)
    return found


def _abbreviations(name: str) -> list[str]:
    """Lists the ways to abbreviate a name, best first: "Ana María" gives A, AM, An and Ana."""
    words = _words(name)
    first, letters = words[0][0].upper(), "".join(words)
    # Small words, such as the "y" in "Ana y Beto", have no initial.
    second = next((word[0] for word in words[1:] if not word.islower()), "")
    return list(dict.fromkeys([first, first + second, first + letters[1:2], first + letters[1:3]]))


def _words(name: str) -> list[str]:
    """Splits a name at its spaces and hyphens, and leaves out what cannot be an initial."""
    return [word for part in re.split(r"[\s-]", name) if (word := "".join(filter(_stands_alone, part)))] or [
        "?"
    ]


def _stands_alone(letter: str) -> bool:
    return letter.isalnum() or unicodedata.category(letter) == "So"


def _joins(name: str) -> bool:
    """Says whether a name's letters join or run right to left, so that it cannot be cut into boxes."""
    return any(unicodedata.bidirectional(letter) in ("R", "AL", "NSM", "BN") for letter in name)


def _parts(name: str, shared: int) -> tuple[str, str, str]:
    if shared < _ALIKE or _joins(name):
        return name, "", ""
    return name[:shared], name[shared : shared + 2], name[shared + 2 :]
