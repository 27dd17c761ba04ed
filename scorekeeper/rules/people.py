"""Defines who plays. A person keeps one id through renaming, moving, leaving and coming back."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest


@dataclass(frozen=True)
class Person:
    id: int
    name: str


@dataclass(frozen=True)
class Side:
    """A column on the sheet: a team, or one player. A side of one player has that player's id and name.

    A team has no `players` if nobody has named them. Then no team in its match has any.
    """

    id: int
    name: str
    players: tuple[Person, ...]

    @classmethod
    def alone(cls, person: Person) -> "Side":
        return cls(person.id, person.name, (person,))


@dataclass(frozen=True)
class Lineup:
    """Everyone named in a match, whether or not they are at the table now."""

    sides: tuple[Side, ...]

    @classmethod
    def of_players(cls, names: Iterable[str]) -> "Lineup":
        return cls(tuple(Side.alone(Person(number, name)) for number, name in enumerate(names)))

    @classmethod
    def of_teams(cls, teams: Sequence[tuple[str, Sequence[str]]]) -> "Lineup":
        """Makes a line-up from pairs like `("Nosotros", ["Ana", "Beto"])`. Ids follow the first seating."""
        sides = []
        for side, (team, names) in enumerate(teams):
            players = (Person(side + row * len(teams), name) for row, name in enumerate(names))
            sides.append(Side(side, team, tuple(players)))
        return cls(tuple(sides))

    @cached_property
    def people(self) -> tuple[Person, ...]:
        """Everyone, in the order in which they sit at the start. The teams take turns round the table."""
        rows = zip_longest(*(side.players for side in self.sides))
        return tuple(person for row in rows for person in row if person)

    @cached_property
    def names(self) -> dict[int, str]:
        """Each person's name, by id."""
        return {person.id: person.name for person in self.people}

    @cached_property
    def side_names(self) -> dict[int, str]:
        return {side.id: side.name for side in self.sides}

    @cached_property
    def _sides_by_person(self) -> dict[int, int]:
        return {person.id: side.id for side in self.sides for person in side.players}

    def side_of(self, person: int) -> int:
        return self._sides_by_person[person]


@dataclass(frozen=True)
class Deal:
    """What is known of a round before any cards: its number, who sits where, and who deals."""

    number: int
    lineup: Lineup
    seats: tuple[int, ...]  # the people at the table, in order
    dealer: int  # It means nothing if no player is named.

    @cached_property
    def sides(self) -> tuple[int, ...]:
        """The sides at the table, in the order of their first seats."""
        if not self.lineup.people:
            return tuple(self.lineup.side_names)
        return tuple(dict.fromkeys(map(self.lineup.side_of, self.seats)))
