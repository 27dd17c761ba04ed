"""The obvious way to arrange a Pentarex hand, sharing no code with the real one.

It is the oracle for the tests and the baseline for the benchmark.
A card is (rank, suit); a joker's rank is 0.
"""

from functools import cache
from itertools import combinations

FACES = {0: "JK", 11: "J", 12: "Q", 13: "K"} | {rank: str(rank) for rank in range(4, 11)}
DECK = [(rank, suit) for rank in range(4, 14) for suit in "SHDCE"] * 2 + [(0, "")] * 8


def text(cards):
    return " ".join(FACES[rank] + suit for rank, suit in cards)


def cost(card, trump, value_trump=20, value_joker=40):
    return value_joker if card[0] == 0 else value_trump if card[0] == trump else card[0]


def is_meld(cards, trump, one_suit):
    naturals = [card for card in cards if card[0] and card[0] != trump]
    ranks = {rank for rank, _ in naturals}
    if len(ranks) <= 1:
        return len(cards) >= 3
    if len(ranks) < len(naturals) or (one_suit and len({suit for _, suit in naturals}) > 1):
        return False
    return max(max(ranks) - min(ranks) + 1, 3) <= len(cards) <= 10


def least_points(cards, trump, one_suit, sizes=(3, 4, 5), **values):
    """Tests every subset of these sizes, then searches with a memo."""
    by_first_card = [[] for _ in cards]
    for size in sizes:
        for chosen in combinations(range(len(cards)), size):
            if is_meld([cards[i] for i in chosen], trump, one_suit):
                by_first_card[chosen[0]].append(sum(1 << i for i in chosen))

    @cache
    def search(hand):
        if not hand:
            return 0
        first = (hand & -hand).bit_length() - 1
        best = cost(cards[first], trump, **values) + search(hand ^ 1 << first)
        for meld in by_first_card[first]:
            if meld & hand == meld:
                best = min(best, search(hand ^ meld))
        return best

    return search((1 << len(cards)) - 1)


def hard_hand(random, trump, size=14):
    """Wild-heavy, dense in a few ranks or suits, or both."""
    low, suits = random.randint(4, 13), random.sample("SHDCE", random.randint(1, 5))
    high = low + random.choice((0, 1, 2, 3, 4, 9))
    pool = [card for card in DECK if low <= card[0] <= high and card[0] != trump and card[1] in suits]
    wilds = random.sample(
        [card for card in DECK if card[0] in (0, trump)], min(size, random.choice((0, 1, 2, 3, 4, 6, 9)))
    )
    hand = wilds + random.sample(pool, min(len(pool), size - len(wilds), random.randint(8, 14)))
    rest = DECK.copy()
    for card in hand:
        rest.remove(card)
    return hand + random.sample(rest, size - len(hand))
