"""The parts of the sheet that are the same for every phone: drawn once for each revision and language."""

from dataclasses import dataclass

from flask import get_template_attribute, url_for
from markupsafe import Markup

from ..rules import limits
from ..rules.rounds import Round
from ..sheets.chart import chart
from ..sheets.grid import Cell, Row, grid
from ..sheets.ranking import Rank, podium, present, ranking
from ..store.state import State
from ..words.games import game_words
from ..words.language import _, language
from ..words.problems import problem_text
from ..words.scores import caveat, headline, slot_name, still_to_enter
from .check import check_url
from .sharing import Shareable, shareable
from .turns import entry_url

MOST_ALERTS = 2


@dataclass(frozen=True)
class Alert:
    title: str
    text: str
    url: str


@dataclass(frozen=True)
class Board:
    title: str
    headline: str
    caveat: str
    held_back: list[Alert]
    warnings: list[Alert]
    grid: Markup
    legend: str
    has_scores: bool
    ranks: list[Rank]  # once a round counts
    standings: Markup
    current: Round | None
    deal: Markup
    waiting: str
    check: str | None
    is_full: bool
    podium: list[Rank]  # once the match is finished
    result: Shareable | None
    ended: bool


def board(state: State, token: str) -> Board:
    key = Board, token, language()
    if not isinstance(found := state.shared.get(key), Board):
        found = state.shared[key] = _draw(state)
    return found


def _draw(state: State) -> Board:
    sheet, table, words = state.sheet, grid(state.sheet), game_words(state.setup.game)
    current, ranks = sheet.current, ranking(sheet) if sheet.counted else []
    now = present(sheet, current) if current else None
    draw_grid = get_template_attribute("sheet/grid.html", "grid")
    draw_standings = get_template_attribute("sheet/grid.html", "standings_panel")
    draw_deal = get_template_attribute("parts/standings.html", "deal")
    return Board(
        title=words.title,
        headline=headline(sheet),
        caveat=caveat(sheet),
        held_back=_held_back(state),
        warnings=_warnings(state),
        grid=draw_grid(table, [(row, _links(state, row)) for row in table.rows], words.round_heading),
        legend=table.legend,
        has_scores=bool(sheet.played),
        ranks=ranks,
        standings=draw_standings(ranks, chart(sheet)) if ranks else Markup(),
        current=current,
        deal=draw_deal(now) if now else Markup(),
        waiting=now.waiting if now else "",
        check=None if sheet.finished else check_url(state.setup.game),
        is_full=not current and not sheet.finished and len(sheet.rounds) >= limits.ROUNDS,
        podium=podium(ranks) if sheet.finished else [],
        result=shareable(sheet) if sheet.finished else None,
        ended=sheet.match.ended,
    )


def _links(state: State, row: Row) -> list[tuple[Cell, str]]:
    """An empty cell leads to its entry, and any other to its explanation."""
    explanation = _explanation_url(state, row.round)
    return [
        (cell, entry_url(state, row.round, cell.missing))
        if cell.missing and not cell.begun
        else (cell, f"{explanation}#side-{cell.side}")
        for cell in row.cells
    ]


def _held_back(state: State) -> list[Alert]:
    sheet = state.sheet
    setup, gaps = sheet.setup, {round_.number for round_ in sheet.left_out}
    rounds = [each for each in sheet.rounds if not each.after_finish and (each.errors or each.number in gaps)]
    alerts = []
    for round_ in rounds[:MOST_ALERTS]:
        reasons = []
        for problem in round_.errors[:MOST_ALERTS]:
            where = [slot_name(setup, slot) for slot in problem.slots if "name" not in problem.params]
            reasons.append(": ".join(filter(None, [", ".join(where), problem_text(problem)])))
        title = _("%(round)s does not count yet.", round=game_words(setup.game).round_name(round_.number))
        text = " ".join(reasons) or still_to_enter(setup, round_) + "."
        alerts.append(Alert(title, text, _explanation_url(state, round_)))
    return alerts


def _warnings(state: State) -> list[Alert]:
    """Of the latest round only: older ones have been seen, and stay flagged in their cells."""
    sheet = state.sheet
    if not sheet.played:
        return []
    latest, alerts = sheet.played[-1], []
    for problem in latest.problems:
        if not problem.is_error:
            where = [slot_name(sheet.setup, slot) for slot in problem.slots]
            title = ", ".join([game_words(sheet.setup.game).round_name(latest.number), *where])
            alerts.append(Alert(f"{title}.", problem_text(problem), _explanation_url(state, latest)))
    return alerts


def _explanation_url(state: State, round_: Round) -> str:
    return url_for("sheet.explain", round_id=state.id_of(round_.number))
