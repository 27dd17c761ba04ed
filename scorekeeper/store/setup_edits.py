"""Changing names, rules and the date, while another phone may be changing others."""

from datetime import date
from typing import TypeVar

from ..rules.match import Setup
from ..rules.people import Lineup, Person, Side
from ..rules.problems import InputError
from ..rules.setup_checks import check_typed_setup
from .cells import DATE, SETUP, Bodies, encode_date, encode_setup
from .edits import Edit, StaleError
from .state import State

T = TypeVar("T")


class Merge:
    """The latest set-up with only what one form changed. Where both changed a field, the form's is taken."""

    def __init__(self, shown: State, latest: State, typed: Setup, day: date | None = None) -> None:
        self.clashed = False
        base, theirs = shown.setup, latest.setup
        options = {
            name: self._pick(base.game.chosen[name], mine, theirs.game.chosen[name])
            for name, mine in typed.game.chosen.items()
        }
        self.setup = Setup(
            theirs.game.with_options(options),
            self._lineup(base.lineup, typed.lineup, theirs.lineup, theirs.game.has_teams),
            self._pick(base.first_dealer, typed.first_dealer, theirs.first_dealer),
        )
        self.day = self._pick(shown.match.played_on, day or shown.match.played_on, latest.match.played_on)

    def _pick(self, base: T, mine: T, theirs: T) -> T:
        self.clashed |= base != mine != theirs != base
        return theirs if mine == base else mine

    def _lineup(self, base: Lineup, mine: Lineup, theirs: Lineup, has_teams: bool) -> Lineup:
        def named(owner: int, *names: dict[int, str]) -> str:
            latest = names[2].get(owner) or names[1][owner]
            before = names[0].get(owner, latest)
            return self._pick(before, names[1].get(owner, before), latest)

        def members(lineup: Lineup) -> dict[int, list[int]]:
            return {side.id: [person.id for person in side.players] for side in lineup.sides}

        sides = []
        for side, ids in self._pick(*(list(members(each).items()) for each in (base, mine, theirs))):
            people = tuple(Person(each, named(each, base.names, mine.names, theirs.names)) for each in ids)
            name = named(side, base.side_names, mine.side_names, theirs.side_names)
            sides.append(Side(side, name, people) if has_teams else Side.alone(people[0]))
        return Lineup(tuple(sides))


def change_setup(state: State, shown: State, typed: Setup, day: date | None = None) -> Edit:
    """`shown` is the match as the form showed it."""
    merge = Merge(shown, state, typed, day)
    if merge.clashed:
        raise StaleError("setup")
    if problems := check_typed_setup(merge.setup, state.setup):
        raise InputError(*problems)
    bodies: Bodies = {} if merge.setup == state.setup else {SETUP: encode_setup(merge.setup)}
    if merge.day:
        bodies[DATE] = encode_date(merge.day)
    return Edit("setup", bodies, merged=True)
