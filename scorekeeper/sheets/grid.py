"""The sheet as rows and columns, for the screen and for paper."""

from dataclasses import dataclass, replace
from typing import Literal

from ..rules.decisions import Adjustment, by_owner
from ..rules.entries import Slot
from ..rules.match import Setup
from ..rules.people import Side
from ..rules.problems import errors
from ..rules.rounds import Round
from ..rules.sheet import Sheet
from ..rules.standings import Standing, standings
from ..words.games import game_words
from ..words.language import _, all_of, number
from ..words.scores import unplaced_text
from .badges import Badge, side_badges
from .remarks import comings_and_goings, sat_out

FEAT, PLAIN, ADJUSTED, SAT_OUT = "*", "•", "±", "†"


@dataclass(frozen=True)
class Column:
    badge: Badge
    players: str  # of a team whose name does not say it
    total: str
    place: str
    leads: bool
    unplaced: str  # why it has no place
    has_left: bool


@dataclass(frozen=True)
class Cell:
    side: int
    at_table: bool
    points: str = ""
    running: str = ""  # in a round that counts
    marks: str = ""
    flag: Literal["", "warning", "error"] = ""
    missing: Slot | None = None  # the first entry that it lacks
    begun: bool = False

    @property
    def has_points(self) -> bool:
        return not self.missing and (self.begun or PLAIN in self.marks)


@dataclass(frozen=True)
class Row:
    round: Round
    caption: str
    state: Literal["counted", "open", "void"]
    before: str  # who came or went
    cells: list[Cell]


@dataclass(frozen=True)
class Grid:
    columns: list[Column]
    rows: list[Row]
    legend: str  # of the marks in use

    @property
    def digits(self) -> int:
        """The length of the longest total, which sets how large they can all be."""
        return min(max(3, *(len(column.total) for column in self.columns)), 9)


def grid(sheet: Sheet) -> Grid:
    """Every round on the sheet, and the one to be played."""
    rounds = list(sheet.rounds)
    if (current := sheet.current) and current.number > len(rounds):
        rounds.append(current)
    rows = [_row(sheet.setup, round_) for round_ in rounds if round_.begun or not round_.after_finish]
    badges, ranks = side_badges(sheet.setup.lineup), {row.side: row for row in standings(sheet)}
    columns = [_column(sheet, side, badges[side.id], ranks[side.id]) for side in sheet.setup.sides]
    meanings = {
        FEAT: game_words(sheet.setup.game).feat,
        PLAIN: _("Plain score, not checked"),
        ADJUSTED: _("Adjustment"),
        SAT_OUT: _("Sat out"),
    }
    used = {mark for row in rows for cell in row.cells for mark in cell.marks}
    return Grid(
        columns, rows, " ".join(f"{mark}\u00a0{text}." for mark, text in meanings.items() if mark in used)
    )


def place_text(standing: Standing) -> str:
    return f"{'=' if standing.tied else ''}{standing.place}" if standing.place else "–"


def _column(sheet: Sheet, side: Side, badge: Badge, standing: Standing) -> Column:
    names = [person.name for person in side.players]
    return Column(
        badge,
        players="" if all(name in side.name for name in names) else all_of(names),
        total=number(standing.total),
        place=place_text(standing),
        leads=standing.place == 1 and bool(sheet.counted),
        unplaced="" if standing.place else unplaced_text(sheet, side.id),
        has_left=sheet.has_left(side.id),
    )


def _row(setup: Setup, round_: Round) -> Row:
    marked: dict[str, set[int | None]] = {
        FEAT: {setup.side_of(slot) for slot in round_.feats},
        PLAIN: set(round_.plain),
        ADJUSTED: {each.side for each in by_owner(round_.entries, Adjustment).values()},
        SAT_OUT: {setup.side_of(slot) for slot in sat_out(setup, round_)},
    }
    cells, points = [], round_.points
    for side in setup.lineup.side_names:
        problems = round_.problems_of(setup, side)
        cells.append(
            Cell(
                side,
                at_table=side in points,
                points=number(points[side]) if side in points and round_.exists else "–",
                running=number(round_.totals[side]) if side in points and round_.counted else "",
                marks="".join(mark for mark, sides in marked.items() if side in sides),
                flag="error" if errors(problems) else "warning" if problems else "",
                missing=next(iter(setup.slots_of(side, round_.missing)), None),
                begun=bool(setup.slots_of(side, round_.readings)),
            )
        )
    if round_.after_finish:  # A zero that nobody entered would read as having gone out.
        cells = [cell if cell.has_points else replace(cell, points="–") for cell in cells]
    return Row(
        round_,
        caption=game_words(setup.game).caption(round_.number) if round_.exists else "",
        state="counted" if round_.counted else "void" if round_.after_finish else "open",
        before=" · ".join(comings_and_goings(setup, round_)),
        cells=cells,
    )
