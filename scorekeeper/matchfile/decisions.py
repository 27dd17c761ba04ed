"""What format 2 adds to a round: plain scores, adjustments and seating."""

from collections.abc import Mapping
from typing import Any

from ..rules import limits
from ..rules.decisions import (
    ADJUSTMENT,
    DEALER,
    JOIN,
    LEAVE,
    SCORE,
    SEATS,
    Adjustment,
    Dealer,
    Join,
    Leave,
    PlainScore,
    Seats,
    by_owner,
)
from ..rules.entries import Entries, Entry, Slot
from ..rules.people import Lineup
from .values import MOST_NAMES, Value

DECISION_KEYS = ("joins", "leaves", "seats", "dealer", "scores", "adjustments")


def read_decisions(given: Mapping[str, Value], lineup: Lineup) -> dict[Slot, Entry]:
    def people(key: str) -> list[int]:
        return [name.id_in(lineup.names) for name in given[key].items(MOST_NAMES)]

    entries: dict[Slot, Entry] = {}
    if "joins" in given:
        for person, start in given["joins"].by_id(lineup.names).items():
            entries[JOIN.slot(person)] = Join(None if start.raw is None else start.number())
    if "leaves" in given:
        entries |= {LEAVE.slot(person): Leave() for person in people("leaves")}
    if "seats" in given:
        entries[SEATS.slot()] = Seats(tuple(dict.fromkeys(people("seats"))))
    if "dealer" in given:
        entries[DEALER.slot()] = Dealer(given["dealer"].id_in(lineup.names))
    if "scores" in given:
        for side, score in given["scores"].by_id(lineup.side_names).items():
            if score.raw is not None:
                entries[SCORE.slot(side)] = PlainScore(score.number())
    if "adjustments" in given:
        for number, adjustment in enumerate(given["adjustments"].items(limits.ADJUSTMENTS), 1):
            entries[ADJUSTMENT.slot(number)] = _read_adjustment(adjustment, lineup)
    return entries


def write_decisions(entries: Entries, lineup: Lineup) -> dict[str, Any]:
    names, sides = lineup.names, lineup.side_names
    data = {
        "joins": {names[person]: join.start for person, join in by_owner(entries, Join).items()},
        "leaves": [names[person] for person in by_owner(entries, Leave)],
        "seats": [names[person] for seats in by_owner(entries, Seats).values() for person in seats.order],
        "dealer": names[dealer.person] if isinstance(dealer := entries.get(DEALER.slot()), Dealer) else None,
        "scores": {sides[side]: score.points for side, score in by_owner(entries, PlainScore).items()},
        "adjustments": [
            {"side": sides[each.side], "points": each.points, "note": each.note}
            for each in by_owner(entries, Adjustment).values()
        ],
    }
    return {key: value for key, value in data.items() if value}


def _read_adjustment(value: Value, lineup: Lineup) -> Adjustment:
    given = value.known_fields(["side", "points", "note"])
    note = given["note"].text(limits.NOTE_LENGTH) if "note" in given else ""
    return Adjustment(
        value.required("side").id_in(lineup.side_names), value.required("points").number(), note
    )
