"""House rules. A game declares each as a field: a `Literal` of choices, or a number with its bounds."""

from dataclasses import dataclass, fields
from functools import cache
from typing import Annotated, Literal, NamedTuple, get_args, get_origin, get_type_hints

from . import limits


class Bounds(NamedTuple):
    least: int
    most: int
    printed: bool = True  # the default is in the printed rules, and most tables never change it


Target = Annotated[int, Bounds(1, 10**limits.DIGITS - 1, printed=False)]
Bonus = Annotated[int, Bounds(0, 9999)]
CardValue = Annotated[int, Bounds(1, 999)]


@dataclass(frozen=True)
class Option:
    name: str
    default: int | str
    choices: tuple[int | str, ...] = ()
    bounds: Bounds | None = None

    @property
    def is_house_value(self) -> bool:
        """Folded away in the set-up, and mentioned only where it differs from the printed value."""
        return bool(self.bounds and self.bounds.printed)

    def allows(self, value: object) -> bool:
        if type(value) is not type(self.default):
            return False
        if self.bounds and isinstance(value, int):
            return self.bounds.least <= value <= self.bounds.most
        return value in self.choices


@cache
def options_of(game: type) -> tuple[Option, ...]:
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
