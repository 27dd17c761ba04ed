"""The grid of plain scores, as its template is handed it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ...rules.problems import Problem
from ...sheets.badges import Badge, side_badges
from ...store.score_edits import Box, Held, held_in
from ...store.seating_edits import next_deal
from ...store.state import State
from ...words.games import game_words
from ...words.language import _, number
from .choices import Choices, round_choices
from .typed_scores import field_name

SPARE_ROWS = 10  # in a game without a last round


@dataclass(frozen=True)
class Cell:
    name: str
    label: str
    text: str
    saved: str  # the plain score
    entered: str  # what its entries make, which shows while it is empty
    at_fault: bool


@dataclass(frozen=True)
class Row:
    number: int
    cells: list[Cell | None]  # None for someone who is not at the table


@dataclass(frozen=True)
class ScoresPage:
    round_heading: str
    columns: list[Badge]
    rows: list[Row]
    first: str  # the name of the cell to begin in
    has_entries: bool
    can_grow: bool
    paste_from: Choices


def scores_page(
    state: State, texts: Mapping[Box, str], problems: Sequence[Problem], rows: int, opens_at: Box
) -> ScoresPage:
    """At least `rows` long. If `opens_at` is no box, it opens on the first that lacks a score."""
    sheet, faults = state.sheet, [problem.part for problem in problems]
    most = sheet.setup.game.most_rounds
    spare = 0 if sheet.finished else sheet.setup.game.last_round or SPARE_ROWS
    typed_in = [state.number_of(box.round_id) or 0 for box in texts]
    numbers = range(1, min(max(len(sheet.played) + spare, rows, *typed_in), most) + 1)
    grid = [_row(state, round_number, texts, faults) for round_number in numbers]

    upcoming = sheet.current.number if sheet.current else next_deal(sheet)
    start = min(
        state.number_of(opens_at.round_id) or min(filter(None, typed_in), default=upcoming), len(grid)
    )
    cells = [cell for row in grid for cell in row.cells if cell]
    at_start = [cell for cell in grid[start - 1].cells if cell]
    likeliest = [cell for cell in cells if cell.at_fault or cell.name == field_name(opens_at)]
    likeliest += [cell for cell in at_start if not cell.saved and not cell.entered]
    return ScoresPage(
        round_heading=game_words(sheet.setup.game).round_heading,
        columns=list(side_badges(sheet.setup.lineup).values()),
        rows=grid,
        first=next((cell.name for cell in (*likeliest, *at_start)), ""),
        has_entries=any(cell.entered for cell in cells),
        can_grow=len(grid) < most and not sheet.finished,
        paste_from=round_choices(state, _("The first row is"), numbers, str(state.id_of(start))),
    )


def _row(state: State, round_number: int, texts: Mapping[Box, str], faults: Sequence[str]) -> Row:
    held, round_id = held_in(state.sheet, round_number), state.id_of(round_number)
    round_name = game_words(state.setup.game).round_name(round_number)

    def cell(box: Box, holds: Held, name: str) -> Cell:
        saved = "" if holds.plain is None else str(holds.plain)
        label, entered = f"{name}, {round_name}", ""
        if holds.checked is not None:
            entered = number(holds.checked)
            label += ", " + _("checked: %(points)s", points=entered)
        elif holds.has_entries:
            entered = "…"
            label += ", " + _("partly entered")
        return Cell(field_name(box), label, texts.get(box, saved), saved, entered, field_name(box) in faults)

    sides = state.setup.lineup.side_names.items()
    cells = [cell(Box(round_id, side), held[side], name) if side in held else None for side, name in sides]
    return Row(round_number, cells)
