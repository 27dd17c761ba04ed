"""Cards, and the decks they come from."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

JOKER, JACK, QUEEN, KING, ACE = 0, 11, 12, 13, 14
FACES = {JOKER: "JK", JACK: "J", QUEEN: "Q", KING: "K", ACE: "A"} | {n: str(n) for n in range(2, 11)}
SUIT_SIGNS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣", "E": "★"}


class Card(NamedTuple):
    rank: int
    suit: str = ""  # empty when the player gave none
    declared_wild: bool = False

    def __str__(self) -> str:
        return FACES[self.rank] + self.suit + ("*" if self.declared_wild else "")


Cards = tuple[Card, ...]


@dataclass(frozen=True)
class Deck:
    """All the cards in play: `packs` packs shuffled together."""

    ranks: tuple[int, ...]
    suits: str
    packs: int
    jokers: int
    declarable: int | None = None  # the rank that a player may declare wild

    @cached_property
    def cards(self) -> dict[str, Card]:
        """Every card that can be written for this deck, by its notation."""
        plain = [Card(rank, suit) for rank in self.ranks for suit in ("", *self.suits)]
        declared = [card._replace(declared_wild=True) for card in plain if card.rank == self.declarable]
        return {str(card): card for card in (*plain, *declared, Card(JOKER))}

    def copies(self, card: Card) -> int:
        """How many of this card exist; for a card without a suit, how many of its rank."""
        if card.rank == JOKER:
            return self.jokers
        return self.packs if card.suit else self.packs * len(self.suits)
