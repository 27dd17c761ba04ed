import random
from collections import Counter
from itertools import combinations_with_replacement

import pytest

from scorekeeper.games.pentarex import arrange, read_meld
from scorekeeper.rules.entries import Slot

from ...support import naive
from ...support.examples import examples
from ...support.matches import codes, pentarex, score, sheet_of

RUNS = ["any_suit", "one_suit"]


def check_arrangement(cards, trump, runs, expected, **values):
    result = arrange(naive.text(cards), trump=naive.FACES[trump], runs=runs, **values)
    assert result.points == expected, (naive.text(cards), trump)
    by_name = {naive.text([card]): card for card in cards}
    melds = [[by_name[name] for name in meld.split()] for meld in result.melds]
    left = [by_name[name] for name in result.left.split()]
    assert Counter(left + [card for meld in melds for card in meld]) == Counter(cards)
    assert all(naive.is_meld(meld, trump, runs == "one_suit") for meld in melds)
    assert sum(naive.cost(card, trump, **values) for card in left) == result.points


@pytest.mark.parametrize("runs", RUNS)
def test_arrange_equals_a_brute_force_over_melds_of_every_size(runs):
    rng = random.Random(3)
    for _ in examples(800):
        trump, size = rng.randint(4, 13), rng.randint(0, 10)
        cards = rng.choice([rng.sample(naive.DECK, size), naive.hard_hand(rng, trump, size)])
        check_arrangement(
            cards, trump, runs, naive.least_points(cards, trump, runs == "one_suit", range(3, size + 1))
        )


@pytest.mark.parametrize("runs", RUNS)
def test_arrange_equals_the_naive_search_on_full_hands(runs):
    rng = random.Random(4)
    for _ in examples(150):
        trump = rng.randint(4, 13)
        cards = rng.choice([rng.sample(naive.DECK, 14), naive.hard_hand(rng, trump)])
        check_arrangement(cards, trump, runs, naive.least_points(cards, trump, runs == "one_suit"))


@pytest.mark.parametrize("runs", RUNS)
def test_arrange_equals_the_naive_search_under_any_house_values(runs):
    rng = random.Random(8)
    for _ in examples(600):
        trump, size = rng.randint(4, 13), rng.randint(1, 11)
        values = {name: rng.choice([1, 3, rng.randint(1, 999)]) for name in ("value_trump", "value_joker")}
        cards = rng.choice([rng.sample(naive.DECK, size), naive.hard_hand(rng, trump, size)])
        expected = naive.least_points(cards, trump, runs == "one_suit", **values)
        check_arrangement(cards, trump, runs, expected, **values)


def test_a_typed_total_follows_the_house_values():
    assert [codes(pentarex((3, 0, 5), **values)) for values in ({}, {"value_joker": 3})] == [
        ["impossible_points"],
        [],
    ]


@pytest.mark.parametrize("runs", RUNS)
def test_read_meld_agrees_with_the_naive_check_in_any_order(runs):
    rng = random.Random(5)
    for _ in examples(3000):
        trump = rng.randint(4, 13)
        cards = naive.hard_hand(rng, trump, rng.choice((2, 3, 3, 4, 5, 10, 11)))
        meld = read_meld(naive.text(cards), trump, runs)
        assert (not meld.problems) == naive.is_meld(cards, trump, runs == "one_suit"), (cards, trump)
        assert meld == read_meld(naive.text(rng.sample(cards, len(cards))), trump, runs)


@pytest.mark.parametrize(
    ("cards", "runs", "code"),
    [
        ("5 6 X", "any_suit", "unknown_card"),
        ("5x8 6x7", "any_suit", "hand_size"),
        ("5 6H JK", "one_suit", "suits_needed"),
    ],
)
def test_arrange_refuses_what_it_cannot_arrange(cards, runs, code):
    with pytest.raises(ValueError, match=code) as refusal:
        arrange(cards, trump="K", runs=runs)
    assert [problem.code for problem in refusal.value.problems] == [code]


@pytest.mark.parametrize("arguments", [{"trump": "3"}, {"trump": "JK"}, {"trump": "4", "runs": "mixed"}])
def test_a_wrong_argument_is_named(arguments):
    with pytest.raises(ValueError, match="must be one of"):
        read_meld("5 6 7", **arguments)


@pytest.mark.parametrize(
    ("hand", "expected"),
    [
        ("5", []),
        ("5 9", ["odd_card_count"]),
        ("5 9 K", ["odd_card_count"]),
        ("5 7 9 K", []),
        ("5 7 9 J K", ["odd_card_count"]),
        ({"melds": ["9 9 9"], "left": "5 K"}, ["odd_card_count"]),
        ({"melds": ["9 9 9"]}, ["hand_size"]),
        ({"melds": ["9 9 9"], "left": "9"}, ["better_arrangement"]),
        ({"cards": "5 6 7"}, ["hand_size"]),
        ({"cards": "5x7 6x7 7x7"}, ["hand_size"]),
        ({"points": 200}, []),
        ({"points": 201}, ["impossible_points"]),
        ({"points": 4}, ["impossible_points"]),
        ({"points": -5}, ["impossible_points"]),
        ({"points": "9+13"}, []),
        ("5H 5H 5H 9", ["better_arrangement", "too_many_copies"]),
    ],
)
def test_checks_on_a_hand_in_round_one(hand, expected):
    assert codes(pentarex((hand, 0, 5))) == expected


def test_possible_totals_are_exactly_the_sums_of_real_cards():
    values = [5, 6, 7, 8, 9, 10, 11, 12, 13, 20, 40]
    sums = {
        sum(cards)
        for n in range(6)
        for cards in combinations_with_replacement(values, n)
        if cards.count(40) <= 4
    }
    assert {points for points in range(210) if not codes(pentarex((points, 0, 5), decks=1))} == sums


@pytest.mark.parametrize(
    ("hand", "offered"),
    [
        ("5 6 7 K", None),
        ("5H 6H 7 K", None),
        ("5H 6H 7H K", 13),
        ("5 5 5 K", 13),
        ({"melds": ["5 6 7"], "left": "8"}, None),
        ({"melds": ["5H 6 7"], "left": "8H"}, 0),
        ({"melds": ["5 6 7"], "left": "JK"}, 0),
    ],
)
def test_a_cheaper_arrangement_is_offered_only_when_the_suits_make_it_certain(hand, offered):
    sheet = sheet_of(pentarex((hand, 0, 5), runs="one_suit"))
    round_, slot = sheet.rounds[0], Slot("hand", 0)
    offer = round_.readings[slot].offer
    assert (offer and sheet.try_entry(round_, slot, offer).points[0]) == offered
    assert not (offer and sheet.try_entry(round_, slot, offer).errors)


def test_nobody_going_out_is_a_warning_and_five_kings_excuse_it():
    assert codes(pentarex((5, 6, 7))) == ["nobody_went_out"]
    assert codes(pentarex(({"five_kings": True}, 6, 7))) == codes(pentarex((0, 0, 7))) == []


@pytest.mark.parametrize(
    "hand", ["Kx5", {"cards": "Kx5 9"}, {"melds": ["K K K"], "left": "K K"}, {"five_kings": True}]
)
def test_five_kings_wipe_the_total_however_they_are_entered(hand):
    result = score(pentarex((30, 0, 5), (hand, 9, 8)))
    assert (result["rounds"][1]["points"]["Lisa"], result["totals"]["Lisa"], result["problems"]) == (
        -30,
        0,
        [],
    )


@pytest.mark.parametrize(
    "hand",
    [{"cards": "Kx5"}, {"melds": ["Kx5"]}, {"melds": ["Kx5", "9"]}, {"melds": ["K K K 5"], "left": "K K"}],
)
def test_five_kings_are_a_whole_entry_whatever_else_is_entered(hand):
    result = score(pentarex(*[(22, 0, 9)] * 3, (hand, 9, 8)))
    assert (result["totals"]["Lisa"], result["problems"]) == (0, [])


def test_five_kings_do_not_excuse_more_cards_than_a_hand_can_hold():
    assert codes(pentarex(({"cards": "Kx5 9"}, 0, 5))) == ["hand_size"]


def test_the_five_kings_button_takes_five_kings_from_the_deck():
    assert codes(pentarex(({"five_kings": True}, "K", 0), decks=1)) == ["too_many_copies"]


def test_five_kings_in_round_ten_are_only_wilds():
    result = score(pentarex(*[(20, 0, 20)] * 9, ("Kx5", 0, 20)))
    assert result["totals"]["Lisa"] == 280
