"""Whole numbers and sums, as people type them."""

import re

from . import limits
from .problems import InputError, Problem

# 7000, or in groups of three as English, Spanish and Swedish write it: 7,000  7.000  7 000.
_NUMBER = re.compile(r"[-−]?(?:[0-9]+|[1-9][0-9]{0,2}([,. ])[0-9]{3}(?:\1[0-9]{3})*)")


def read_number(text: str) -> int:
    """A number, or a sum such as `9+13`. Raises InputError naming the piece that is neither."""
    terms = [" ".join(term.split()) for term in text.split("+")]
    if len(text) > limits.TEXT_LENGTH:
        raise InputError(Problem("unreadable_number", "too_long"))
    if not any(terms):
        raise InputError(Problem("unreadable_number", "blank", unfinished=True))
    total = 0
    for term in filter(None, terms):
        if not _NUMBER.fullmatch(term):
            raise InputError(Problem("unreadable_number", "piece", {"piece": term}))
        total += int(re.sub("[,. ]", "", term).replace("−", "-"))
    if abs(total) >= 10**limits.DIGITS:
        raise InputError(Problem("unreadable_number", "too_long"))
    return total
