"""Every table and the evening's ranking, for a TV. Nothing here changes anything or leads to another link."""

from dataclasses import dataclass
from datetime import date, timedelta

from flask import Blueprint, Response, abort, render_template
from markupsafe import Markup

from ...sheets.season import standings
from ...store import evenings, groups
from ...store.results import Selection, season
from ...words.language import long_date
from .. import clock
from ..context import services
from .context import live_page
from .drawn import drawn
from .tables import seated

bp = Blueprint("wall", __name__)
blueprints = [bp]

PLACES = 24  # that fit on a screen, shared among the games
COLUMNS = ((1, 1), (4, 2), (9, 3), (12, 4), (30, 5))  # up to so many tables, so many across
MOST_COLUMNS = 7


@dataclass(frozen=True)
class Wall:
    name: str
    date: str
    cards: list[Markup]
    columns: int
    ranking: Markup


@bp.get("/wall/<wall_token>")
def show(wall_token: str) -> Response:
    database = services().database
    group = groups.by_wall_token(database, wall_token) or abort(404)
    day = evenings.latest(database, group.id, clock.today() + timedelta(days=1))  # A TV's clock may be off.
    return live_page(
        f"{group.version}-{day}", lambda: render_template("groups/wall.html", wall=_wall(group, day))
    )


def _wall(group: groups.GroupRow, day: date | None) -> Wall:
    cards = [table.card for table in seated(group.id, day)]
    return Wall(
        group.name,
        long_date(day) if day else "",
        cards,
        next((columns for most, columns in COLUMNS if len(cards) <= most), MOST_COLUMNS),
        _ranking(group, day) if day else Markup(),
    )


def _ranking(group: groups.GroupRow, day: date) -> Markup:
    """Nearly every poll brings a new score, but few bring a new result."""
    finished = season(services().matches, Selection(group.id, evening=str(day))).finished

    def draw() -> str:
        games = standings(finished)
        return render_template("groups/wall_ranking.html", games=games, most=PLACES // max(len(games), 1))

    return drawn((Wall, group.id), finished, draw)
