"""What the set-up's template is handed."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..rules.game import Game
from ..rules.problems import Problem
from ..words.language import _
from ..words.problems import lineup_text
from .setup_forms import Fields, name_field, shape_value, team_field
from .table.house_rules import HouseRules, house_rules, read_options

NAMES_IN_VIEW = 4  # at a new match without teams


@dataclass(frozen=True)
class NameField:
    name: str
    value: str
    prompt: str
    label: str
    deals: bool = False


@dataclass(frozen=True)
class Panel:
    """A team, or all the players of a game without teams."""

    legend: str
    players: list[NameField]
    folded: list[NameField]
    team: NameField | None = None

    @property
    def unfolded(self) -> bool:
        return any(field.value for field in self.folded)


@dataclass(frozen=True)
class Shape:
    value: str
    label: str
    chosen: bool


@dataclass(frozen=True)
class SetupForm:
    shapes: list[Shape]
    panels: list[Panel]
    rules: HouseRules
    overall: list[Problem]  # those that belong to no field


def setup_form(
    game: Game, fields: Fields, shape: tuple[int, int], problems: Sequence[Problem], *, new: bool
) -> SetupForm:
    count, size = shape
    if game.has_teams:
        panels = [_team(fields, side, size) for side in range(count)]
    else:
        players = [_player(fields, name_field(side, 0), side + 1) for side in range(count)]
        in_view = NAMES_IN_VIEW if new else count
        legend = _("Players, in the order they sit") if new else _("Players")
        panels = [Panel(legend, players[:in_view], players[in_view:])]
    shapes = [
        Shape(shape_value(each), lineup_text(*each), shape_value(each) == fields["lineup"])
        for each in (game.lineups if game.has_teams and new else ())
    ]
    overall = [problem for problem in problems if not problem.part]
    return SetupForm(shapes, panels, house_rules(read_options(game, fields), problems), overall)


def _team(fields: Fields, side: int, size: int) -> Panel:
    legend, prompt = _("Team %(number)s", number=side + 1), _("Team name (optional)")
    players = [_player(fields, name_field(side, seat), seat + 1, legend) for seat in range(size)]
    name = NameField(team_field(side), fields.get(team_field(side), ""), prompt, f"{prompt}, {side + 1}")
    return Panel(legend, players, [], name)


def _player(fields: Fields, name: str, number: int, team: str = "") -> NameField:
    prompt = _("Player %(number)s", number=number)
    label = f"{prompt}, {team}" if team else prompt
    return NameField(name, fields.get(name, ""), prompt, label, deals=fields.get("dealer") == name)
