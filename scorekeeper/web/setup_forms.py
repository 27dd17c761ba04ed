"""A set-up as the fields of a form, and back.

`name-S-P` holds player P of side S, `team-S` a team's own name, and `dealer` names the first dealer's field.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date

from ..rules.game import Game
from ..rules.match import Setup
from ..rules.names import name_key, tidy_name
from ..rules.people import Lineup, Person, Side
from ..rules.problems import InputError, Problem
from ..store.team_names import language_of, named_after
from ..words.language import language
from .table.house_rules import read_options

Fields = Mapping[str, str]

_FIRST = "name-0-0"
_YEARS = range(1900, 3000)


@dataclass(frozen=True)
class Typed:
    """A set-up that is not checked yet."""

    setup: Setup
    fields: Fields
    places: Mapping[str, str]  # the field for each part that a problem can name

    def beside_fields(self, problems: Sequence[Problem]) -> list[Problem]:
        """A problem with someone who is not on the form goes to its top."""
        known = {*self.setup.game.chosen, "date"}
        found = [
            replace(p, part=self.places.get(p.part, p.part if p.part in known else "")) for p in problems
        ]
        # A team that is named after its players is not at fault for their names.
        return [p for p in found if not p.part.startswith("team-") or _name(self.fields, p.part)] or found


def name_field(side: int, player: int) -> str:
    return f"name-{side}-{player}"


def team_field(side: int) -> str:
    return f"team-{side}"


def shape_of(setup: Setup) -> tuple[int, int]:
    return len(setup.sides), len(setup.sides[0].players)


def largest_shape(game: Game) -> tuple[int, int]:
    return max(sides for sides, _ in game.lineups), max(size for _, size in game.lineups)


def shape_value(shape: tuple[int, int]) -> str:
    return "{}x{}".format(*shape)


def empty_fields(game: Game) -> dict[str, str]:
    return {"lineup": shape_value(game.lineups[0]), "dealer": _FIRST}


def fields_of(setup: Setup, day: date | None = None) -> dict[str, str]:
    fields = {name: str(value) for name, value in setup.game.chosen.items()}
    fields |= {"lineup": shape_value(shape_of(setup)), "date": day.isoformat() if day else ""}
    for position, side in enumerate(setup.sides):
        fields[team_field(position)] = "" if language_of(side) else side.name
        for seat, person in enumerate(side.players):
            fields[name_field(position, seat)] = person.name
            if person.id == setup.first_dealer:
                fields["dealer"] = name_field(position, seat)
    return fields


def read_new(game: Game, fields: Fields) -> Typed:
    if game.has_teams:
        count, size = {shape_value(shape): shape for shape in game.lineups}.get(
            fields["lineup"], game.lineups[0]
        )
        positions = list(range(count))
    else:  # There is no question about numbers: whoever is named plays.
        count, size = largest_shape(game)
        positions = [side for side in range(count) if _name(fields, name_field(side, 0))]
    seats = [name_field(side, player) for player in range(size) for side in positions]
    if seats and fields["dealer"] == _FIRST:
        fields = {**fields, "dealer": seats[0]}
    teams = {position: (side, language()) for side, position in enumerate(positions)}
    return _read(game, fields, {field: person for person, field in enumerate(seats)}, teams)


def read_changed(shown: Setup, fields: Fields) -> Typed:
    teams = {
        position: (side.id, language_of(side) or language()) for position, side in enumerate(shown.sides)
    }
    return _read(shown.game, fields, _who_is_meant(shown, fields), teams)


def read_date(fields: Fields) -> date | None:
    if not (text := fields["date"].strip()):
        return None
    try:
        day = date.fromisoformat(text)
    except ValueError:
        day = date.min
    if day.year not in _YEARS:
        raise InputError(Problem("bad_setup", "date", {"value": text}, part="date"))
    return day


def _who_is_meant(shown: Setup, fields: Fields) -> dict[str, int]:
    """By field. A name that has moved to another field takes its person along, so no score changes hands."""
    was = {
        name_field(position, seat): person
        for position, side in enumerate(shown.sides)
        for seat, person in enumerate(side.players)
    }
    typed = {field: name_key(fields[field]) for field in was}
    meant = {field: person.id for field, person in was.items() if name_key(person.name) == typed[field]}
    for field in was:
        for person in was.values():
            if name_key(person.name) == typed[field] and person.id not in meant.values():
                meant.setdefault(field, person.id)
    renamed = iter([person.id for person in was.values() if person.id not in meant.values()])
    return {field: meant[field] if field in meant else next(renamed) for field in was}


def _read(
    game: Game, fields: Fields, people: Mapping[str, int], teams: Mapping[int, tuple[int, str]]
) -> Typed:
    """`people` has an id for each name's field, and `teams` an id and a language for each position."""
    sides, places = [], {f"player-{person}": field for field, person in people.items()}
    for position, (side, named_in) in teams.items():
        own = [name_field(position, seat) for seat in range(len(people) // len(teams))]
        players = tuple(Person(people[field], _name(fields, field)) for field in own)
        if game.has_teams:
            name = _name(fields, team_field(position)) or named_after([p.name for p in players], named_in)
            sides.append(Side(side, name, players))
            places[f"team-{side}"] = team_field(position)
        else:
            sides.append(Side.alone(players[0]))
    setup = Setup(read_options(game, fields), Lineup(tuple(sides)), people.get(fields["dealer"], -1))
    return Typed(setup, fields, places)


def _name(fields: Fields, field: str) -> str:
    return tidy_name(fields.get(field, ""))
