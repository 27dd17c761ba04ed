"""Melds and matches with their right answers. The cases are model-labelled and checked by a second scorer."""

import json

import pytest

from scorekeeper.games import pendorcho, pentarex

from .support.matches import TESTS, score

MELDS = json.loads((TESTS / "cases" / "melds.json").read_text(encoding="utf-8"))
MATCHES = [
    case
    for name in ("matches", "tables")
    for case in json.loads((TESTS / "cases" / f"{name}.json").read_text(encoding="utf-8"))
]


@pytest.mark.parametrize("case", MELDS, ids=lambda case: f"{case['game']} {case['cards']}")
def test_meld(case):
    if case["game"] == "pendorcho":
        meld = pendorcho.read_meld(case["cards"])
    else:
        meld = pentarex.read_meld(case["cards"], trump=case["trump"], runs=case["runs"])
    assert {problem.code for problem in meld.problems} == ({case["error"]} if "error" in case else set())
    if "points" in case:
        assert (meld.pure, meld.points) == (case["pure"], case["points"])


@pytest.mark.parametrize("case", MATCHES, ids=lambda case: case["name"])
def test_match(case):
    result, expected = score(case["match"]), case["expect"]
    found = {
        severity: {problem["code"] for problem in result["problems"] if problem["severity"] == severity}
        for severity in ("error", "warning")
    }
    if "error" in expected:
        assert found["error"] == {expected["error"]}
        assert not result["finished"]
    else:
        assert not found["error"]
        assert (result["totals"], result["winners"]) == (expected["totals"], expected.get("winners", []))
        assert result["finished"] == bool(expected.get("winners"))
    if "warning" in expected:
        assert expected["warning"] in found["warning"]
