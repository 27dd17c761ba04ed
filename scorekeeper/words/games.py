"""Each game's own words: its name, its rounds and its options."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache

from ..rules.game import Game
from ..rules.match import Setup
from .language import _, language, number, pgettext


@dataclass(frozen=True)
class OptionWords:
    question: str
    answers: Mapping[str, str]  # by value; none for a number
    summaries: Mapping[str, str]  # the same, standing alone among the house rules


@dataclass(frozen=True)
class GameWords:
    title: str
    pitch: str
    direction: str
    round_heading: str
    round_name: Callable[[int], str]
    options: Mapping[str, OptionWords]
    feat: str = ""


def _pendorcho() -> GameWords:
    return GameWords(
        title="Pendorcho",
        pitch=_("4 or 6 players in teams. First to the target wins."),
        direction=_("Highest total wins"),
        round_heading=pgettext("a round of Pendorcho", "Hand"),
        round_name=lambda n: _("Hand %(number)s", number=n),
        options={
            "target": OptionWords(_("Points to win"), {}, {}),
            "pendorchos": OptionWords(
                _("How many pendorchos?"),
                {"per_team": _("One for each team"), "shared": _("One, shared by all")},
                {"per_team": _("One pendorcho for each team"), "shared": _("One shared pendorcho")},
            ),
        },
    )


def _pentarex() -> GameWords:
    return GameWords(
        title="Pentarex",
        pitch=_("2 to 7 players, ten rounds. Lowest total wins."),
        direction=_("Lowest total wins"),
        round_heading=_("Round"),
        round_name=lambda n: _("Round %(number)s", number=n),
        options={
            "runs": OptionWords(
                _("Must a run be all one suit?"),
                {"any_suit": _("No, any suits"), "one_suit": _("Yes, one suit")},
                {"any_suit": _("Runs in any suits"), "one_suit": _("Runs in one suit")},
            ),
            "five_kings": OptionWords(
                _("What do five kings bring to zero?"),
                {"total": _("The whole total"), "round": _("Only that round")},
                {"total": _("Five kings wipe the total"), "round": _("Five kings zero the round only")},
            ),
            "decks": OptionWords(
                _("How many decks?"),
                {"2": _("Two decks"), "1": _("One (up to 3 players)")},
                {"2": _("Two decks"), "1": _("One deck")},
            ),
        },
        feat=_("Five kings"),
    )


_WORDS = {"pendorcho": _pendorcho, "pentarex": _pentarex}


def game_words(game: Game) -> GameWords:
    return _words_in(language(), game.name)


@cache
def _words_in(language: str, game: str) -> GameWords:
    return _WORDS[game]()


def house_rules(setup: Setup) -> list[str]:
    rules = []
    for name, words in game_words(setup.game).options.items():
        value = setup.options[name]
        rules.append(words.summaries[str(value)] if words.summaries else f"{words.question}: {number(value)}")
    return rules
