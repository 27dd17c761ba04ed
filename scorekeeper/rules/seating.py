"""Works out who is at the table in each round, and who deals."""

from collections.abc import Sequence
from dataclasses import dataclass

from .decisions import DEALER, JOIN, LEAVE, Dealer, Join, Leave, Seats, by_owner
from .entries import Entries
from .match import Setup
from .people import Deal
from .problems import Problem

FEWEST = 2


@dataclass(frozen=True)
class Seating:
    deal: Deal
    order: tuple[int, ...]  # everyone named, so that someone who comes back has their seat
    problems: tuple[Problem, ...] = ()


def before_play(setup: Setup, rounds: Sequence[Entries]) -> Seating:
    """Returns the seating before round 1, as round 0. It has everyone except those who join later."""
    joins_first: dict[int, bool] = {}
    for entries in rounds:
        for person in by_owner(entries, Join):
            joins_first.setdefault(person, True)
        for person in by_owner(entries, Leave):
            joins_first.setdefault(person, False)
    order = tuple(setup.lineup.names)
    seats = tuple(person for person in order if setup.game.has_teams or not joins_first.get(person))
    return Seating(Deal(0, setup.lineup, seats, setup.first_dealer), order)


def seat_next_round(setup: Setup, before: Seating, entries: Entries) -> Seating:
    """Returns the seating of the round after `before`, given that round's entries."""
    names, problems = setup.lineup.names, []
    if not names:  # Teams that have not named their players have no seats, and nobody to deal.
        return Seating(Deal(before.deal.number + 1, setup.lineup, (), before.deal.dealer), ())
    present = set(before.deal.seats)
    joining, leaving = by_owner(entries, Join), by_owner(entries, Leave)
    for kind, people in ((JOIN, joining), (LEAVE, leaving)):
        for person in people:
            params, slots = {"name": names[person]}, (kind.slot(person),)
            if setup.game.has_teams:
                problems.append(Problem("bad_seating", "teams_stay", params, slots=slots))
            elif kind is LEAVE:
                present.discard(person)
            elif person in present:
                problems.append(Problem("bad_seating", "here_already", params, slots=slots))
            else:
                present.add(person)
    if len(present) < FEWEST:
        problems.append(Problem("bad_seating", "too_few"))

    order = before.order
    for seats in by_owner(entries, Seats).values():
        order = tuple(dict.fromkeys([*seats.order, *order]))
    # The first dealer deals round 1. After that the deal moves on, skipping whoever is not there.
    start = order.index(before.deal.dealer) + (before.deal.number > 0)
    in_turn = [person for person in (*order[start:], *order[:start]) if person in present]
    dealer = in_turn[0] if in_turn else before.deal.dealer
    if isinstance(chosen := entries.get(DEALER.slot()), Dealer) and chosen.person in present:
        dealer = chosen.person

    deal = Deal(before.deal.number + 1, setup.lineup, tuple(p for p in order if p in present), dealer)
    return Seating(deal, order, tuple(problems))
