"""A match at one revision, as the database holds it.

Each cell is keyed by round id and slot. A round keeps its id when an earlier one is removed, so
a form that names an id can never land in another round.
"""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from datetime import date
from typing import NamedTuple

# The standard library's takes one lock for all instances in 3.11, so one long match would stall the rest.
from werkzeug.utils import cached_property

from ..rules.entries import Entry, Slot
from ..rules.game import Game
from ..rules.match import Match, Setup, Side
from ..rules.sheet import Round, Sheet, replay


class Key(NamedTuple):
    round_id: int
    slot: str


class Cell(NamedTuple):
    revision: int = 0
    body: str | None = None


SETUP = Key(0, "setup")
REMOVED = "removed"  # the slot that marks its round as removed


def encode_entry(entry: Entry) -> str:
    return json.dumps(asdict(entry), ensure_ascii=False)


def decode_entry(game: Game, slot: Slot, body: str) -> Entry:
    values = {
        key: tuple(value) if isinstance(value, list) else value for key, value in json.loads(body).items()
    }
    entry_type = game.entry_type(slot.kind, values)
    assert entry_type, body
    return entry_type(**values)


def encode_setup(setup: Setup) -> str:
    sides = [asdict(side) for side in setup.sides]
    return json.dumps(
        {"sides": sides, "options": setup.options, "first_dealer": setup.first_dealer}, sort_keys=True
    )


def decode_setup(game: Game, body: str) -> Setup:
    data = json.loads(body)
    sides = tuple(Side(side["name"], tuple(side["players"])) for side in data["sides"])
    return Setup(game, sides, game.defaults | data["options"], data["first_dealer"])


@dataclass
class State:
    game: Game
    played_on: date
    cells: Mapping[Key, Cell]

    def cell(self, key: Key) -> Cell:
        return self.cells.get(key, Cell())

    @cached_property
    def setup(self) -> Setup:
        return decode_setup(self.game, self.cell(SETUP).body or "")

    @cached_property
    def sheet(self) -> Sheet:
        rounds: dict[int, dict[Slot, Entry]] = {}
        for key, cell in self.cells.items():
            if cell.body and key != SETUP and (number := self.number_of(key.round_id)):
                slot = Slot.parse(key.slot)
                rounds.setdefault(number, {})[slot] = decode_entry(self.game, slot, cell.body)
        in_order = [rounds.get(number, {}) for number in range(1, max(rounds, default=0) + 1)]
        return replay(Match(self.setup, in_order, self.played_on))

    @cached_property
    def _removed(self) -> list[int]:
        return sorted(key.round_id for key, cell in self.cells.items() if key.slot == REMOVED and cell.body)

    def number_of(self, round_id: int) -> int | None:
        """A round's place on the sheet, unless it was removed."""
        return (
            None if round_id in self._removed else round_id - sum(gone < round_id for gone in self._removed)
        )

    def id_of(self, number: int) -> int:
        round_id = number
        for gone in self._removed:
            round_id += gone <= round_id
        return round_id

    def round(self, round_id: int) -> Round | None:
        number = self.number_of(round_id)
        return self.sheet.round(number) if number else None
