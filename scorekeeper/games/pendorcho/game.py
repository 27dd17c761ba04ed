"""Defines Pendorcho: its house rules, how a hand's entries are scored together, and who wins."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Literal

from ...rules.cards import Deck
from ...rules.entries import Entries, Entry, Leftovers, Slot, Total
from ...rules.game import Game
from ...rules.options import Target
from ...rules.people import Deal, Lineup, Side
from ...rules.problems import Problem
from ...rules.readings import Line, Reading, Readings
from . import checks, older_entries
from .ending import Outcome
from .entries import (
    CLOSER,
    ENDING,
    HAND,
    PENDORCHO,
    TABLE,
    TEAM_HAND,
    Closer,
    Ending,
    MeldedTable,
    TableTotal,
    TookPendorcho,
    read_ending,
    read_hand,
    read_table,
    read_table_total,
)
from .values import DECK, Values


@dataclass(frozen=True)
class Pendorcho(Game, Values):
    name = "pendorcho"
    lowest_wins = False
    has_teams = True
    lineups = ((2, 2), (2, 3), (3, 2))
    slot_kinds = (CLOSER, ENDING, PENDORCHO, TABLE, TEAM_HAND, HAND)

    target: Target = 7000
    pendorchos: Literal["per_team", "shared"] = "per_team"

    @property
    def deck(self) -> Deck:
        return DECK

    @property
    def goal(self) -> int:
        return self.target

    def card_values(self, number: int) -> Mapping[int, int]:
        return self.by_rank

    def outcome(self, lineup: Lineup, entries: Entries) -> Outcome:
        return Outcome(lineup, entries, is_shared=self.pendorchos == "shared")

    def excused(self, lineup: Lineup, entries: Entries) -> list[Slot]:
        """Returns the slots that need no entry, because other entries imply the answer."""
        outcome, sides = self.outcome(lineup, entries), lineup.side_names
        return [
            *([CLOSER.slot()] if outcome.closer else []),
            *(PENDORCHO.slot(side) for side in sides if outcome.took_pendorcho(side) is not None),
            *(TEAM_HAND.slot(side) for side in sides if older_entries.has_every_hand(outcome, side)),
        ]

    def replaced_slots(self, lineup: Lineup, slot: Slot) -> list[Slot]:
        return older_entries.replaced_slots(lineup, slot)

    def older_slots(self, lineup: Lineup, slot: Slot) -> list[Slot]:
        return older_entries.older_slots(lineup, slot)

    def entry_in(self, lineup: Lineup, entries: Entries, slot: Slot) -> Entry | None:
        return entries.get(slot) or older_entries.from_older_entries(
            self.outcome(lineup, entries), slot, self
        )

    def read(self, deal: Deal, slot: Slot, entry: Entry) -> Reading:
        match entry:
            case Closer() | TookPendorcho():
                return Reading()
            case Ending():
                return read_ending(entry, deal.lineup, shared=self.pendorchos == "shared")
            case MeldedTable():
                return read_table(entry, self)
            case TableTotal():
                return read_table_total(entry, self)
            case Leftovers() | Total():
                names = deal.lineup.names if slot.kind == HAND.name else deal.lineup.side_names
                return read_hand(entry, names[slot.owner], self)
        raise TypeError(entry)

    def check_round(self, deal: Deal, entries: Entries, readings: Readings) -> list[Problem]:
        outcome = self.outcome(deal.lineup, entries)
        problems = list(checks.check_worth(entries, readings, self))
        if readings:  # With plain scores for every team, nothing else is checked.
            problems += checks.check_shared_pendorcho(outcome)
        for slot, reading in readings.items():
            match slot.kind:
                case PENDORCHO.name:
                    problems += checks.check_pendorcho(outcome, slot)
                case TABLE.name:
                    problems += checks.check_table(outcome, slot, entries[slot], reading, self)
                case TEAM_HAND.name:
                    problems += checks.check_team_hand(outcome, slot, reading)
                case HAND.name:
                    problems += checks.check_hand(outcome, slot, reading)
        return problems

    def round_lines(
        self,
        deal: Deal,
        entries: Entries,
        readings: Readings,
        side: Side,
        total: int,
        points: Mapping[int, int],
    ) -> list[Line]:
        outcome, lines = self.outcome(deal.lineup, entries), []
        if outcome.closed(side.id):
            player = outcome.closing_player
            name = side.name if player is None else deal.lineup.names[player]
            lines.append(Line("closed", self.closing_bonus, {"name": name}))
        if outcome.took_pendorcho(side.id) is False:
            lines.append(Line("no_pendorcho", -self.no_pendorcho_penalty))
        return lines

    def is_over(self, number: int, totals: Collection[int]) -> bool:
        # If two teams share the best total, play goes on.
        return max(totals) >= self.target and list(totals).count(max(totals)) == 1
