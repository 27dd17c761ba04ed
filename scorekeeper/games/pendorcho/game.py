"""A hand of Pendorcho across the table, and who wins."""

from collections.abc import Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import Any

from ...rules.cards import Deck
from ...rules.entries import ENDING, HAND, TABLE, Entry, Leftovers, Slot, Total
from ...rules.game import Game, Line, Option, Reading, Readings
from ...rules.match import Entries, Setup
from ...rules.problems import Problem, errors
from .entries import (
    CHEAPEST_CARD,
    Ending,
    Table,
    TableTotal,
    read_ending,
    read_hand,
    read_table,
    read_table_total,
)
from .melds import CLOSED_LENGTH, DECK, VALUES

DEALT = 11
CLOSING_BONUS, NO_PENDORCHO_PENALTY = 100, -200


class Pendorcho(Game):
    name = "pendorcho"
    lowest_wins = False
    has_teams = True
    lineups = ((2, 2), (2, 3), (3, 2))
    options = (Option("target", 7000), Option("pendorchos", "per_team", ("per_team", "shared")))
    entry_types = MappingProxyType(
        {ENDING.kind: (Ending,), TABLE: (Table, TableTotal), HAND: (Leftovers, Total)}
    )

    def deck(self, setup: Setup) -> Deck:
        return DECK

    def slots(self, setup: Setup) -> list[Slot]:
        tables = [Slot(TABLE, side) for side in range(len(setup.sides))]
        seats = sorted(range(len(setup.players)), key=setup.side_of_seat)
        return [ENDING, *tables, *(Slot(HAND, seat) for seat in seats)]

    def excused(self, entries: Entries) -> list[Slot]:
        ending = _ending(entries)
        return [Slot(HAND, ending.closed_by)] if ending and ending.closed_by is not None else []

    def read(self, setup: Setup, number: int, slot: Slot, entry: Entry) -> Reading:
        match entry:
            case Ending():
                return read_ending(entry, setup)
            case Table():
                return read_table(entry)
            case TableTotal():
                return read_table_total(entry)
            case Leftovers() | Total():
                return read_hand(entry, setup.players[slot.owner])
        raise TypeError(entry)

    def check_round(self, setup: Setup, entries: Entries, readings: Readings) -> list[Problem]:
        ending = _ending(entries)
        if ending is None:
            return []
        problems: list[Problem] = []
        for slot, reading in readings.items():
            if slot.kind == TABLE:
                problems += _check_table(setup, ending, slot, entries[slot], reading)
            elif slot.kind == HAND:
                problems += _check_hand(setup, ending, slot, reading)
        return problems

    def round_lines(
        self, setup: Setup, entries: Entries, readings: Readings, side: int, total: int
    ) -> list[Line]:
        ending = _ending(entries)
        lines = []
        if ending and ending.closed_by is not None and setup.side_of_seat(ending.closed_by) == side:
            lines.append(Line("closed", CLOSING_BONUS, {"name": setup.players[ending.closed_by]}))
        if ending and side not in ending.took_pendorcho:
            lines.append(Line("no_pendorcho", NO_PENDORCHO_PENALTY))
        return lines

    def winners(self, setup: Setup, number: int, totals: Sequence[int]) -> list[int]:
        best = max(totals)
        # A tie for the top plays on.
        return [totals.index(best)] if best >= self.target(setup) and totals.count(best) == 1 else []

    def target(self, setup: Setup) -> int:
        return int(setup.options["target"])

    def facts(self, setup: Setup, number: int) -> Mapping[str, Any]:
        return {"dealt": DEALT, "values": VALUES}


def _ending(entries: Entries) -> Ending | None:
    ending = entries.get(ENDING)
    return ending if isinstance(ending, Ending) else None


def _check_table(
    setup: Setup, ending: Ending, slot: Slot, table: Entry, reading: Reading
) -> Iterator[Problem]:
    if isinstance(table, TableTotal):
        has_closed_meld = bool(table.pure or table.impure)
        most_cards = table.points // CHEAPEST_CARD
    elif any(problem.code == "unknown_card" for problem in reading.problems):
        return  # Its cards cannot be counted yet.
    else:
        has_closed_meld = any(len(meld.cards) >= CLOSED_LENGTH for meld in reading.melds)
        most_cards = len(reading.cards)
    closed = ending.closed_by is not None and setup.side_of_seat(ending.closed_by) == slot.owner
    params = {"name": setup.owner_name(slot)}
    if closed and not has_closed_meld:
        yield Problem("close_without_closed_meld", params=params, slots=(slot, ENDING), unfinished=True)
    # One dealt hand goes down to reach the pendorcho, and the pendorcho too before closing.
    least = 2 * DEALT if closed else DEALT if slot.owner in ending.took_pendorcho else 0
    if most_cards < least and not errors(reading.problems):
        cause = "closed" if closed else "took"
        yield Problem(
            "few_cards_on_table",
            cause,
            params | {"limit": least},
            severity="warning",
            slots=(slot,),
            unfinished=True,
        )


def _check_hand(setup: Setup, ending: Ending, slot: Slot, reading: Reading) -> Iterator[Problem]:
    params = {"name": setup.owner_name(slot)}
    if slot.owner == ending.closed_by:
        if reading.points:
            yield Problem("closer_holds_cards", params=params, cards=reading.left, slots=(slot, ENDING))
    elif not reading.points and not reading.problems:
        yield Problem("empty_hand", params=params, severity="warning", slots=(slot,), unfinished=True)
