"""Rounds copied from a spreadsheet. Whatever the text leaves open is refused, or told in a note."""

import csv
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from io import StringIO
from itertools import pairwise

from ...rules import limits
from ...rules.names import looks
from ...rules.numbers import read_number
from ...rules.problems import InputError, Problem

Rows = list[list[str]]

_ROUND = re.compile(r"[^\d+−-]*([0-9]{1,3})\.?")  # 3, 3. or Round 3
_FIGURE_OF = re.compile(r"'?(.*) \([^()]*\)")  # Lisa (points), as our own CSV has it
_NO_DECIMALS = re.compile(r"(?<=[0-9])[.,]00?$")  # 1840.00; three zeros are thousands
_MOST_CHARACTERS, _MOST_COLUMNS, _MOST_HEADINGS, _MOST_NAMED = 100_000, 50, 8, 16


@dataclass
class Pasted:
    rounds: dict[int, dict[int, str]] = field(default_factory=dict)  # by number, then by side
    notes: list[Problem] = field(default_factory=list)

    def note(self, cause: str, **params: object) -> None:
        self.notes.append(Problem("pasted", cause, params, severity="warning"))


def read_pasted(text: str, names: Mapping[int, str], orders: Sequence[Sequence[int]], first: int) -> Pasted:
    """Unnamed columns follow the first of `orders` that fits, and unnumbered rows count from `first`."""
    pasted, rows = Pasted(), _split(text, {len(order) for order in orders})
    headings = _headings(rows, names)
    heads = max(headings, key=lambda row: len(_named_columns(row, names)), default=[])
    for row in headings:
        if any(row) and not (row is heads and _named_columns(row, names)):
            pasted.note("heading", row=" ".join(row).strip())
    rows = rows[len(headings) :]
    if len(rows) > 1 and _is_total(rows[-1], rows[:-1]):
        pasted.note("total", row=" ".join(rows.pop()).strip())
    if not rows:
        raise _refusal("nothing")

    numbers = _round_numbers(rows)
    if numbers and len(rows) > 1 and 0 in _named_columns(heads, names) and not heads[-1]:
        heads = ["", *heads[:-1]]  # The empty corner above the rounds' numbers was lost in copying.
    if columns := _named_columns(heads, names):
        numbers = None if 0 in columns else numbers
        spare = [at for at in range(1 if numbers else 0, len(heads)) if at not in columns]
        if unused := [heads[at] or f"#{at + 1}" for at in spare if any(row[at] for row in rows)]:
            pasted.note("columns", names=[head[: limits.NAME_LENGTH] for head in unused[:_MOST_NAMED]])
    else:
        columns, numbers = _unnamed_columns(len(rows[0]), orders, numbers)
        pasted.note("order", names=[names[side] for side in columns.values()])
    if numbers:
        pasted.note("numbered")
    for number, row in zip(numbers or range(first, first + len(rows)), rows, strict=True):
        pasted.rounds[number] = {
            side: _NO_DECIMALS.sub("", row[at]) for at, side in columns.items() if row[at]
        }
    return pasted


def _split(text: str, widths: set[int]) -> Rows:
    """Into rows of one length."""
    if len(text) > _MOST_CHARACTERS:
        raise _refusal("too_long")
    lines = [line for line in text.replace("\ufeff", "").replace("\0", "").splitlines() if line.strip(" ")]
    if not any(line.strip() for line in lines):
        raise _refusal("nothing")
    for delimiter in "\t;":
        if any(delimiter in re.sub(r'"[^"]*"', "", line) for line in lines):
            return _delimited(lines, delimiter)
    if '"' in text:
        return _delimited(lines, ",")
    # A comma or a space may as well be inside a number, so the number of columns has to settle it.
    spaced = [re.split(" +", line.strip()) for line in lines]
    readings = [spaced] if len(set(map(len, spaced))) == 1 else []
    if "," not in text:
        if not readings:
            raise _refusal("unclear")
        return spaced
    by_commas = _delimited(lines, ",")
    if not readings or not all(number_in(cell) is not None for row in spaced[-1:] for cell in row):
        return by_commas
    fitting = [rows for rows in (by_commas, spaced) if {len(rows[0]), len(rows[0]) - 1} & widths]
    if len(fitting) != 1:
        raise _refusal("unclear")
    return fitting[0]


def _delimited(lines: Sequence[str], delimiter: str) -> Rows:
    try:
        read = list(csv.reader(StringIO("\n".join(lines)), delimiter=delimiter, skipinitialspace=True))
    except csv.Error:
        raise _refusal("unclear") from None
    rows = [[cell.strip() for cell in row] for row in read]
    while rows and not any(rows[-1]):
        rows.pop()
    if not rows:
        raise _refusal("nothing")
    width = max(map(len, rows))
    if len(rows) > limits.ROUNDS + _MOST_HEADINGS or width > _MOST_COLUMNS:
        raise _refusal("too_long")
    return [row + [""] * (width - len(row)) for row in rows]


def _headings(rows: Rows, names: Mapping[int, str]) -> Rows:
    """Down to the row of names, and any rows of words below it. Figures with a slip are no heading."""

    def is_words(row: Sequence[str]) -> bool:
        return any(row) and all(cell[0].isalpha() or cell == "#" for cell in row if cell)

    named = [
        sum(number_in(row[at]) is None for at in _named_columns(row, names)) for row in rows[:_MOST_HEADINGS]
    ]
    count = named.index(max(named)) + 1 if max(named) > 1 or named[0] else 0
    while count < len(rows) and is_words(rows[count]):
        count += 1
    return rows[:count]


def _is_total(row: Sequence[str], above: Rows) -> bool:
    """It says so where the others have a round's number, or every figure in it is the sum of those above."""
    if row[0][:1].isalpha() and not _ROUND.fullmatch(row[0]) and _round_numbers(above):
        return True
    sums = [sum(number_in(other[at]) or 0 for other in above) for at in range(len(row))]
    filled = [at for at, cell in enumerate(row) if cell]
    return len(above) > 1 and len(filled) > 1 and all(number_in(row[at]) == sums[at] for at in filled)


def _round_numbers(rows: Rows) -> list[int] | None:
    """The first column, if it could be the rounds' numbers."""
    found = [_ROUND.fullmatch(row[0]) for row in rows]
    numbers = [int(match[1]) for match in found if match]
    counts_up = all(later == earlier + 1 for earlier, later in pairwise(numbers))
    return numbers if all(found) and counts_up and 1 <= numbers[0] <= limits.ROUNDS else None


def _named_columns(heads: Sequence[str], names: Mapping[int, str]) -> dict[int, int]:
    """The side in each column. A side's second column is its running total."""
    columns: dict[int, int] = {}
    for at, head in enumerate(heads):
        side = _side_named(head, names)
        if side is not None and side not in columns.values():
            columns[at] = side
    return columns


def _unnamed_columns(
    width: int, orders: Sequence[Sequence[int]], numbers: list[int] | None
) -> tuple[dict[int, int], list[int] | None]:
    numbered = next((order for order in orders if len(order) == width - 1), None)
    if numbers and numbered and (len(numbers) > 1 or width not in map(len, orders)):
        return dict(enumerate(numbered, 1)), numbers
    bare = next((order for order in orders if len(order) == width), None)
    if bare is None:
        raise _refusal("width", count=width, sides=len(orders[0]))
    if numbers and len(numbers) > 2:
        raise _refusal("numbers_or_scores")
    return dict(enumerate(bare)), None


def _side_named(head: str, names: Mapping[int, str]) -> int | None:
    figure_of = _FIGURE_OF.fullmatch(head)
    for text in (head, *(figure_of.groups() if figure_of else ())):
        for side, name in names.items():
            if looks(text) == looks(name):
                return side
    return None


def number_in(text: str) -> int | None:
    try:
        return read_number(text)
    except InputError:
        return None


def _refusal(cause: str, **params: object) -> InputError:
    return InputError(Problem("unreadable_paste", cause, params, part="pasted"))
