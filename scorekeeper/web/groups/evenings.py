"""Lists and ends a group's evenings, and prepares their tables and rankings for its page and the wall."""

from dataclasses import dataclass
from datetime import date
from functools import partial

from flask import get_template_attribute, redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from ...editing.state import State
from ...rules.sheet import Sheet
from ...sheets.ranking import Rank, ranking
from ...sheets.standings import Standings, standings
from ...store.group import draws, evenings, players, tables
from ...store.group.evenings import Evening
from ...store.group.groups import GroupRow
from ...store.group.members import Member, Roster
from ...store.group.results import Selection, load_results
from ...store.match.matches import MatchRow
from ...words.games import game_words
from ...words.language import _, language, long_date
from ...words.scores import caveat, headline
from ..core import clock
from ..core.context import services
from ..core.listing import one_page
from . import bp
from .context import by_name, group


@dataclass(frozen=True)
class Progress:
    """Holds what a table's card shows. It has no link to the match, so the wall may show it."""

    number: int
    game: str
    stage: str
    headline: str
    caveat: str
    ranks: list[Rank]  # Whoever has left is not here, since they may sit at another table now.
    finished: bool
    rounds: int  # This many are played.
    last_round: int | None  # It is None in a game that is a race to a target.


@dataclass(frozen=True)
class EveningTable:
    number: int
    row: MatchRow
    state: State

    @property
    def is_playing(self) -> bool:
        return not self.state.sheet.finished

    @property
    def card(self) -> Markup:
        """Returns the table's card as HTML, which is rendered once for each revision and language."""
        key = Progress, self.number, language()
        if not isinstance(found := self.state.shared.get(key), Markup):
            draw = get_template_attribute("groups/parts.html", "table_card")
            found = self.state.shared[key] = Markup(draw(_progress(self.number, self.state.sheet)))
        return found


def evening_tables(group_id: int, evening: date) -> list[EveningTable]:
    matches = services().matches
    ids = tables.matches_at(services().database, group_id, evening)
    found = matches.find_all(ids.values())
    rows = {number: found.get(match_id) for number, match_id in ids.items()}
    return [EveningTable(number, row, matches.state(row)) for number, row in rows.items() if row]


def _progress(number: int, sheet: Sheet) -> Progress:
    words = game_words(sheet.setup.game)
    stage = words.round_name(sheet.current.number if sheet.current else len(sheet.rounds))
    game = sheet.setup.game
    stage += f"/{game.last_round}" if game.last_round else ""
    stage = _("Finished") if sheet.finished else stage
    texts = words.title, stage, headline(sheet), caveat(sheet)
    at_table = [rank for rank in ranking(sheet) if not sheet.has_left(rank.standing.side)]
    return Progress(number, *texts, at_table, sheet.finished, len(sheet.counted), game.last_round)


def people_at(members: Roster, shown: list[EveningTable]) -> set[Member]:
    linked = (players.members_in(members.database, table.row.id).values() for table in shown)
    return {member for ids in linked for member in map(members.person, ids) if member}


def sitting_out(group_id: int, day: date, shown: list[EveningTable]) -> list[Member]:
    """Lists those whom the latest draw gave no seat, and who have not joined a table since."""
    members = Roster(services().database, group_id)
    waiting = set(filter(None, map(members.person, draws.sat_out_on(members, day))))
    return by_name(waiting and waiting - people_at(members, shown))


@dataclass(frozen=True)
class PastEvening:
    """One line of the list of evenings. It leads to that evening's ranking."""

    title: str
    url: str
    games: list[Standings]
    is_over: bool  # Only then does it have winners.


@bp.get("/g/<group_token>/evenings")
def list_evenings() -> str:
    found, older = one_page(partial(evenings.listed, services().database, group().id, clock.zone()))
    return render_template("groups/evenings.html", evenings=list(map(past_evening, found)), older=older)


@bp.post("/g/<group_token>/evenings/<day>/<any(end, reopen):action>")
def end_evening(day: str, action: str) -> ResponseReturnValue:
    """Ends an evening or takes that back. The address names the evening, so an old page ends no other."""
    evenings.set_ended(services().database, group().id, day, ended=action == "end")
    return redirect(url_for(".overview"), 303)


def past_evening(evening: Evening) -> PastEvening:
    day, url = evening.day, url_for("groups.show_standings", evening=evening.day)
    return PastEvening(long_date(day), url, evening_standings(group(), day), evening.is_over)


def evening_standings(club: GroupRow, day: date) -> list[Standings]:
    found = load_results(services().matches, Selection.of_day(day, club.id))
    return standings(found.finished, club.ranking_rules(is_evening=True))


def season_standings(club: GroupRow, year: int) -> list[Standings]:
    found = load_results(services().matches, Selection.of_year(year, club.id))
    return standings(found.finished, club.ranking_rules(is_season=True))
