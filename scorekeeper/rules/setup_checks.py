"""Whether a match can be played as set up."""

from collections.abc import Iterator, Sequence

from . import limits
from .match import Setup, name_key
from .problems import Problem


def check_setup(setup: Setup) -> list[Problem]:
    problems = [*_check_lineup(setup), *_check_names(setup.players, "player")]
    if setup.game.has_teams:
        problems += _check_names([side.name for side in setup.sides], "team")
    return problems + (list(_check_options(setup)) or setup.game.check_options(setup))


def _check_lineup(setup: Setup) -> Iterator[Problem]:
    game = setup.game
    sizes = {len(side.players) for side in setup.sides}
    if len(sizes) > 1:
        yield Problem("bad_setup", "unequal_teams")
    elif (len(setup.sides), *sizes) not in game.lineups:
        params = {"count": len(setup.players), "lineups": game.lineups}
        yield Problem("bad_setup", "team_count" if game.has_teams else "player_count", params)
    elif not 0 <= setup.first_dealer < len(setup.players):
        yield Problem("bad_setup", "dealer")


def _check_names(names: Sequence[str], kind: str) -> Iterator[Problem]:
    seen = set()
    for position, name in enumerate(names):
        part = f"{kind}-{position}"
        if not name:
            yield Problem("bad_setup", "blank_name", part=part)
        elif len(name) > limits.NAME_LENGTH:
            yield Problem("bad_setup", "long_name", {"name": name, "limit": limits.NAME_LENGTH}, part=part)
        elif name_key(name) in seen:
            yield Problem("bad_setup", "repeated_name", {"name": name}, part=part)
        seen.add(name_key(name))


def _check_options(setup: Setup) -> Iterator[Problem]:
    known = {option.name: option for option in setup.game.options}
    for name, value in setup.options.items():
        if name not in known:
            yield Problem("bad_setup", "unknown_option", {"name": name, "choices": tuple(known)})
        elif not known[name].allows(value):
            params = {"name": name, "value": value, "choices": known[name].choices}
            yield Problem(
                "bad_setup", "option_value" if known[name].choices else "not_positive", params, part=name
            )
