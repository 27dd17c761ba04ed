"""An entry is what gets saved in one go; a slot is its place in a round."""

from dataclasses import dataclass
from typing import ClassVar, NamedTuple


class Slot(NamedTuple):
    kind: str  # "hand", "table" or "ending"
    owner: int = 0  # a hand's seat or a table's side, so that renaming is safe

    def __str__(self) -> str:
        return f"{self.kind}-{self.owner}"

    @classmethod
    def parse(cls, text: str) -> "Slot":
        kind, _, owner = text.partition("-")
        return cls(kind, int(owner))


HAND, TABLE = "hand", "table"
ENDING = Slot("ending")


@dataclass(frozen=True)
class Entry:
    """One way to fill a slot. Field names are the keys in match files, the database and forms."""

    mode: ClassVar[str]


@dataclass(frozen=True)
class Leftovers(Entry):
    mode = "left"
    left: str


@dataclass(frozen=True)
class Total(Entry):
    mode = "points"
    points: int
