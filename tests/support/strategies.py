"""Matches of either game, mostly legal, with some gaps and mistakes."""

from hypothesis import strategies as st

from . import naive
from .matches import TEAMS, pendorcho, pentarex

MELDS = [
    "3H 4H 5H 6H 7H 8H 9H",
    "K K K K K K JK",
    "8S 9S 10S",
    "5 5 5",
    "9C 10C 2* QC",
    "2D 3D 4D",
    "A A 2",
    "7H 9S JD",
]


def _pentarex_match(rng):
    players = ["Åsa", "O'Neil", "<b>", "=1+1"][: rng.randint(2, 4)]

    def hand(dealt):
        cards = rng.sample(naive.DECK, dealt)
        return rng.choice(
            [
                *[
                    0,
                    rng.randint(14, 40),
                    naive.text(cards[: rng.randint(0, 3)]),
                    {"cards": naive.text(cards)},
                ]
                * 3,
                {"melds": ["9 JK 9"], "left": naive.text(cards[3:])},
                {"five_kings": True},
                None,
            ]
        )

    rounds = [[hand(number + 3) for _ in players] for number in range(1, rng.randint(1, 11))]
    options = {"runs": rng.choice(["any_suit", "one_suit"]), "five_kings": rng.choice(["total", "round"])}
    return pentarex(*rounds, players=players, **options) | {"first_dealer": rng.choice(players)}


def _pendorcho_match(rng):
    def table():
        typed = {"points": 5 * rng.randint(20, 80), "pure": rng.randint(0, 1), "impure": 1}
        return rng.choice([typed, {"melds": rng.sample(MELDS, rng.randint(0, 3))}])

    def hand():
        closer = rng.choice([None, "Ana", "Dani"])
        holders = [name for team in TEAMS for name in team["players"] if name != closer]
        return {
            "ending": {
                "closed_by": closer,
                "took_pendorcho": rng.choice([["Nosotros"], ["Nosotros", "Ellos"]]),
            },
            "tables": {team["name"]: table() for team in TEAMS},
            "hands": {
                name: rng.choice([{"points": 25}, {"left": "4 Q 6"}, {"left": ""}]) for name in holders
            },
        }

    return pendorcho(*[hand() for _ in range(rng.randint(0, 6))], target=rng.choice([2000, 7000]))


def matches():
    rng = st.randoms(use_true_random=True)  # Seeded by Hypothesis.
    return st.builds(_pentarex_match, rng) | st.builds(_pendorcho_match, rng)
