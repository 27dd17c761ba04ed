"""What the database holds of a match: cells of JSON, keyed by round id and slot."""

import json
from dataclasses import asdict
from datetime import date
from typing import NamedTuple

from ..rules.entries import Entry, Slot
from ..rules.game import Game
from ..rules.match import Setup
from ..rules.people import Lineup, Person, Side


class Key(NamedTuple):
    round_id: int  # 0 for the match as a whole
    slot: str

    @classmethod
    def of(cls, round_id: int, slot: Slot) -> "Key":
        return cls(round_id, str(slot))

    @property
    def holds_entry(self) -> bool:
        return self.round_id > 0 and self.slot != REMOVED


class Cell(NamedTuple):
    revision: int = 0
    body: str | None = None


SETUP, DATE, ENDED = Key(0, "setup"), Key(0, "date"), Key(0, "ended")
REMOVED = "removed"  # the slot that marks its round as removed
YES = "true"  # the body of a cell that only marks something

Bodies = dict[Key, str | None]  # None empties a cell


def encode_entry(entry: Entry) -> str:
    return json.dumps({"mode": entry.mode, "fields": asdict(entry)}, ensure_ascii=False)


def decode_entry(game: Game, slot: Slot, body: str) -> Entry:
    data = json.loads(body)
    way = game.kind_of(slot).way(data["mode"])
    assert way, body
    return way(**{name: tuple(v) if isinstance(v, list) else v for name, v in data["fields"].items()})


def encode_setup(setup: Setup) -> str:
    sides = [asdict(side) for side in setup.sides]
    data = {"sides": sides, "options": setup.game.stated, "first_dealer": setup.first_dealer}
    return json.dumps(data, ensure_ascii=False)


def decode_setup(game: Game, body: str) -> Setup:
    """`game` is under its printed rules."""
    data = json.loads(body)
    sides = (
        Side(side["id"], side["name"], tuple(Person(**person) for person in side["players"]))
        for side in data["sides"]
    )
    return Setup(game.with_options(data["options"]), Lineup(tuple(sides)), data["first_dealer"])


def encode_date(day: date) -> str:
    return json.dumps(day.isoformat())


def decode_date(body: str) -> date:
    return date.fromisoformat(json.loads(body))
