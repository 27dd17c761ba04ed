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


def people_in(match):
    return match.get("players") or [name for team in match["teams"] for name in team["players"]]


def _with_decisions(match, rng):
    sides = match.get("players") or [team["name"] for team in match["teams"]]
    rounds = match["rounds"]
    for round_ in rounds:
        round_["scores"] = {side: rng.randint(-99, 999) for side in sides[:2] if rng.random() < 0.2}
        note = rng.choice(["", "misdeal", "<b> =1"])
        round_["adjustments"] = [{"side": rng.choice(sides[:2]), "points": -15, "note": note}] * rng.randint(
            0, 2
        )
    # Those beyond the first two come late, or go early.
    for name in match.get("players", [])[2:] if rounds else ():
        position = rng.randrange(len(rounds))
        if rng.random() < 0.5:
            rounds[position].setdefault("joins", {})[name] = rng.choice([None, 30])
            absent = rounds[:position]
        else:
            rounds[position].setdefault("leaves", []).append(name)
            absent = rounds[position:]
        for round_ in absent:
            round_["hands"].pop(name, None)
    if "players" in match and rounds:
        rng.choice(rounds)["hands"][sides[0]] = {"away": True}
    match["options"]["value_joker"] = rng.choice([25, 50])
    return match | {"format": 2, "ended": rng.random() < 0.5}


def matches_with_decisions():
    return st.builds(_with_decisions, matches(), st.randoms(use_true_random=True))
