"""Checks that a match can be played as it is set up."""

from collections.abc import Callable, Collection, Iterator, Mapping

from . import limits
from .match import Setup
from .names import name_key, visible_key
from .problems import Problem


def check_setup(setup: Setup) -> list[Problem]:
    """Returns the problems with the line-up, the names and the options.

    A problem's `part` names the field at fault: `player-ID`, `team-ID` or the name of an option.
    """
    problems = [*_check_lineup(setup), *_check_all_names(setup, name_key)]
    return problems + (list(_check_options(setup)) or setup.game.check_lineup(setup.lineup))


def check_typed_setup(setup: Setup, stored: Setup | None = None) -> list[Problem]:
    """Checks a set-up from a form like `check_setup`, and also refuses names that only look alike.

    Such names are let through if the `stored` set-up has them already.
    """
    tolerated = list(_check_all_names(stored, visible_key)) if stored else []
    return check_setup(setup) or [p for p in _check_all_names(setup, visible_key) if p not in tolerated]


def _check_lineup(setup: Setup) -> Iterator[Problem]:
    game = setup.game
    sizes = {len(side.players) for side in setup.sides}
    if game.has_teams and sizes == {0} and len(setup.sides) in dict(game.lineups):
        return  # Teams can play without naming their players.
    if len(sizes) > 1:
        yield Problem("bad_setup", "unequal_teams")
    elif (len(setup.sides), *sizes) not in game.lineups:
        if game.has_teams:
            yield Problem("bad_setup", "team_count", {"lineups": game.lineups})
        else:
            params = {"count": len(setup.sides), "least": game.lineups[0][0], "most": game.lineups[-1][0]}
            yield Problem("bad_setup", "player_count", params)
    elif setup.first_dealer not in setup.lineup.names:
        yield Problem("bad_setup", "dealer")


def _check_all_names(setup: Setup, key: Callable[[str], str]) -> Iterator[Problem]:
    yield from _check_names(setup.lineup.names, "player", key)
    if setup.game.has_teams:
        yield from _check_names(setup.lineup.side_names, "team", key, setup.lineup.names.values())


def _check_names(
    names: Mapping[int, str], kind: str, key: Callable[[str], str], players: Collection[str] = ()
) -> Iterator[Problem]:
    """Checks the names of players or of teams. The names of `players` take no room in a team's name."""
    seen = set()
    for owner, name in names.items():
        part = f"{kind}-{owner}"
        if not key(name):
            yield Problem("bad_setup", "blank_name", part=part)
        elif len(name) - sum(len(each) for each in players if each in name) > limits.NAME_LENGTH:
            yield Problem("bad_setup", "long_name", {"name": name, "limit": limits.NAME_LENGTH}, part=part)
        elif key(name) in seen:
            yield Problem("bad_setup", "repeated_name", {"name": name}, part=part)
        seen.add(key(name))


def _check_options(setup: Setup) -> Iterator[Problem]:
    chosen = setup.game.chosen
    for name in setup.unknown_options:
        yield Problem("bad_setup", "unknown_option", {"name": name, "choices": tuple(chosen)})
    for option in setup.game.options:
        if option.allows(chosen[option.name]):
            continue
        params = {"name": option.name, "value": str(chosen[option.name])}
        if option.bounds is None:
            yield Problem("bad_setup", "option_value", params | {"choices": option.choices}, part=option.name)
        else:
            bounds = {"least": option.bounds.least, "most": option.bounds.most}
            yield Problem("bad_setup", "out_of_bounds", params | bounds, part=option.name)
