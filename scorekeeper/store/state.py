"""A match at one revision.

A round keeps its id when an earlier one is removed, so a form that names an id can never land in
another round.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping
from dataclasses import dataclass, field

# The standard library's takes one lock for all instances in 3.11, so one long match would stall the rest.
from werkzeug.utils import cached_property

from ..rules.entries import Entry, Slot
from ..rules.game import Game
from ..rules.match import Match, Setup
from ..rules.rounds import Round
from ..rules.sheet import Sheet, replay
from .cells import DATE, ENDED, REMOVED, SETUP, Bodies, Cell, Key, decode_date, decode_entry, decode_setup


@dataclass(eq=False)
class State:
    printed_game: Game
    revision: int = 0
    cells: Mapping[Key, Cell] = field(default_factory=dict)
    entries: Mapping[Key, tuple[Slot, Entry]] = field(default_factory=dict)  # decoded from the cells
    earlier: Sheet | None = None  # whose checks the sheet may reuse
    shared: dict[object, object] = field(default_factory=dict)  # what was drawn from it for every phone

    def cell(self, key: Key) -> Cell:
        return self.cells.get(key, Cell())

    def with_cells(self, revision: int, cells: Mapping[Key, Cell]) -> "State":
        entries = {key: each for key, each in self.entries.items() if key not in cells}
        for key, cell in cells.items():
            if cell.body and key.holds_entry:
                slot = Slot.parse(key.slot)
                entries[key] = slot, decode_entry(self.printed_game, slot, cell.body)
        earlier = vars(self).get("sheet", self.earlier)
        return State(self.printed_game, revision, {**self.cells, **cells}, entries, earlier)

    def after(self, bodies: Bodies) -> "State":
        """As it would be with these written."""
        revision = self.revision + 1
        return self.with_cells(revision, {key: Cell(revision, body) for key, body in bodies.items()})

    @cached_property
    def setup(self) -> Setup:
        return decode_setup(self.printed_game, self.cell(SETUP).body or "")

    @cached_property
    def match(self) -> Match:
        rounds: dict[int, dict[Slot, Entry]] = {}
        for key, (slot, entry) in self.entries.items():
            if number := self.number_of(key.round_id):
                rounds.setdefault(number, {})[slot] = entry
        in_order = [rounds.get(number, {}) for number in range(1, max(rounds, default=0) + 1)]
        played_on = decode_date(self.cell(DATE).body or "")
        return Match(self.setup, in_order, played_on, ended=bool(self.cell(ENDED).body))

    @cached_property
    def sheet(self) -> Sheet:
        sheet = replay(self.match, self.earlier)
        self.earlier = None
        return sheet

    @cached_property
    def size(self) -> int:
        """Roughly in step with the memory that it takes, once scored."""
        return sum(30 + len(cell.body or "") for cell in self.cells.values())

    @cached_property
    def _removed(self) -> list[int]:
        return sorted(key.round_id for key, cell in self.cells.items() if key.slot == REMOVED and cell.body)

    def number_of(self, round_id: int) -> int | None:
        """A round's place on the sheet, unless it was removed."""
        if self.cell(Key(round_id, REMOVED)).body:
            return None
        return round_id - bisect_left(self._removed, round_id)

    def id_of(self, number: int) -> int:
        removed = self._removed
        return number + bisect_right(range(len(removed)), number, key=lambda count: removed[count] - count)

    def round(self, round_id: int) -> Round | None:
        number = self.number_of(round_id)
        return self.sheet.round(number) if number else None

    def keys_in(self, round_id: int) -> list[Key]:
        return [key for key in self.cells if key.round_id == round_id and key.holds_entry]
