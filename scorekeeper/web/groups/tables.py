"""An evening's tables as they stand: the latest match at each."""

from dataclasses import dataclass
from datetime import date

from flask import get_template_attribute
from markupsafe import Markup

from ...rules.sheet import Sheet
from ...sheets.ranking import Rank, ranking
from ...store import evenings
from ...store.matches import MatchRow
from ...store.state import State
from ...words.games import game_words
from ...words.language import _, language
from ...words.scores import caveat, headline
from ..context import services


@dataclass(frozen=True)
class Progress:
    """Holds no link, so the wall may show it."""

    number: int
    stage: str
    headline: str
    caveat: str
    ranks: list[Rank]
    finished: bool


@dataclass(frozen=True)
class Seated:
    number: int
    row: MatchRow
    state: State

    @property
    def is_playing(self) -> bool:
        return not self.state.sheet.finished

    @property
    def card(self) -> Markup:
        """Drawn once for each revision and language."""
        key = Progress, self.number, language()
        if not isinstance(found := self.state.shared.get(key), Markup):
            draw = get_template_attribute("groups/parts.html", "table_card")
            found = self.state.shared[key] = Markup(draw(_progress(self.number, self.state.sheet)))
        return found


def seated(group_id: int, evening: date | None) -> list[Seated]:
    matches = services().matches
    ids = evenings.tables(services().database, group_id, evening.isoformat()) if evening else {}
    rows = {number: matches.find(match_id) for number, match_id in ids.items()}
    return [Seated(number, row, matches.state(row)) for number, row in rows.items() if row]


def _progress(number: int, sheet: Sheet) -> Progress:
    words = game_words(sheet.setup.game)
    stage = words.round_name(sheet.current.number if sheet.current else len(sheet.rounds))
    stage = words.title + " · " + (_("Finished") if sheet.finished else stage)
    return Progress(number, stage, headline(sheet), caveat(sheet), ranking(sheet), sheet.finished)
