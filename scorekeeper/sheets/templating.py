"""A Flask app that can render the templates, for the server and for the command alike."""

from collections.abc import Callable
from functools import cache
from typing import Any

from flask import Flask
from flask_babel import Babel
from jinja2 import pass_context

from ..folders import STATIC, TEMPLATES
from ..games import GAMES
from ..rules import cards, limits
from ..rules.notation import read_cards
from ..words import games, language, problems, scores


@cache
def example_cards(text: str) -> cards.Cards:
    """Cards of any game, to illustrate a page."""
    any_card = cards.Deck(tuple(range(2, cards.ACE + 1)), "".join(cards.SUIT_SIGNS), 2, 4, declarable=2)
    return read_cards(text, any_card)[0]


_FILTERS: list[Callable[..., Any]] = [
    example_cards,
    language.all_of,
    language.card_name,
    language.face,
    language.long_date,
    language.number,
    language.rank_name,
    language.signed,
    language.suit_name,
    problems.problem_text,
]
_GLOBALS: list[Callable[..., Any]] = [
    games.game_words,
    language.language,
    problems.lineup_text,
    scores.headline,
    scores.slot_name,
]


def _at_render_time(function: Callable[..., Any]) -> Callable[..., Any]:
    """Jinja would otherwise work out `1000|number` once, in the first reader's language."""
    return pass_context(lambda _context, value: function(value))


def prepare_templates(app: Flask) -> Flask:
    app.template_folder = str(TEMPLATES)
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    babel = Babel(app, locale_selector=language.language)
    babel.domain_instance = language.CatalogDomain()
    app.jinja_env.policies["ext.i18n.trimmed"] = True
    app.jinja_env.filters.update({function.__name__: _at_render_time(function) for function in _FILTERS})
    app.jinja_env.globals.update({function.__name__: function for function in _GLOBALS})
    app.jinja_env.globals.update(
        GAMES=GAMES, LANGUAGES=language.LANGUAGES, FACES=cards.FACES, Card=cards.Card, limits=limits
    )
    return app


def paper_app() -> Flask:
    return prepare_templates(Flask("scorekeeper", static_folder=STATIC))
