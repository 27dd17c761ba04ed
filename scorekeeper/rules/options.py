"""Describes house rules, so that forms, files and checks can handle those of any game.

A game declares each house rule as a field with a default. Its type is a `Literal` of the choices, or a number
with `Bounds`:

    runs: Literal["any_suit", "one_suit"] = "any_suit"
    closing_bonus: Bonus = 100
"""

from dataclasses import dataclass, fields
from functools import cache
from typing import Annotated, Literal, NamedTuple, get_args, get_origin, get_type_hints

from .numbers import LARGEST


class Bounds(NamedTuple):
    """The range of an option that is a number, with both ends included."""

    least: int
    most: int
    printed: bool = True  # the default is in the printed rules, and most tables never change it


Target = Annotated[int, Bounds(1, LARGEST, printed=False)]
Bonus = Annotated[int, Bounds(0, 9999)]
CardValue = Annotated[int, Bounds(1, 999)]


@dataclass(frozen=True)
class Option:
    """One house rule of a game. It has either `choices` or `bounds`."""

    name: str
    default: int | str
    choices: tuple[int | str, ...] = ()
    bounds: Bounds | None = None

    @property
    def is_house_value(self) -> bool:
        """Whether it is a figure from the printed rules. The set-up form folds those away."""
        return bool(self.bounds and self.bounds.printed)

    def allows(self, value: object) -> bool:
        """Says whether a value has the right type, and is one of the choices or within the bounds."""
        if type(value) is not type(self.default):
            return False
        if self.bounds and isinstance(value, int):
            return self.bounds.least <= value <= self.bounds.most
        return value in self.choices


@cache
def options_of(game: type) -> tuple[Option, ...]:
    """Makes an Option of each field of a game's class."""
    hints = get_type_hints(game, include_extras=True)
    options = []
    for field in fields(game):
        hint = hints[field.name]
        assert isinstance(field.default, int | str), field.name
        if get_origin(hint) is Literal:
            options.append(Option(field.name, field.default, choices=get_args(hint)))
        else:
            options.append(Option(field.name, field.default, bounds=hint.__metadata__[0]))
    return tuple(options)
