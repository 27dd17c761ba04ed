"""Tidies, compares and sorts the names that people type."""

import unicodedata

from . import limits

_UNWANTED = "\u200b\ufeff\ufffe\uffff\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
_BLANK_LETTERS = "\u034f\u115f\u1160\u2800\u3164\uffa0"
_JOINER = "\u200d"
# Where letters sort, other than with the same letter without its accent. "~" comes after "z".
_SORTS_AS = {"æ": "ae", "ø": "o", "œ": "oe", "ł": "l", "đ": "d", "ð": "d"}
_ALPHABETS = {
    "es_AR": _SORTS_AS | {"ñ": "n~"},
    "sv": _SORTS_AS | {"å": "~1", "ä": "~2", "æ": "~2", "ö": "~3", "ø": "~3", "ü": "y"},
}


def tidy_name(name: str) -> str:
    """Returns a name on one line, without padding, control characters or changes of writing direction.

    Normalising a long run of accents takes quadratic time. So text that is longer than any limit is only cut,
    and stays too long for the caller to accept.
    """
    if len(name) > limits.TEXT_LENGTH:
        return "".join(c if c.isprintable() else "\ufffd" for c in name[: limits.TEXT_LENGTH + 1])
    name = " ".join(unicodedata.normalize("NFC", name).split())
    kept = (c for c in name if c not in _UNWANTED and unicodedata.category(c) not in ("Cc", "Cs"))
    return " ".join("".join(kept).split())


def name_key(name: str) -> str:
    """Returns a key that is equal for two names that differ only in case or padding."""
    return tidy_name(name).casefold()


def sort_key(name: str, language: str = "en") -> tuple[str, str]:
    """Returns a key that sorts names by the alphabet of a language."""
    own = _ALPHABETS.get(language, _SORTS_AS)
    letters = unicodedata.normalize("NFKD", "".join(own.get(letter, letter) for letter in name.casefold()))
    return "".join(letter for letter in letters if not unicodedata.combining(letter)), name


def visible_key(name: str) -> str:
    """Returns a key that is equal for two names that look the same.

    Unlike `name_key`, it also ignores invisible characters.
    """
    seen = ""
    for letter in unicodedata.normalize("NFKC", name_key(name)):
        joins_emoji = letter == _JOINER and seen and unicodedata.category(seen[-1]) in ("So", "Sk")
        selects_variant = unicodedata.name(letter, "").startswith("VARIATION SELECTOR")
        invisible = unicodedata.category(letter) == "Cf" or letter in _BLANK_LETTERS or selects_variant
        if joins_emoji or not invisible:
            seen += letter
    return " ".join(seen.rstrip(_JOINER).split())
