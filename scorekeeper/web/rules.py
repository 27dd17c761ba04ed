"""The rules page: the printed rules, or one match's own."""

from flask import Blueprint, render_template, request, url_for

from ..rules.cards import SUIT_SIGNS
from ..rules.game import Game
from ..words.games import game_words
from .context import game_named, match_blueprint, state

bp = Blueprint("rules", __name__)
match_bp = match_blueprint("match_rules")
blueprints = [bp, match_bp]


@bp.get("/rules/<game>")
def printed(game: str) -> str:
    return _page(game_named(game), _way_back(), in_match=False)


@match_bp.get("/rules")
def show() -> str:
    return _page(state().setup.game, _way_back() or url_for("sheet.show"), in_match=True)


def _way_back() -> str | None:
    """Only a path into a match: the link must not lead off this site."""
    back = request.args.get("back", "")
    return back if back.startswith(f"{request.script_root}/m/") else None


def _page(game: Game, back: str | None, *, in_match: bool) -> str:
    suits = ", ".join(f"{suit} {SUIT_SIGNS[suit]}" for suit in game.deck.suits)
    return render_template(
        "rules.html", game=game, words=game_words(game), suits=suits, back=back, in_match=in_match
    )
