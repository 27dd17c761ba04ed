"""A round of Pentarex across the table, and who wins."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Any

from ...rules.cards import JOKER, KING, Card, Deck
from ...rules.entries import HAND, Entry, Leftovers, Slot, Total
from ...rules.game import Game, Line, Option, Reading, Readings
from ...rules.match import Entries, Setup
from ...rules.problems import Problem, errors
from .hands import FIVE_KINGS, Deal, FiveKings, MeldedHand, WholeHand
from .melds import DECKS, RANKS, RUNS, cost, dealt, is_one_suit

MOST_PLAYERS_FOR_ONE_DECK = 3


class Pentarex(Game):
    name = "pentarex"
    lowest_wins = True
    has_teams = False
    lineups = tuple((players, 1) for players in range(2, 8))
    options = (
        Option("runs", "any_suit", RUNS),
        Option("five_kings", "total", ("total", "round")),
        Option("decks", 2, (2, 1)),
    )
    entry_types = MappingProxyType({HAND: (Leftovers, MeldedHand, WholeHand, Total, FiveKings)})
    last_round = 10
    feat = FIVE_KINGS

    def deck(self, setup: Setup) -> Deck:
        return DECKS[setup.options["decks"]]

    def check_options(self, setup: Setup) -> list[Problem]:
        if setup.options["decks"] == 1 and len(setup.players) > MOST_PLAYERS_FOR_ONE_DECK:
            return [Problem("bad_setup", "one_deck", {"limit": MOST_PLAYERS_FOR_ONE_DECK}, part="decks")]
        return []

    def slots(self, setup: Setup) -> list[Slot]:
        return [Slot(HAND, seat) for seat in range(len(setup.players))]

    def read(self, setup: Setup, number: int, slot: Slot, entry: Entry) -> Reading:
        return Deal(self.deck(setup), dealt(number), is_one_suit(setup.options["runs"])).read(entry)

    def check_round(self, setup: Setup, entries: Entries, readings: Readings) -> list[Problem]:
        hands = readings.values()
        if len(hands) == len(setup.players) and all(h.points and not errors(h.problems) for h in hands):
            return [Problem("nobody_went_out", severity="warning")]
        return []

    def round_lines(
        self, setup: Setup, entries: Entries, readings: Readings, side: int, total: int
    ) -> list[Line]:
        hand = readings.get(Slot(HAND, side))
        if hand and hand.feat and setup.options["five_kings"] == "total":
            return [Line("total_wiped", -total)]
        return []

    def winners(self, setup: Setup, number: int, totals: Sequence[int]) -> list[int]:
        return [
            side for side, total in enumerate(totals) if number == self.last_round and total == min(totals)
        ]

    def facts(self, setup: Setup, number: int) -> Mapping[str, Any]:
        trump = dealt(number)
        return {
            "dealt": trump,
            "trump": trump,
            "values": {rank: cost([Card(rank)], trump) for rank in (*RANKS, JOKER)},
            "five_kings": trump != KING,
            "one_suit": is_one_suit(setup.options["runs"]),
        }
