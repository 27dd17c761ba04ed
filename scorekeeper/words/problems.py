"""Why something was refused, or is worth a second look. A game words its own problems."""

from collections.abc import Mapping
from typing import Any

from ..games import GAMES
from ..rules.cards import Card
from ..rules.problems import Problem
from . import groups, table
from .files import UNREADABLE
from .games import Cause, game_words
from .language import _, all_of, card_text, cards_text, gettext, number, one_of
from .messages import MESSAGES

_LONGEST_QUOTE = 50


def problem_text(problem: Problem) -> str:
    message = wording()[problem.code, problem.cause]
    params = {name: _spoken(name, value) for name, value in problem.params.items()}
    text = gettext(message, cards=cards_text(problem.cards), **params)
    return f"{where}: {text}" if (where := problem.params.get("where")) else text


def wording() -> Mapping[Cause, str]:
    """Every problem's message, untranslated."""
    found = {("unreadable_file", cause): message for cause, message in UNREADABLE.items()}
    found |= MESSAGES | table.MESSAGES | groups.MESSAGES
    for game in GAMES.values():
        found |= game_words(game).problems
    return found


def lineup_text(teams: int, players: int) -> str:
    return _("%(teams)s teams of %(players)s", teams=teams, players=players)


def _spoken(name: str, value: Any) -> str:
    match name:
        case "named":
            return all_of(map(card_text, value))
        case "melds":
            return all_of(map(cards_text, value))
        case "names":
            return all_of(value)
        case "choices":
            return one_of(value)
        case "lineups":
            return one_of(lineup_text(*lineup) for lineup in value)
        case "reason":
            return str(value)
    if isinstance(value, Card):
        return card_text(value)
    return number(value) if isinstance(value, int) else str(value)[:_LONGEST_QUOTE]
