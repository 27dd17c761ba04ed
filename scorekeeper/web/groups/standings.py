"""Standings over a group's matches, and over a browser's matches outside any group."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from flask import Blueprint, Response, g, render_template, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from ...rules import limits
from ...rules.problems import InputError, Problem
from ...sheets.season import own_standings, standings
from ...sheets.season_files import as_csv
from ...store import groups
from ...store.results import Selection, season, stamp
from ...words.language import _
from ..context import services
from ..exports import paper_response
from ..home import viewer
from ..starting import form_page
from .context import group, group_blueprint
from .drawn import drawn
from .periods import Period, asked_period, dated_title, night, usual_periods

bp = group_blueprint("standings")
own_bp = Blueprint("records", __name__)
blueprints = [bp, own_bp]

DUELS_ON_PAPER = 30  # players; with more, head-to-head would bury the ranking


@dataclass(frozen=True)
class Tab:
    title: str
    url: str
    chosen: bool


@dataclass(frozen=True)
class StandingsPage:
    tabs: list[Tab]
    dates: str  # the chosen period, if it is none of the tabs
    player: str | None
    everyone: str
    tables: Markup
    groups: list[groups.GroupRow]  # whose matches are counted on pages of their own


@bp.get("/standings")
@own_bp.get("/records")
def show() -> ResponseReturnValue:
    player, period = request.args.get("player"), None
    problems: Sequence[Problem] = ()
    try:
        period = asked_period()
    except InputError as error:
        problems = error.problems
    tabs = [
        Tab(each.title, _url("show", each, player=player), each == period)
        for each in usual_periods().values()
    ]
    page = StandingsPage(
        tabs,
        period.title if period and "when" not in period.query else "",
        player,
        _url("show", period),
        _tables(period, player) if period else Markup(),
        [] if "group" in g else groups.visited(services().database, viewer()),
    )
    return form_page("groups/standings.html", problems, page=page)


@bp.get("/standings.csv")
@own_bp.get("/records.csv")
def csv() -> Response:
    finished = season(services().matches, _selection(asked_period())).finished
    headers = {"Content-Disposition": f"attachment; filename=standings-{night()}.csv"}
    content = as_csv(standings(finished, duels_up_to=limits.GROUP_PEOPLE))
    return Response(content, mimetype="text/csv", headers=headers)


@bp.get("/standings.<any(pdf, html):kind>")
@own_bp.get("/records.<any(pdf, html):kind>")
def paper(kind: str) -> ResponseReturnValue:
    period = asked_period()
    found = season(services().matches, _selection(period))
    return paper_response(
        kind,
        f"standings-{night()}",
        "groups/paper_standings.html",
        _url("show", period),
        title=group().name if "group" in g else _("Standings"),
        period=dated_title(period),
        games=standings(found.finished, duels_up_to=DUELS_ON_PAPER),
        unfinished=found.unfinished,
    )


def _selection(period: Period) -> Selection:
    if "group" in g:
        return replace(period.selection, group=group().id)
    return replace(period.selection, browser=viewer())


def _url(view: str, period: Period | None, **more: str | None) -> str:
    return url_for(f".{view}", **(period.query if period else {}), **more)  # type: ignore[arg-type]


def _tables(period: Period, player: str | None) -> Markup:
    here, selection = _url("show", period), _selection(period)

    def draw() -> str:
        found = season(services().matches, selection)
        return render_template(
            "groups/standings_tables.html",
            games=own_standings(found.finished, player) if player else standings(found.finished),
            unfinished=0 if player else found.unfinished,
            player_url=None if player else f"{here}&player=",
            paper_url=_url("paper", period, kind="pdf"),
            csv_url=_url("csv", period),
        )

    return drawn((here, player, selection), stamp(services().database, selection), draw)
