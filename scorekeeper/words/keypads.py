"""What a game gives its entry screens, from `keypad.py` in its folder. Without one it gets plain forms."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import ClassVar, Generic, NamedTuple, TypeVar

from ..rules.cards import Cards
from ..rules.entries import Entry, Kind, SlotKind
from ..rules.game import Game
from ..rules.melds import Meld
from ..rules.people import Deal
from ..rules.problems import Problem
from .games import game_words
from .language import _
from .problems import problem_text

G = TypeVar("G", bound=Game)


class WayWords(NamedTuple):
    label: str
    prompt: str = ""  # what to tap; for a way that is only a button, what it does
    has_key: bool = False  # a button that sits beside Save, and not among the other ways


class Answer(NamedTuple):
    """One sentence of the reply to "Is this a meld?"."""

    yes: bool
    text: str

    @classmethod
    def no(cls, problems: Sequence[Problem]) -> "Answer":
        return cls(False, " ".join([_("No."), *map(problem_text, problems)]))


class Verdict(NamedTuple):
    answers: Sequence[Answer]
    melds: Sequence[Meld] = ()
    left: Cards = ()
    is_arranged: bool = False  # the melds are the app's own finding


@dataclass(frozen=True)
class Keypad(Generic[G]):
    """For one match's rules, in the reader's language."""

    game: G

    checked_way: ClassVar[type[Entry] | None] = None  # how cards are given to "Is this a meld?"

    def way(self, kind: str, way: type[Entry]) -> WayWords:
        return WayWords(game_words(self.game).field_label(kind, way.fields()[0].name))

    def nothing(self, kind: SlotKind) -> str:
        """The button for an entry with no cards, since zero is said and never left blank. Empty for none."""
        holds_only_cards = all(field.kind in (Kind.CARDS, Kind.MELDS) for field in kind.ways[0].fields())
        return _("No cards") if holds_only_cards else ""

    def example(self, kind: str, field: str) -> str:
        return ""

    @property
    def nobody(self) -> str:
        """The last choice in a field that names a player."""
        return _("Nobody")

    @property
    def feat(self) -> str:
        """What saving an entry with the game's feat will do."""
        return game_words(self.game).feat

    @property
    def keyboard(self) -> str:
        """The keys of a physical keyboard, beyond the ranks."""
        return ""

    @property
    def words(self) -> dict[str, str]:
        """For the game's own script."""
        return {}

    def figures(self, deal: Deal) -> dict[str, object]:
        """What the game's own script needs for its keys and its provisional sums."""
        return {}

    def barred(self, number: int) -> tuple[str, ...]:
        """The modes that a round does not offer."""
        return ()

    @property
    def check_prompt(self) -> str:
        return _("Tap the cards of one meld.")

    def check(self, number: int, entry: Entry) -> Verdict:
        """Answers "Is this a meld?" for an entry of `checked_way`."""
        raise NotImplementedError


def game_keypad(game: Game) -> Keypad[Game]:
    return _keypad_class(type(game))(game)


@cache
def _keypad_class(game: type) -> type[Keypad[Game]]:
    name = game.__module__.rpartition(".")[0] + ".keypad"
    found: type[Keypad[Game]] = import_module(name).Keys if find_spec(name) else Keypad
    return found
