"""A hand of Pendorcho across the table, and who wins."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Literal

from ...rules.cards import Deck
from ...rules.entries import Entries, Entry, Leftovers, Slot, Total
from ...rules.game import Game
from ...rules.options import Target
from ...rules.people import Deal, Side
from ...rules.problems import Problem
from ...rules.readings import Line, Reading, Readings
from .checks import check_hand, check_table, check_worth
from .entries import (
    ENDING,
    HAND,
    TABLE,
    Ending,
    Table,
    TableTotal,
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
    slot_kinds = (ENDING, TABLE, HAND)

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

    def excused(self, entries: Entries) -> list[Slot]:
        ending = _ending(entries)
        return [HAND.slot(ending.closed_by)] if ending and ending.closed_by is not None else []

    def read(self, deal: Deal, slot: Slot, entry: Entry) -> Reading:
        match entry:
            case Ending():
                return read_ending(entry, deal.lineup, shared=self.pendorchos == "shared")
            case Table():
                return read_table(entry, self)
            case TableTotal():
                return read_table_total(entry, self)
            case Leftovers() | Total():
                return read_hand(entry, deal.lineup.names[slot.owner], self)
        raise TypeError(entry)

    def check_round(self, deal: Deal, entries: Entries, readings: Readings) -> list[Problem]:
        problems = list(check_worth(entries, readings, self))
        if ending := _ending(entries):
            for slot, reading in readings.items():
                if slot.kind == TABLE.name:
                    problems += check_table(deal.lineup, ending, slot, entries[slot], reading, self)
                elif slot.kind == HAND.name:
                    problems += check_hand(deal.lineup, ending, slot, reading)
        return problems

    def round_lines(
        self, entries: Entries, readings: Readings, side: Side, total: int, points: Mapping[int, int]
    ) -> list[Line]:
        if not (ending := _ending(entries)):
            return []
        closers = [person for person in side.players if person.id == ending.closed_by]
        lines = [Line("closed", self.closing_bonus, {"name": person.name}) for person in closers]
        if side.id not in ending.took_pendorcho:
            lines.append(Line("no_pendorcho", -self.no_pendorcho_penalty))
        return lines

    def is_over(self, number: int, totals: Collection[int]) -> bool:
        # A tie for the top plays on.
        return max(totals) >= self.target and list(totals).count(max(totals)) == 1


def _ending(entries: Entries) -> Ending | None:
    ending = entries.get(ENDING.slot())
    return ending if isinstance(ending, Ending) else None
