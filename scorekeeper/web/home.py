"""Pages outside any one match or group: home and past matches."""

from dataclasses import dataclass

from flask import Blueprint, Response, abort, jsonify, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ..rules.sheet import Sheet
from ..store import groups
from ..store.matches import MatchRow
from ..words.language import _, language
from .assets import asset
from .context import browser, services, whole_number
from .listing import PER_PAGE, Listed, listing
from .security import become_host, is_host

bp = Blueprint("home", __name__)
blueprints = [bp]

ON_HOME = 5


@dataclass(frozen=True)
class Home:
    running: Listed | None
    others: list[Listed]
    groups: list[groups.GroupRow]
    has_past: bool
    sees_all: bool


@dataclass(frozen=True)
class Past:
    matches: list[Listed]
    deleted: bool
    older: str | None
    has_deleted: bool


def viewer() -> str | None:
    """The browser whose matches and groups are listed. The host has None, and sees them all."""
    return None if is_host() else browser()


def visible_matches(most: int) -> list[tuple[MatchRow, Sheet]]:
    return [(row, services().matches.state(row).sheet) for row in _recent(most)]


@bp.get("/")
def index() -> str:
    matches = listing(_recent(ON_HOME))
    running = next((match for match in matches if not match.finished), None)
    page = Home(
        running,
        [match for match in matches if match is not running],
        groups.visited(services().database, viewer()),
        has_past=bool(matches or _recent(1, deleted=True)),
        sees_all=is_host() and services().abilities.network,
    )
    return render_template("home.html", page=page)


@bp.get("/host/<key>")
def host(key: str) -> ResponseReturnValue:
    return redirect(url_for(".index")) if become_host(key) else abort(404)


@bp.get("/matches")
def past() -> str:
    number, deleted = whole_number("page"), "deleted" in request.args
    rows = _recent(PER_PAGE + 1, number * PER_PAGE, deleted=deleted)
    page = Past(
        listing(rows[:PER_PAGE]),
        deleted,
        url_for(".past", page=number + 1, deleted=1 if deleted else None) if rows[PER_PAGE:] else None,
        has_deleted=not deleted and bool(_recent(1, deleted=True)),
    )
    return render_template("past.html", page=page)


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


def _recent(most: int, skip: int = 0, *, deleted: bool = False) -> list[MatchRow]:
    return services().matches.recent(viewer(), most=most, skip=skip, deleted=deleted)
