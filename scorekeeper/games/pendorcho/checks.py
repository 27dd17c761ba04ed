"""What the entries of one Pendorcho hand say about each other."""

from collections.abc import Iterator

from ...rules.entries import Entries, Entry, Slot, Total
from ...rules.people import Lineup
from ...rules.problems import Problem, errors
from ...rules.readings import Reading, Readings
from .entries import ENDING, Ending, TableTotal
from .values import CLOSED_LENGTH, DEALT, Values


def check_table(
    lineup: Lineup, ending: Ending, slot: Slot, table: Entry, reading: Reading, values: Values
) -> Iterator[Problem]:
    if isinstance(table, TableTotal):
        has_closed_meld = bool(table.pure or table.impure)
        most_cards = table.points // values.cheapest_card
    elif any(problem.code == "unknown_card" for problem in reading.problems):
        return  # Its cards cannot be counted yet.
    else:
        has_closed_meld = any(len(meld.cards) >= CLOSED_LENGTH for meld in reading.melds)
        most_cards = len(reading.cards)
    closed = ending.closed_by is not None and lineup.side_of(ending.closed_by) == slot.owner
    params = {"name": lineup.side_names[slot.owner]}
    if closed and not has_closed_meld:
        yield Problem(
            "close_without_closed_meld", params=params, slots=(slot, ENDING.slot()), unfinished=True
        )
    # One dealt hand goes down to reach the pendorcho, and the pendorcho too before closing.
    least = 2 * DEALT if closed else DEALT if slot.owner in ending.took_pendorcho else 0
    if most_cards < least and not errors(reading.problems):
        yield Problem(
            "few_cards_on_table",
            "closed" if closed else "took",
            params | {"limit": least},
            severity="warning",
            slots=(slot,),
            unfinished=True,
        )


def check_hand(lineup: Lineup, ending: Ending, slot: Slot, reading: Reading) -> Iterator[Problem]:
    params = {"name": lineup.names[slot.owner]}
    if slot.owner == ending.closed_by:
        if reading.points:
            yield Problem(
                "closer_holds_cards", params=params, cards=reading.left, slots=(slot, ENDING.slot())
            )
    elif not reading.points and not reading.problems:
        yield Problem("empty_hand", params=params, severity="warning", slots=(slot,), unfinished=True)


def check_worth(entries: Entries, readings: Readings, values: Values) -> Iterator[Problem]:
    """Bonuses typed into a total make the cards worth more than there are. Cards have the deck check."""
    sound = {slot: reading for slot, reading in readings.items() if not errors(reading.problems)}
    typed = {slot: entry for slot in sound if isinstance(entry := entries[slot], Total | TableTotal)}
    points = sum(entry.points for entry in typed.values())
    points += sum(values.worth(reading.cards) for reading in sound.values())
    if typed and points > values.whole_deck:
        tables = [slot for slot, entry in typed.items() if isinstance(entry, TableTotal)]
        params = {"points": points, "limit": values.whole_deck}
        yield Problem("more_than_the_deck", params=params, severity="warning", slots=tuple(tables or typed))
