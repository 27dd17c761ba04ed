"""Names as people type them."""

import unicodedata

_UNWANTED = "\u200b\ufeff\ufffe\uffff\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
_BLANK_LETTERS = "\u034f\u115f\u1160\u2800\u3164\uffa0"
_JOINER = "\u200d"


def tidy_name(name: str) -> str:
    """One line of text: no padding, control characters or changes of writing direction."""
    name = " ".join(unicodedata.normalize("NFC", name).split())
    kept = (c for c in name if c not in _UNWANTED and unicodedata.category(c) not in ("Cc", "Cs"))
    return " ".join("".join(kept).split())


def name_key(name: str) -> str:
    """Names are the same whatever their case or padding."""
    return tidy_name(name).casefold()


def looks(name: str) -> str:
    """What the eye gets of a name: two that differ only in invisible characters look the same."""
    seen = ""
    for letter in unicodedata.normalize("NFKC", name_key(name)):
        joins_emoji = letter == _JOINER and seen and unicodedata.category(seen[-1]) in ("So", "Sk")
        selects_variant = unicodedata.name(letter, "").startswith("VARIATION SELECTOR")
        invisible = unicodedata.category(letter) == "Cf" or letter in _BLANK_LETTERS or selects_variant
        if joins_emoji or not invisible:
            seen += letter
    return " ".join(seen.rstrip(_JOINER).split())
