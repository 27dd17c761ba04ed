"""Problems are values. They become words only when shown."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from .cards import Cards
from .entries import Slot


@dataclass(frozen=True)
class Problem:
    code: str  # stable and public
    cause: str = ""  # tells apart the reasons that share a code
    params: Mapping[str, Any] = field(default_factory=dict)
    cards: Cards = ()
    severity: Literal["error", "warning"] = "error"
    slots: tuple[Slot, ...] = ()  # the entries at fault
    part: str = ""  # the field of the entry or set-up
    meld: int | None = None  # the position among the entry's melds
    unfinished: bool = False  # more cards or digits may mend it

    @property
    def is_error(self) -> bool:
        return self.severity == "error"


class InputError(ValueError):
    """Input that has no result at all."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__("; ".join(f"{p.code} {p.cause} {dict(p.params)}" for p in problems))
        self.problems = problems


def errors(problems: Iterable[Problem]) -> list[Problem]:
    return [problem for problem in problems if problem.is_error]


def placed(problems: Iterable[Problem], **where: Any) -> list[Problem]:
    """The same problems, tied to an entry, part or meld."""
    return [replace(problem, **where) for problem in problems]
