"""A match's standings, podium and present round, ready to show."""

from dataclasses import dataclass

from ..rules.rounds import Round
from ..rules.sheet import Sheet
from ..rules.standings import Standing, standings
from ..words.games import Fact, game_words
from ..words.language import _, ngettext, number
from ..words.scores import still_to_enter, unplaced_text
from .badges import Badge, person_badges, side_badges
from .grid import place_text

PODIUM = 3


@dataclass(frozen=True)
class Rank:
    standing: Standing
    badge: Badge
    place: str
    total: str
    leads: bool
    margin: str  # to the leader, or the leader's own
    detail: str
    move: str  # in words, for a screen reader
    goal: int | None


@dataclass(frozen=True)
class Present:
    """The round to play."""

    heading: str
    number: int
    last: int | None
    facts: list[Fact]
    dealer: Badge
    waiting: str  # once it has begun


def ranking(sheet: Sheet) -> list[Rank]:
    rows, badges = standings(sheet), side_badges(sheet.setup.lineup)
    lead = rows[1].behind if len(rows) > 1 else 0
    ranks = []
    for row in rows:
        leads = row.place == 1 and bool(sheet.counted)
        behind = _("%(gap)s behind", gap=number(row.behind)) if row.behind else ""
        details = [behind if row.place else unplaced_text(sheet, row.side)]
        if row.needs and not sheet.finished:
            details.append(_("%(points)s to go", points=number(row.needs)))
        margin = _("by %(gap)s", gap=number(lead)) if leads and lead else details[0]
        detail = " · ".join(filter(None, details))
        shown = (
            badges[row.side],
            place_text(row),
            number(row.total),
            leads,
            margin,
            detail,
            _move(row.moved),
        )
        ranks.append(Rank(row, *shown, sheet.setup.game.goal))
    return ranks


def podium(ranks: list[Rank]) -> list[Rank]:
    return [rank for rank in ranks if rank.standing.place][:PODIUM]


def present(sheet: Sheet, round_: Round) -> Present:
    game, words = sheet.setup.game, game_words(sheet.setup.game)
    facts = words.facts(round_.number)
    # With nothing left to need, either an earlier round holds the finish up or a tie plays on.
    if needs := standings(sheet)[0].needs:
        facts.append(Fact(_("Leader needs") if sheet.counted else _("Target"), number(needs)))
    return Present(
        words.round_heading,
        round_.number,
        game.last_round,
        facts,
        person_badges(sheet.setup.lineup)[round_.deal.dealer],
        still_to_enter(sheet.setup, round_) if round_.begun else "",
    )


def _move(places: int) -> str:
    if places < 0:
        return ngettext("down %(num)d place", "down %(num)d places", -places)
    return ngettext("up %(num)d place", "up %(num)d places", places) if places else ""
