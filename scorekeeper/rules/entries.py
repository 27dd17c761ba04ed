"""An entry is what gets saved in one go; a slot is its place in a round."""

from collections.abc import Mapping
from dataclasses import MISSING, dataclass, fields
from enum import Enum, auto
from functools import cache
from typing import Annotated, ClassVar, NamedTuple, get_type_hints


class Kind(Enum):
    """What a field holds. The form, the match file and the store go by this, never by its name."""

    CARDS = auto()  # notation
    MELDS = auto()  # notation, one text for each meld
    NUMBER = auto()  # may be typed as a sum
    COUNT = auto()  # blank is zero
    FLAG = auto()
    TEXT = auto()
    PLAYER = auto()  # a person's id, or None for nobody
    PLAYERS = auto()
    SIDE = auto()
    SIDES = auto()


CardsField = Annotated[str, Kind.CARDS]
MeldsField = Annotated[tuple[str, ...], Kind.MELDS]
NumberField = Annotated[int, Kind.NUMBER]
CountField = Annotated[int, Kind.COUNT]
FlagField = Annotated[bool, Kind.FLAG]
TextField = Annotated[str, Kind.TEXT]
PlayerField = Annotated[int | None, Kind.PLAYER]
PlayersField = Annotated[tuple[int, ...], Kind.PLAYERS]
SideField = Annotated[int, Kind.SIDE]
SidesField = Annotated[tuple[int, ...], Kind.SIDES]


class Field(NamedTuple):
    name: str
    kind: Kind
    optional: bool


@dataclass(frozen=True)
class Entry:
    """One way to fill a slot. Its mode and field names are stored, so changing one takes a migration."""

    mode: ClassVar[str]
    since_format: ClassVar[int] = 1  # the first match file format that has it

    @classmethod
    def fields(cls) -> tuple[Field, ...]:
        way: type = cls
        return _fields(way)

    @classmethod
    def is_button(cls) -> bool:
        """A way that has nothing to fill in: saying so is the whole entry."""
        return [field.kind for field in cls.fields()] == [Kind.FLAG]


@cache
def _fields(way: type) -> tuple[Field, ...]:
    hints = get_type_hints(way, include_extras=True)
    return tuple(Field(f.name, hints[f.name].__metadata__[0], f.default is not MISSING) for f in fields(way))


@dataclass(frozen=True)
class Leftovers(Entry):
    mode = "left"
    left: CardsField


@dataclass(frozen=True)
class Total(Entry):
    mode = "points"
    points: NumberField


class Owner(Enum):
    PERSON = auto()
    SIDE = auto()
    EVERYONE = auto()


class Slot(NamedTuple):
    kind: str
    owner: int = 0  # a person's or a side's id, never a seat, so that renaming and moving are safe

    def __str__(self) -> str:
        return f"{self.kind}-{self.owner}"

    @classmethod
    def parse(cls, text: str) -> "Slot":
        kind, _, owner = text.partition("-")
        return cls(kind, int(owner))


@dataclass(frozen=True)
class SlotKind:
    name: str
    owner: Owner
    ways: tuple[type[Entry], ...]  # the usual way first

    def slot(self, owner: int = 0) -> Slot:
        return Slot(self.name, owner)

    def way(self, mode: str) -> type[Entry] | None:
        return next((way for way in self.ways if way.mode == mode), None)


Entries = Mapping[Slot, Entry]
