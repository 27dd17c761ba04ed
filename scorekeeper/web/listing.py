"""Matches as the lines of a list."""

from collections.abc import Sequence
from dataclasses import dataclass

from flask import url_for

from ..rules.sheet import Sheet
from ..store.matches import MatchRow
from ..words.games import game_words
from ..words.language import _, long_date
from ..words.scores import caveat, headline
from .context import services

PER_PAGE = 20


@dataclass(frozen=True)
class Listed:
    token: str
    url: str
    game: str
    headline: str
    names: str
    about: str
    caveat: str
    finished: bool
    has_scores: bool


def listed(row: MatchRow, sheet: Sheet) -> Listed:
    game, day = game_words(sheet.setup.game).title, sheet.match.played_on
    about = [game, long_date(day) if day else "", "" if sheet.finished else _("unfinished")]
    return Listed(
        row.token,
        url_for("sheet.show", token=row.token),
        game,
        headline(sheet),
        ", ".join(side.name for side in sheet.setup.sides),
        " · ".join(filter(None, about)),
        caveat(sheet),
        sheet.finished,
        bool(sheet.counted),
    )


def listing(rows: Sequence[MatchRow]) -> list[Listed]:
    return [listed(row, services().matches.state(row).sheet) for row in rows]
