"""Sheets to keep: PDF, a page for printing, CSV and the match file; and blank sheets."""

from io import BytesIO
from urllib.parse import urlencode

from flask import Blueprint, Response, abort, redirect, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue

from ..matchfile import write_match
from ..rules import limits
from ..rules.game import Game
from ..rules.match import Setup
from ..rules.names import tidy_name
from ..rules.people import Lineup
from ..sheets.paper import paper_sheet
from ..sheets.printing import PAPERS, NoPangoError, pango_advice
from ..sheets.spreadsheet import as_csv
from ..words.games import game_words
from .assets import asset
from .context import game_named, match_blueprint, row, services, state
from .locale import usual_paper
from .sharing import shareable

bp = match_blueprint("exports")
blank_bp = Blueprint("blank", __name__, url_prefix="/blank")
blueprints = [bp, blank_bp]

USUAL_PLAYERS = "4"


@bp.get("/export")
def choose() -> str:
    return render_template("export.html", result=shareable(state().sheet), paper=usual_paper())


@bp.get("/match.json")
def match_file() -> Response:
    return _download(write_match(state().match).encode(), "application/json", "json")


@bp.get("/sheet.csv")
def csv() -> Response:
    return _download(as_csv(state().sheet), "text/csv", "csv")


@bp.get("/sheet.<any(pdf, html):kind>")
def sheet(kind: str) -> ResponseReturnValue:
    name = f"{row().game}-{row().played_on}"
    page = paper_sheet(state().sheet, appendix="appendix" in request.args)
    return paper_response(kind, name, "paper/sheet.html", url_for(".choose"), page=page)


@bp.get("/blank.<any(pdf, html):kind>")
def own_blank(kind: str) -> ResponseReturnValue:
    """With this match's names and values."""
    return _blank(kind, state().setup, url_for(".choose"))


@blank_bp.get("/<game>")
def choose_blank(game: str) -> str:
    rules = game_named(game)
    return render_template("blank.html", game=rules, most=max(rules.lineups)[0], paper=usual_paper())


@blank_bp.get("/<game>.<any(pdf, html):kind>")
def blank(game: str, kind: str) -> ResponseReturnValue:
    return _blank(kind, _blank_setup(game_named(game)), url_for(".choose_blank", game=game))


def _blank(kind: str, setup: Setup, back: str) -> ResponseReturnValue:
    return paper_response(
        kind, setup.game.name, "paper/blank.html", back, setup=setup, words=game_words(setup.game)
    )


def _blank_setup(game: Game) -> Setup:
    """`players` is a count, or teams x players where a count leaves a choice."""
    wanted = request.args.get("players", USUAL_PLAYERS)
    lineups = [
        (count, size) for count, size in game.lineups if wanted in (str(count * size), f"{count}x{size}")
    ]
    count, size = lineups[0] if lineups else abort(400)
    names = [tidy_name(name)[: limits.NAME_LENGTH] for name in request.args.getlist("name")] + [""] * count
    return Setup(game, Lineup.of_teams([(name, [""] * size) for name in names[:count]]))


def paper_response(kind: str, name: str, template: str, back: str, **context: object) -> ResponseReturnValue:
    """A PDF, or a page for the browser to print with a way `back`."""
    paper = request.args.get("paper", "").lower()
    context["paper"] = paper if paper in PAPERS else usual_paper()
    if kind == "html" or not services().abilities.pdfs:
        advice = pango_advice() if "no_pango" in request.args else ""
        return render_template(template, assets=asset(""), back=back, pango_advice=advice, **context)
    try:
        pdf = services().printer.pdf(render_template(template, **context))
    except NoPangoError:
        page = url_for(request.endpoint or "", **{**(request.view_args or {}), "kind": "html"})
        return redirect(f"{page}?{urlencode([*request.args.items(multi=True), ('no_pango', 1)])}")
    return send_file(BytesIO(pdf), "application/pdf", download_name=f"{name}.pdf")


def _download(content: bytes, mimetype: str, ending: str) -> Response:
    """File names hold no player's text."""
    disposition = f"attachment; filename={row().game}-{row().played_on}.{ending}"
    return Response(content, mimetype=mimetype, headers={"Content-Disposition": disposition})
