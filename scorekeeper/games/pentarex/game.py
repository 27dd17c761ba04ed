"""Defines Pentarex: its house rules, how a round is scored, and when the match is over."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Literal

from ...rules.cards import JOKER, Card, Deck
from ...rules.entries import Entries, Entry, Slot
from ...rules.game import Game
from ...rules.people import Deal, Lineup, Side
from ...rules.problems import Problem, errors
from ...rules.readings import Line, Reading, Readings
from .hands import HAND, Away, Judge
from .melds import DECKS, RANKS, Values, dealt, is_one_suit

MOST_PLAYERS_FOR_ONE_DECK = 3


@dataclass(frozen=True)
class Pentarex(Game, Values):
    name = "pentarex"
    lowest_wins = True
    lineups = tuple((players, 1) for players in range(2, 8))
    slot_kinds = (HAND,)
    last_round = 10

    runs: Literal["any_suit", "one_suit"] = "any_suit"
    five_kings: Literal["total", "round"] = "total"
    decks: Literal[2, 1] = 2

    @property
    def deck(self) -> Deck:
        return DECKS[self.decks]

    def card_values(self, number: int) -> Mapping[int, int]:
        return {rank: self.cost([Card(rank)], dealt(number)) for rank in (*RANKS, JOKER)}

    def wild_ranks(self, number: int) -> tuple[int, ...]:
        return JOKER, dealt(number)

    def check_lineup(self, lineup: Lineup) -> list[Problem]:
        if self.decks == 1 and len(lineup.people) > MOST_PLAYERS_FOR_ONE_DECK:
            return [Problem("bad_setup", "one_deck", {"limit": MOST_PLAYERS_FOR_ONE_DECK}, part="decks")]
        return []

    def read(self, deal: Deal, slot: Slot, entry: Entry) -> Reading:
        return Judge(self.deck, dealt(deal.number), is_one_suit(self.runs), self).read(entry)

    def check_round(self, deal: Deal, entries: Entries, readings: Readings) -> list[Problem]:
        if not readings or len(readings) < len(deal.seats):
            return []
        away = _away(entries, readings)
        hands = [hand for slot, hand in readings.items() if slot.owner not in away]
        if not hands:
            return [Problem("bad_seating", "all_away")]
        if all(hand.points and not errors(hand.problems) for hand in hands):
            return [Problem("nobody_went_out", severity="warning")]
        return []

    def round_lines(
        self,
        deal: Deal,
        entries: Entries,
        readings: Readings,
        side: Side,
        total: int,
        points: Mapping[int, int],
    ) -> list[Line]:
        if side.id in (away := _away(entries, readings)):
            return [Line("away", max((own for other, own in points.items() if other not in away), default=0))]
        hand = readings.get(HAND.slot(side.id))
        return [Line("total_wiped", -total)] if hand and hand.feat and self.five_kings == "total" else []

    def is_over(self, number: int, totals: Collection[int]) -> bool:
        return number == self.last_round


def _away(entries: Entries, readings: Readings) -> list[int]:
    """Returns the ids of the players who sat the round out."""
    return [slot.owner for slot in readings if isinstance(entries[slot], Away)]
