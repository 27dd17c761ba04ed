"""Large live standings. Nothing here changes the match or leads to its scoring link."""

from flask import Blueprint, abort, render_template

from . import live
from .context import services

bp = Blueprint("watch", __name__)
blueprints = [bp]


@bp.get("/w/<watch_token>")
def show(watch_token: str) -> str:
    matches = services().matches
    row = matches.by_watch_token(watch_token) or abort(404)
    live.tag_page(row)
    rematch = matches.rematch_of(row)
    sheet = None if row.deleted else matches.state(row).sheet
    return render_template("watch.html", sheet=sheet, rematch_token=rematch and rematch.watch_token)
