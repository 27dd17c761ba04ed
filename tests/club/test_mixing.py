from collections import Counter
from random import Random

import pytest

from scorekeeper.club.draws import Memory, Method, draw, methods
from scorekeeper.games import GAMES

PENDORCHO, PENTAREX = GAMES["pendorcho"], GAMES["pentarex"]


def evenings(game, people, count, method=Method.MIX, seed=0, **remembered):
    """Yields the tables of several draws in a row, each as its sides."""
    memory, lots = Memory(**remembered), Random(seed)
    for _ in range(count):
        plan = draw(game, lots.sample(range(people), people), method, memory, lots)
        assert sorted(plan.people) == list(range(people))
        tables = [table.sides(game) for table in plan.tables]
        for sides in tables:
            memory.add_match(sides)
        yield tables


def teams(draws):
    return Counter(frozenset(side) for tables in draws for sides in tables for side in sides)


@pytest.mark.parametrize("seed", range(3))
def test_sixteen_people_over_five_draws_repeat_no_partnership(seed):
    assert list(teams(evenings(PENDORCHO, 16, 5, seed=seed)).values()) == [1] * 40


def test_four_people_take_turns_as_partners():
    assert list(teams(evenings(PENDORCHO, 4, 6)).values()) == [2] * 6


def test_opponents_are_mixed_where_there_are_no_partners():
    first, second = evenings(PENTAREX, 25, 2)
    assert {len(set(one) & set(other)) for one in first for other in second} == {1}


def test_a_full_group_is_drawn_without_a_repeated_team():
    assert set(teams(evenings(PENDORCHO, 400, 2)).values()) == {1}


def test_fixed_pairs_stay_together_and_meet_new_opponents():
    pairs = {person: person ^ 1 for person in range(8)}
    draws = list(evenings(PENDORCHO, 8, 3, Method.PAIRS, pairs=pairs))
    assert teams(draws) == {frozenset(pair): 3 for pair in pairs.items()}
    assert len({frozenset(map(frozenset, sides)) for tables in draws for sides in tables}) == 6


def test_an_odd_number_of_pairs_puts_three_at_one_table():
    (tables,) = evenings(PENDORCHO, 10, 1, Method.PAIRS)
    assert [list(map(len, sides)) for sides in tables] == [[2, 2, 2], [2, 2]]
    assert Method.PAIRS not in methods(PENTAREX)


def test_by_standings_the_leaders_meet_and_newcomers_sit_last():
    for tables in evenings(PENDORCHO, 12, 2, Method.STANDINGS, ranked=[99, *range(11, 1, -1)]):
        seated = [{person for side in sides for person in side} for sides in tables]
        assert seated == [{11, 10, 9, 8}, {7, 6, 5, 4}, {3, 2, 1, 0}]
