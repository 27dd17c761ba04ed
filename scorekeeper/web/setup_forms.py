"""The forms that start a match or change its names and rules."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from wtforms import HiddenField, StringField

from ..rules import limits
from ..rules.game import Game
from ..rules.match import Setup
from ..rules.names import tidy_name
from ..rules.numbers import read_number
from ..rules.people import Lineup
from ..rules.problems import InputError, placed
from ..rules.setup_checks import check_typed_setup
from .starting import NewMatchForm


class SetupForm(NewMatchForm):
    """`setup_form` adds a game's fields: `team-S`, `name-S-P` for player P of side S, and its options."""

    revision = HiddenField()
    lineup = StringField()
    dealer = StringField(default="name-0-0")  # the field that holds the first dealer's name

    def read(self, game: Game, current: Setup | None = None) -> Setup:
        """Seats are fixed once play starts. Raises InputError, with each `part` naming a field."""
        count, size = lineup_of(current) if current else self._lineup(game)
        # Without teams there is no question about numbers: whoever is named plays.
        places = [side for side in range(count) if current or game.has_teams or self._name(f"name-{side}-0")]
        seats = [f"name-{side}-{player}" for player in range(size) for side in places]
        lineup = Lineup.of_teams([self._side(game, side, size) for side in places])
        dealer = seats.index(self.dealer.data) if self.dealer.data in seats else -1
        if dealer < 0 and self.dealer.data == self.dealer.default:
            dealer = 0
        setup = Setup(game.with_options(self._options(game)), lineup, dealer)

        fields = {f"player-{seat}": field for seat, field in enumerate(seats)}
        problems = [
            placed([p], part=fields.get(p.part, p.part))[0] for p in check_typed_setup(setup, current)
        ]
        # A team that is named after its players is not at fault for their names.
        own = [p for p in problems if not p.part.startswith("team-") or self._name(p.part)]
        if problems:
            raise InputError(*(own or problems))
        return setup

    def _lineup(self, game: Game) -> tuple[int, int]:
        if not game.has_teams:
            return largest_lineup(game)
        return {f"{count}x{size}": (count, size) for count, size in game.lineups}.get(
            self.lineup.data, game.lineups[0]
        )

    def _name(self, field: str) -> str:
        return tidy_name(self[field].data or "")

    def _side(self, game: Game, side: int, size: int) -> tuple[str, tuple[str, ...]]:
        players = tuple(self._name(f"name-{side}-{player}") for player in range(size))
        return (game.has_teams and self._name(f"team-{side}")) or _named_after(players), players

    def _options(self, game: Game) -> dict[str, Any]:
        options: dict[str, Any] = {name: (self[name].data or "").strip() for name in game.chosen}
        for name, default in game.chosen.items():
            if isinstance(default, int):
                with suppress(InputError):  # The set-up check names the text.
                    options[name] = read_number(options[name])
        return options


def lineup_of(setup: Setup) -> tuple[int, int]:
    return len(setup.sides), len(setup.sides[0].players)


def largest_lineup(game: Game) -> tuple[int, int]:
    return max(sides for sides, _ in game.lineups), max(size for _, size in game.lineups)


def setup_form(game: Game, current: Setup | None = None, revision: int = 0) -> SetupForm:
    count, size = largest_lineup(game)
    names = [f"name-{side}-{player}" for side in range(count) for player in range(size)]
    names += [*(f"team-{side}" for side in range(count)), *game.chosen]
    data = {"lineup": "{}x{}".format(*game.lineups[0]), "revision": str(revision)}
    data |= {name: str(value) for name, value in game.chosen.items()}
    if current:
        for position, side in enumerate(current.sides):
            data[f"team-{position}"] = (
                "" if side.name == _named_after([p.name for p in side.players]) else side.name
            )
            data |= {f"name-{position}-{player}": each.name for player, each in enumerate(side.players)}
        player, position = divmod(current.first_dealer, len(current.sides))
        data["dealer"] = f"name-{position}-{player}"
    form: SetupForm = type("GameSetupForm", (SetupForm,), {name: StringField() for name in names})(data=data)
    return form


def _named_after(players: Sequence[str]) -> str:
    name = " & ".join(players)
    if len(name) <= limits.NAME_LENGTH or len(players) == 1:
        return name
    return " & ".join(player[: limits.NAME_LENGTH // len(players) - 3].strip() for player in players)
