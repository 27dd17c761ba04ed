"""Sheets to keep: PDF, a page for printing, CSV and the match file; and blank sheets."""

from io import BytesIO
from urllib.parse import urlencode

from flask import Blueprint, Response, abort, redirect, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue

from ..matchfile import write_match
from ..rules import limits
from ..rules.game import Game
from ..rules.match import Setup, Side, tidy_name
from ..sheets import reports
from ..sheets.printing import PAPERS, NoPangoError
from .assets import asset
from .context import game_named, match_blueprint, row, services, state
from .locale import usual_paper
from .setup_forms import largest_lineup

bp = match_blueprint("exports")
blank_bp = Blueprint("blank", __name__, url_prefix="/blank")
blueprints = [bp, blank_bp]

USUAL_PLAYERS = "4"


@bp.get("/export")
def choose() -> str:
    return render_template("export.html", message=reports.as_message(state().sheet), paper=usual_paper())


@bp.get("/match.json")
def match_file() -> Response:
    return _download(write_match(state().sheet.match).encode(), "application/json", "json")


@bp.get("/sheet.csv")
def csv() -> Response:
    return _download(reports.as_csv(state().sheet), "text/csv", "csv")


@bp.get("/sheet.<any(pdf, html):kind>")
def sheet(kind: str) -> ResponseReturnValue:
    name = f"{row().game}-{row().played_on}"
    return _paper(kind, name, "paper/sheet.html", sheet=state().sheet, appendix="appendix" in request.args)


@blank_bp.get("/<game>")
def choose_blank(game: str) -> str:
    rules = game_named(game)
    return render_template("blank.html", game=rules, most=largest_lineup(rules)[0], paper=usual_paper())


@blank_bp.get("/<game>.<any(pdf, html):kind>")
def blank(game: str, kind: str) -> ResponseReturnValue:
    return _paper(kind, game, "paper/blank.html", setup=_blank_setup(game_named(game)))


def _blank_setup(game: Game) -> Setup:
    """`players` is a count, or teams x players where a count leaves a choice."""
    wanted = request.args.get("players", USUAL_PLAYERS)
    lineups = [
        (count, size) for count, size in game.lineups if wanted in (str(count * size), f"{count}x{size}")
    ]
    count, size = lineups[0] if lineups else abort(400)
    names = [tidy_name(name)[: limits.NAME_LENGTH] for name in request.args.getlist("name")] + [""] * count
    return Setup(game, tuple(Side(name, ("",) * size) for name in names[:count]), game.defaults)


def _paper(kind: str, name: str, template: str, **context: object) -> ResponseReturnValue:
    paper = request.args.get("paper", "").lower()
    context["paper"] = paper if paper in PAPERS else usual_paper()
    if kind == "html" or not services().abilities.pdfs:
        return render_template(template, assets=asset(""), no_pango="no_pango" in request.args, **context)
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
