"""Large live standings. Nothing here changes the match or leads to its scoring link."""

from dataclasses import dataclass

from flask import Blueprint, abort, render_template, url_for

from ..rules.sheet import Sheet
from ..sheets.chart import Chart, chart
from ..sheets.ranking import Present, Rank, podium, present, ranking
from ..sheets.remarks import small_print
from ..words.games import game_words
from ..words.scores import headline
from . import live
from .context import services

bp = Blueprint("watch", __name__)
blueprints = [bp]


@dataclass(frozen=True)
class Screen:
    title: str
    headline: str
    small_print: str
    ranks: list[Rank]
    podium: list[Rank]
    present: Present | None
    chart: Chart | None


@bp.get("/w/<watch_token>")
def show(watch_token: str) -> str:
    matches = services().matches
    row = matches.by_watch_token(watch_token) or abort(404)
    live.tag_page(row)
    rematch = matches.rematch_of(row)
    return render_template(
        "watch.html",
        screen=None if row.deleted else _screen(matches.state(row).sheet),
        rematch=rematch and url_for(".show", watch_token=rematch.watch_token),
    )


def _screen(sheet: Sheet) -> Screen:
    ranks, current = ranking(sheet), sheet.current
    return Screen(
        game_words(sheet.setup.game).title,
        headline(sheet),
        small_print(sheet),
        ranks,
        podium(ranks) if sheet.finished else [],
        present(sheet, current) if current else None,
        chart(sheet),
    )
