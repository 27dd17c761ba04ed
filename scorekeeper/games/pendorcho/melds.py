"""Piernas and escaleras, and what the cards are worth."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations

from ...rules.cards import ACE, JOKER, Card, Cards, Deck
from ...rules.melds import Meld, read_lone_meld, shape_meld
from ...rules.problems import Problem

DECK = Deck(ranks=tuple(range(2, ACE + 1)), suits="SHDC", packs=2, jokers=4, declarable=2)
LADDER = (ACE, *DECK.ranks)  # an ace may lie at each end
VALUES = {JOKER: 50, ACE: 20, 2: 20} | dict.fromkeys(range(3, 8), 5) | dict.fromkeys(range(8, ACE), 10)
CLOSED_LENGTH = 7
PURE_BONUS, IMPURE_BONUS = 1000, 500


def value(cards: Iterable[Card]) -> int:
    return sum(VALUES[card.rank] for card in cards)


@dataclass(frozen=True)
class TableMeld(Meld):
    wilds: Cards = ()

    @property
    def pure(self) -> bool:
        return not self.wilds

    @property
    def closed(self) -> bool:
        return len(self.cards) >= CLOSED_LENGTH and not self.problems

    @property
    def points(self) -> int:
        """Card values, plus the bonus if it is closed."""
        return value(self.cards) + ((PURE_BONUS if self.pure else IMPURE_BONUS) if self.closed else 0)

    @property
    def tags(self) -> tuple[str, ...]:
        if self.problems:
            return ()
        return ("pure" if self.pure else "impure", "closed" if self.closed else "open")


def read_meld(text: str) -> TableMeld:
    """Checks and scores one meld in card notation: `.problems`, `.pure` and `.points`."""
    return read_lone_meld(text, DECK, judge)


def judge(cards: Cards) -> TableMeld:
    """An unmarked 2 is natural if the meld is legal that way, and wild otherwise."""
    readings = []
    for naturals, wilds in _splits(cards):
        meld = shape_meld(naturals, wilds, LADDER, suited=True)
        surplus = (
            [Problem("too_many_wilds", params={"named": wilds}, cards=meld.cards)] if len(wilds) > 1 else []
        )
        problems = (*meld.problems, *surplus)
        readings.append(TableMeld(meld.cards, problems, meld.shape, meld.stands_for, meld.either_end, wilds))
        if not meld.problems:
            return readings[-1]
    return min(readings, key=_distance_from_legal)


def _distance_from_legal(meld: TableMeld) -> tuple[int, bool, int]:
    """Picks the reading of an illegal meld that the player most likely meant."""
    first = meld.problems[0]
    return len(meld.problems), first.cause == "scattered", len(first.params.get("named", ()))


def _splits(cards: Cards) -> Iterator[tuple[list[Card], Cards]]:
    """The ways to split cards into naturals and wilds, fewest wilds first."""
    wilds = [card for card in cards if card.rank == JOKER or card.declared_wild]
    rest = sorted(card for card in cards if card not in wilds)
    twos = [card for card in rest if card.rank == 2]
    # A run holds one natural 2 at most, and a pierna of 2s is found with none wild.
    counts = dict.fromkeys(count for count in (0, len(twos) - 1, len(twos)) if count >= 0)
    for count in counts:
        for chosen in dict.fromkeys(combinations(twos, count)):
            naturals = rest.copy()
            for two in chosen:
                naturals.remove(two)
            yield naturals, tuple(sorted([*wilds, *chosen]))
