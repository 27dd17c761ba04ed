"""A sheet as CSV."""

import csv
from collections.abc import Iterable, Sequence
from io import StringIO

from ..rules.sheet import Sheet
from ..words.games import game_words
from ..words.language import _, language
from ..words.scores import caveat, unplaced_text
from .remarks import remarks


def write_csv(rows: Iterable[Sequence[str | int | float]]) -> bytes:
    """With the BOM that Excel needs for accents, and semicolons where the comma is the decimal sign."""
    out = StringIO()
    writer = csv.writer(out, delimiter="," if language() == "en" else ";", quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([_as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    return out.getvalue().encode("utf-8-sig")


def as_csv(sheet: Sheet) -> bytes:
    """The column of remarks is there only in a match where the table decided something."""
    names = sheet.setup.lineup.side_names
    heads = [f"{name} ({figure})" for figure in (_("points"), _("running total")) for name in names.values()]
    rows: list[list[str | int]] = [[game_words(sheet.setup.game).round_heading, *heads]]
    for round_ in sheet.rounds:
        points = round_.points if round_.counted else {}
        totals = {side: round_.totals[side] for side in points} or round_.starts
        rows.append(
            [round_.number, *(figures.get(side, "") for figures in (points, totals) for side in names)]
        )
    rows.append([_("Total"), *sheet.totals.values(), *sheet.totals.values()])

    notes = ["; ".join(remarks(sheet.setup, round_)) for round_ in sheet.rounds]
    if any(notes) or sheet.ended_early:
        unplaced = [
            f"{names[side]} {unplaced_text(sheet, side)}." for side in names if side not in sheet.placed
        ]
        for row, note in zip(
            rows, [_("Remarks"), *notes, " ".join([caveat(sheet), *unplaced]).strip()], strict=True
        ):
            row.append(note)
    return write_csv(rows)


def _as_text(cell: str) -> str:
    """A leading apostrophe keeps a spreadsheet from running text as a formula."""
    return f"'{cell}" if cell.startswith(tuple("=+-@＝＋－＠")) else cell  # noqa: RUF001
