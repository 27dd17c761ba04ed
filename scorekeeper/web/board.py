"""The parts of the sheet that are the same for every phone: drawn once for each revision and language."""

from dataclasses import dataclass

from flask import get_template_attribute, url_for
from markupsafe import Markup

from ..sheets.chart import chart
from ..sheets.grid import Cell, Row, grid
from ..sheets.ranking import ranking
from ..store.state import State
from ..words.games import game_words
from ..words.language import language
from .turns import entry_url


@dataclass(frozen=True)
class Board:
    grid: Markup
    legend: str
    standings: Markup


def board(state: State, token: str) -> Board:
    key = Board, token, language()
    if not isinstance(found := state.shared.get(key), Board):
        found = state.shared[key] = _draw(state)
    return found


def _draw(state: State) -> Board:
    sheet, table = state.sheet, grid(state.sheet)
    rows = [(row, _links(state, row)) for row in table.rows]
    draw_grid = get_template_attribute("sheet/grid.html", "grid")
    draw_standings = get_template_attribute("sheet/grid.html", "standings_panel")
    return Board(
        draw_grid(table, rows, game_words(sheet.setup.game).round_heading),
        table.legend,
        draw_standings(ranking(sheet), chart(sheet)) if sheet.counted else Markup(),
    )


def _links(state: State, row: Row) -> list[tuple[Cell, str]]:
    """An empty cell leads to its entry, and any other to its explanation."""
    explanation = url_for("sheet.explain", round_id=state.id_of(row.round.number))
    return [
        (cell, entry_url(state, row.round, cell.missing))
        if cell.missing and not cell.begun
        else (cell, f"{explanation}#side-{cell.side}")
        for cell in row.cells
    ]
