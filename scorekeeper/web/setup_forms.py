"""The forms that start a match or change its names and rules."""

import hashlib
import secrets
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from flask_wtf import FlaskForm
from flask_wtf.file import FileField
from wtforms import HiddenField, StringField

from ..rules import limits
from ..rules.game import Game
from ..rules.match import Setup, Side, tidy_name
from ..rules.numbers import read_number
from ..rules.problems import InputError, placed
from ..rules.setup_checks import check_setup


class NewMatchForm(FlaskForm):  # type: ignore[misc]
    nonce = HiddenField(default=lambda: secrets.token_urlsafe(12))

    def request_key(self, content: bytes) -> str:
        """The same for a double tap, and different once anything in the form has changed."""
        nonce = self.nonce.data if self.nonce.raw_data and self.nonce.data else secrets.token_urlsafe(12)
        return hashlib.sha256(nonce.encode() + content).hexdigest()


class ImportForm(NewMatchForm):
    file = FileField()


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
        sides = tuple(self._side(game, side, size) for side in places)
        dealer = seats.index(self.dealer.data) if self.dealer.data in seats else -1
        if dealer < 0 and self.dealer.data == self.dealer.default:
            dealer = 0
        setup = Setup(game, sides, self._options(game), dealer)

        fields = {f"player-{seat}": field for seat, field in enumerate(seats)}
        problems = [placed([p], part=fields.get(p.part, p.part))[0] for p in check_setup(setup)]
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

    def _side(self, game: Game, side: int, size: int) -> Side:
        players = tuple(self._name(f"name-{side}-{player}") for player in range(size))
        return Side((game.has_teams and self._name(f"team-{side}")) or _named_after(players), players)

    def _options(self, game: Game) -> dict[str, Any]:
        options: dict[str, Any] = {name: (self[name].data or "").strip() for name in game.defaults}
        for name, default in game.defaults.items():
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
    names += [*(f"team-{side}" for side in range(count)), *game.defaults]
    data = {"lineup": "{}x{}".format(*game.lineups[0]), "revision": str(revision)}
    data |= {name: str(value) for name, value in (current.options if current else game.defaults).items()}
    if current:
        for position, side in enumerate(current.sides):
            data[f"team-{position}"] = "" if side.name == _named_after(side.players) else side.name
            data |= {f"name-{position}-{player}": name for player, name in enumerate(side.players)}
        player, position = divmod(current.first_dealer, len(current.sides))
        data["dealer"] = f"name-{position}-{player}"
    form: SetupForm = type("GameSetupForm", (SetupForm,), {name: StringField() for name in names})(data=data)
    return form


def _named_after(players: Sequence[str]) -> str:
    name = " & ".join(players)
    if len(name) <= limits.NAME_LENGTH or len(players) == 1:
        return name
    return " & ".join(player[: limits.NAME_LENGTH // len(players) - 3].strip() for player in players)
