"""Checks and scores Pendorcho's melds: the pierna, of one rank, and the escalera, a run in one suit."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

from ...rules.cards import ACE, JOKER, Card, Cards
from ...rules.melds import Meld, read_lone_meld, shape_meld
from ...rules.problems import Problem
from .values import CLOSED_LENGTH, DECK, PRINTED, Values

LADDER = (ACE, *DECK.ranks)  # an ace may lie at each end


@dataclass(frozen=True)
class TableMeld(Meld):
    """A meld with what Pendorcho adds: it is pure without a wild, and closed with seven cards or more."""

    wilds: Cards = ()
    values: Values = PRINTED

    @property
    def pure(self) -> bool:
        return not self.wilds

    @property
    def closed(self) -> bool:
        return len(self.cards) >= CLOSED_LENGTH and not self.problems

    @property
    def points(self) -> int:
        """What its cards are worth, plus the bonus if it is closed."""
        bonus = self.values.pure_bonus if self.pure else self.values.impure_bonus
        return self.values.worth(self.cards) + (bonus if self.closed else 0)

    @property
    def tags(self) -> tuple[str, ...]:
        if self.problems:
            return ()
        return ("pure" if self.pure else "impure", "closed" if self.closed else "open")


def read_meld(text: str) -> TableMeld:
    """Checks and scores one meld in card notation: `.problems`, `.pure` and `.points`."""
    return read_lone_meld(text, DECK, judge)


def judge(cards: Cards, values: Values = PRINTED) -> TableMeld:
    """Reads cards as a meld. An unmarked 2 is natural if the meld is legal that way, and wild otherwise."""
    readings = []
    for naturals, wilds in _splits(cards):
        meld = shape_meld(naturals, wilds, LADDER, suited=True)
        problems = (*meld.problems, *_check_wilds(meld, wilds))
        readings.append(
            TableMeld(meld.cards, problems, meld.shape, meld.stands_for, meld.either_end, wilds, values)
        )
        if not meld.problems:
            return readings[-1]
    return min(readings, key=_distance_from_legal)


def _check_wilds(meld: Meld, wilds: Cards) -> Iterator[Problem]:
    if len(wilds) > 1:
        has_two = any(card.rank == 2 and not card.declared_wild for card in wilds)
        params = {"named": wilds, "count": len(wilds)}
        yield Problem("too_many_wilds", "with_two" if has_two else "", params, meld.cards)


def _distance_from_legal(meld: TableMeld) -> tuple[int, bool, int]:
    """Ranks the readings of an illegal meld, so that the smallest is the one that the player likely meant."""
    first = meld.problems[0]
    return len(meld.problems), first.cause == "scattered", len(first.params.get("named", ()))


def _splits(cards: Cards) -> Iterator[tuple[list[Card], Cards]]:
    """Yields each way to split the cards into naturals and wilds, with the fewest wilds first."""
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
