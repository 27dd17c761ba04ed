"""What the keypads are told once: the deck, the ways of entering, and their words."""

import json
from dataclasses import dataclass

from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup

from ...rules.cards import FACES, JOKER
from ...rules.decisions import SCORE
from ...rules.entries import Entry
from ...rules.game import Game
from ...words.keypads import WayWords, game_keypad
from ...words.language import _, face, number, rank_name, suit_name
from .. import assets
from .forms import field_label


@dataclass(frozen=True)
class DeckFacts:
    ranks: list[str]  # as notation, in the order of the keys
    suits: list[str]
    faces: dict[str, str]
    names: dict[str, str]  # of ranks and suits

    @classmethod
    def of(cls, game: Game) -> "DeckFacts":
        ranks, suits = list(game.card_values(1)), list(game.deck.suits)
        faces = {FACES[rank]: FACES[rank] if rank == JOKER else face(rank) for rank in ranks}
        names = {FACES[rank]: rank_name(rank) for rank in ranks} | {suit: suit_name(suit) for suit in suits}
        return cls(list(faces), suits, faces, names)


@dataclass(frozen=True)
class FieldFacts:
    name: str
    kind: str
    label: str


@dataclass(frozen=True)
class Way:
    kind: str
    mode: str
    label: str
    prompt: str
    fields: list[FieldFacts]
    is_button: bool
    has_key: bool

    @classmethod
    def of(cls, game: Game, kind: str, way: type[Entry]) -> "Way":
        if kind == SCORE.name:
            words = WayWords(_("Plain score"), _("Type the whole score, as on paper."))
        else:
            words = game_keypad(game).way(kind, way)
        fields = [
            FieldFacts(name, of.name.lower(), field_label(game, kind, name)) for name, of, _ in way.fields()
        ]
        return cls(kind, way.mode, words.label, words.prompt, fields, way.is_button(), words.has_key)


def own_asset(game: Game, name: str) -> str | None:
    """A file of the game's in static/, if it has it."""
    path = f"games/{game.name}/{name}"
    return path if assets.exists(path) else None


def as_json(model: object) -> str:
    return json.dumps(model, default=vars, ensure_ascii=False, separators=(",", ":"))


def as_script(model: object) -> Markup:
    """JSON that is safe inside a script element, whatever people are called."""
    return htmlsafe_json_dumps(model, as_json)


def keypad_words(game: Game) -> dict[str, str]:
    """The page fills in what is in braces."""
    return {
        "thousands": number(1000)[1:-3],
        "points_unit": _("points"),
        "undo": _("Undo"),
        "remove": _("Remove"),
        "change": _("Change"),
        "meld": _("Meld"),
        "left": _("Leftovers"),
        "next_meld": _("Next meld"),
        "remove_meld": _("Remove meld"),
        "arranged": _("Best arrangement"),
        "card_of_suit": _("%(rank)s of %(suit)s", rank="{rank}", suit="{suit}"),
        "wild_card": _("wild %(card)s", card="{card}"),
        **game_keypad(game).words,
    }


def round_words(game: Game) -> dict[str, str]:
    return keypad_words(game) | {
        "points": _("Points"),
        "total": _("Total"),
        "who": _("Name"),
        "save": _("Save"),
        "one_more": _("One more"),
        "one_fewer": _("One fewer"),
        "feat": game_keypad(game).feat,
        "tap_save": _("Tap Save to count it."),
        "type_it": _("Type it instead"),
        "use_keypad": _("Use the keypad"),
        "cards_kept": _("The cards that you tapped are kept, if you switch back."),
        "match_total": _("Match total:"),
        "enter": _("Enter: %(name)s", name="{name}"),
        "still_to_enter": _("Still to enter: %(names)s", names="{names}"),
        "draft": _("Not saved yet."),
        "discard": _("Discard it"),
        "use_theirs": _("Use theirs"),
        "look": _("Look at it"),
        "meanwhile": _("Someone has saved this entry meanwhile."),
        "gone": _("This round is no longer on the sheet."),
        "over": _("The match is over."),
        "deleted": _("This match is deleted. Bring it back to change it."),
        "replaces_plain": _("Cards saved here take its place."),
        "provisional": _(
            "≈ is provisional. Unchecked entries stay on this phone until the connection is back."
        ),
        "status_done": _("Saved"),
        "status_faulty": _("Check this"),
        "status_sending": _("Sending…"),
        "status_unchecked": _("Unchecked"),
        "status_held": _("This was not saved."),
    }
