"""The page's provisional sums equal Python's, under any house values."""

import json
import random
import shutil
import subprocess
from pathlib import Path

import pytest

from scorekeeper.web import create_app

from ..support.matches import pendorcho, pentarex
from ..web.conftest import JSON, Visitor

MATCHES = 20
LADDER = ["A", *map(str, range(2, 11)), "J", "Q", "K", "A"]


def arithmetic(rng, total):
    """As the keypad writes it."""
    times, more = rng.randint(0, 3), rng.randint(0, 9)
    return rng.choice([f"{total}", f"{total + more}-{more}", f"{times}×{more}{total - times * more:+}"])


def pentarex_match(rng):
    values = {"value_trump": rng.randint(1, 99), "value_joker": rng.randint(1, 999)}
    return pentarex(five_kings=rng.choice(["total", "round"]), **rng.choice([values, {}]))


def pentarex_round(rng, number, match):
    ranks = [*LADDER[3:12], "JK"]
    kings = rng.randrange(3) if rng.random() < 0.4 else None
    for person in range(3):
        left = " ".join(rng.sample(ranks, rng.randint(1, 3)))
        plain = str(rng.choice([rank for rank in range(4, 14) if rank != number + 3]))
        ways = [
            ("hand", "left", {"left": left}),
            ("hand", "left", {"nothing": "1"}),
            ("hand", "melds", {"melds": "4 5 6", "left": " ".join(rng.sample(ranks, number))}),
            ("hand", "points", {"points": arithmetic(rng, int(plain))}),
            ("score", "score", {"points": arithmetic(rng, rng.randint(-50, 50))}),
        ]
        feats = [("hand", "five_kings", {"five_kings": "1"}), ("hand", "left", {"left": "K K K K K"})]
        kind, mode, fields = rng.choice(feats if person == kings else ways)
        yield f"{kind}-{person}", mode, fields


def pendorcho_match(rng):
    bonuses = ("pure_bonus", "impure_bonus", "closing_bonus", "no_pendorcho_penalty")
    cards = ("value_low", "value_high", "value_ace", "value_two", "value_joker")
    values = {name: rng.randint(0, 2000) for name in bonuses} | {name: rng.randint(1, 60) for name in cards}
    return pendorcho(target=999_000, **rng.choice([values, {}]))


def escalera(rng, suit, length):
    start = rng.randint(0, len(LADDER) - length)
    cards = [rank + suit for rank in LADDER[start : start + length]]
    if wild := rng.choice(["", "", "JK", "2*", "2"]):
        cards[rng.randrange(1, length - 1)] = wild
    return " ".join(cards)


def pendorcho_round(rng, number, match):
    closer = rng.choice([None, 0, 1, 2, 3])
    took = [str(side) for side in (0, 1) if rng.random() < 0.5 or (closer is not None and closer % 2 == side)]
    yield (
        "ending-0",
        "ending",
        {"closed_by": "nobody" if closer is None else str(closer), "took_pendorcho": took},
    )
    for side, suit in enumerate("SH"):
        pierna = " ".join([rng.choice(LADDER[2:13])] * 3 + rng.choice([[], ["JK"]]))
        counts = {"pure": str(rng.randint(0, 1)), "impure": "1"}
        typed = 14 * match["options"].get("value_low", 5) + match["options"].get("value_joker", 50)
        ways = [("melds", {"melds": f"{escalera(rng, suit, rng.randint(7, 9))}\n{pierna}"})] * 3
        yield f"table-{side}", *rng.choice([*ways, ("points", {"points": arithmetic(rng, typed)} | counts)])
    for person in {0, 1, 2, 3} - {closer}:
        yield f"hand-{person}", "left", {"left": rng.choice(LADDER)}
    if rng.random() < 0.3:
        yield f"score-{rng.randrange(2)}", "score", {"points": arithmetic(rng, rng.randint(-500, 2000))}


def play(visitor, rng, name, new_match, new_round):
    """Three rounds. The page hears of the first few entries, and has the rest in its outbox."""
    match = new_match(rng)
    sheet = visitor.load(match | {"date": f"{rng.randint(1900, 2100)}-01-01"})
    entries = [
        {"number": number, "slot": slot, "mode": mode, "fields": fields}
        for number in (1, 2, 3)
        for slot, mode, fields in new_round(rng, number, match)
    ]
    heard = rng.randrange(len(entries))
    for position, each in enumerate(entries):
        url = f"{sheet}/r/{each['number']}/{each['slot']}"
        if position == heard:
            case = {"name": name, "match": visitor.get(f"{url}?live=1").json, "entries": entries[heard:]}
        form = each["fields"] | {"mode": each["mode"], "number": each["number"], "revision": 999}
        if visitor.post(url, form, headers=JSON).status_code != 200:
            return None
    result = visitor.result(sheet)
    if not all(round_["counted"] for round_ in result["rounds"]):
        return None
    points, totals = result["rounds"][-1]["points"].values(), result["totals"].values()
    return case, {"points": list(points), "totals": list(totals), "missing": []}


@pytest.mark.parametrize(
    "game",
    [("pentarex", pentarex_match, pentarex_round), ("pendorcho", pendorcho_match, pendorcho_round)],
    ids=lambda game: game[0],
)
def test_provisional_sums_equal_pythons(tmp_path, game):
    node = shutil.which("node") or pytest.skip("No Node.js")
    app, rng = create_app(tmp_path), random.Random(11)
    played = list(filter(None, (play(Visitor(app), rng, *game) for _ in range(2 * MATCHES))))
    assert len(played) >= MATCHES  # The others broke a rule, and so have no sums to compare.
    cases, wanted = zip(*played, strict=True)
    script = Path(__file__).with_name("sums.js")
    shown = subprocess.run(
        [node, script], input=json.dumps(cases), capture_output=True, text=True, check=True
    )
    assert json.loads(shown.stdout) == list(wanted)
