"""Pages outside any one match: home, past matches, and records."""

from flask import Blueprint, Response, abort, jsonify, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ..games import GAMES
from ..rules.records import records
from ..rules.sheet import Sheet
from ..store.matches import MatchRow
from ..words.language import _, language
from .assets import asset
from .context import browser, services, whole_number
from .security import become_host, is_host

bp = Blueprint("home", __name__)
blueprints = [bp]

ON_HOME, PER_PAGE, IN_RECORDS = 5, 20, 250


def visible_matches(most: int, skip: int = 0, *, deleted: bool = False) -> list[tuple[MatchRow, Sheet]]:
    matches = services().matches
    rows = matches.recent(None if is_host() else browser(), most=most, skip=skip, deleted=deleted)
    return [(row, matches.state(row).sheet) for row in rows]


@bp.get("/")
def index() -> str:
    matches = visible_matches(ON_HOME)
    running = next((match for match in matches if not match[1].finished), None)
    others = [match for match in matches if match is not running]
    has_past = bool(matches or visible_matches(1, deleted=True))
    return render_template("home.html", running=running, others=others, has_past=has_past, host=is_host())


@bp.get("/host/<key>")
def host(key: str) -> ResponseReturnValue:
    return redirect(url_for(".index")) if become_host(key) else abort(404)


@bp.get("/matches")
def past() -> str:
    page, deleted = whole_number("page"), "deleted" in request.args
    matches = visible_matches(PER_PAGE + 1, page * PER_PAGE, deleted=deleted)
    return render_template(
        "past.html",
        matches=matches[:PER_PAGE],
        next_page=page + 1 if len(matches) > PER_PAGE else None,
        deleted=deleted,
        has_deleted=bool(visible_matches(1, deleted=True)),
    )


@bp.get("/records")
def record_tables() -> str:
    sheets = [sheet for _row, sheet in visible_matches(IN_RECORDS)]
    tables = []
    for game in GAMES.values():
        own = [sheet for sheet in sheets if sheet.setup.game.name == game.name]
        if players := records(own):
            tables.append((game, players, records(own, by_team=True) if game.has_teams else []))
    return render_template(
        "records.html", tables=tables, cut_at=IN_RECORDS if len(sheets) == IN_RECORDS else None
    )


@bp.get("/manifest.webmanifest")
def manifest() -> Response:
    response = jsonify(
        name="Scorekeeper",
        short_name="Scorekeeper",
        description=_("The score sheet for Pendorcho and Pentarex"),
        lang=language().replace("_", "-"),
        start_url=url_for(".index"),
        display="browser",  # Standalone, iOS has no way back from a PDF and keeps its cookies apart.
        background_color="#f6f0e1",
        theme_color="#17593f",
        icons=[
            {
                "src": asset(f"icon-{size}.png"),
                "sizes": f"{size}x{size}",
                "type": "image/png",
                "purpose": "any maskable",
            }
            for size in (192, 512)
        ],
    )
    response.mimetype = "application/manifest+json"
    return response
