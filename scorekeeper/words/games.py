"""What a game says in its own words: `words.py` in its folder, loaded apart from its scoring."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from typing import Generic, NamedTuple, TypeVar

from ..rules.cards import Card
from ..rules.entries import Entry, Slot
from ..rules.game import Game
from ..rules.melds import Meld
from ..rules.people import Lineup
from ..rules.readings import Line
from .language import _, number

Cause = tuple[str, str]  # a problem's code and cause
G = TypeVar("G", bound=Game)


@dataclass(frozen=True)
class OptionWords:
    question: str
    answers: Mapping[str, str] = field(default_factory=dict)  # by value; none for a number
    summaries: Mapping[str, str] = field(
        default_factory=dict
    )  # the same, standing alone among the house rules


class Fact(NamedTuple):
    """Something to know before a round is dealt."""

    label: str
    text: str = ""
    card: Card | None = None


class Worth(NamedTuple):
    cards: str
    points: str


@dataclass(frozen=True)
class GameWords(ABC, Generic[G]):
    """For one match's rules, in the reader's language."""

    game: G

    title = ""
    emblem = ""  # three cards, in notation

    @property
    @abstractmethod
    def pitch(self) -> str: ...

    @abstractmethod
    def line(self, line: Line) -> str:
        """Any line that this game's scoring makes."""

    @abstractmethod
    def field_label(self, slot_kind: str, name: str) -> str: ...

    @property
    def problems(self) -> Mapping[Cause, str]:
        """Messages marked with `N_`, for the problems that only this game has."""
        return {}

    @property
    def options(self) -> Mapping[str, OptionWords]:
        return {}

    @property
    def direction(self) -> str:
        return _("Lowest total wins") if self.game.lowest_wins else _("Highest total wins")

    @property
    def round_heading(self) -> str:
        return _("Round")

    @property
    def feat(self) -> str:
        """The name of the rare thing that the game celebrates, if any."""
        return ""

    @property
    def card_values(self) -> list[Worth]:
        return []

    def round_name(self, round_number: int) -> str:
        return _("Round %(number)s", number=round_number)

    def caption(self, round_number: int) -> str:
        """What sets a round apart from the others, in a word or two."""
        return ""

    def facts(self, round_number: int) -> list[Fact]:
        return []

    def slot_name(self, slot: Slot, owner: str) -> str:
        return owner

    def entry_text(self, lineup: Lineup, entry: Entry) -> str:
        """An entry that has neither cards nor lines to show for itself."""
        return ""

    def meld_tags(self, meld: Meld) -> list[str]:
        return []

    @property
    def house_rules(self) -> list[str]:
        rules = []
        for name, value in self.game.stated.items():
            words = self.options[name]
            rules.append(words.summaries.get(str(value)) or f"{words.question}: {number(value)}")
        return rules


def game_words(game: Game) -> GameWords[Game]:
    return _words_class(type(game))(game)


@cache
def _words_class(game: type) -> type[GameWords[Game]]:
    found: type[GameWords[Game]] = import_module("..words", game.__module__).Words
    return found
