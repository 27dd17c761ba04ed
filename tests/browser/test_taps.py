"""The tap budgets, from the sheet until the round is counted."""

import pytest
from playwright.sync_api import expect

from ..support.matches import example, score
from . import reference


def assert_counted(phone, game, points):
    expect(phone(".grid tbody tr:not(.open)").last.locator("b")).to_have_text(points)
    phone.shows_totals(*score(example(game))["totals"].values())


@pytest.mark.quick_journey
def test_pentarex_as_cards(phone, server):
    phone.open(server.add(example("pentarex", rounds=-1)))
    reference.pentarex_round(phone)
    assert_counted(phone, "pentarex", ["0", "22", "48", "42"])
    assert phone.taps <= 13


def test_pentarex_as_typed_totals(phone, server):
    sheet = server.add(example("pentarex", rounds=-1))
    phone.open(f"{sheet}/r/4/hand-0?mode=points").open(sheet)
    reference.pentarex_round(phone, ("", "2 2", "4 8", "4 2"))
    assert_counted(phone, "pentarex", ["0", "22", "48", "42"])
    assert phone.taps <= 11


@pytest.mark.quick_journey
def test_pendorcho_with_all_55_cards(phone, server):
    phone.open(server.add(example("pendorcho", rounds=-1)))
    reference.pendorcho_hand(phone)
    phone.says("Saved: Hand 2")
    expect(phone(".hand-sheet .sum b")).to_have_text(["1,965", "−185"])
    assert phone.taps <= 43
    phone.save("#next")
    assert_counted(phone, "pendorcho", ["1,965", "−185"])
    phone.tap(phone(".grid tbody tr:not(.open) a").last)
    expect(phone(".card")).to_have_count(55)


def test_pendorcho_as_numbers(phone, server):
    phone.open(server.add(example("pendorcho", rounds=-1)))
    reference.pendorcho_hand_as_numbers(phone)
    phone.save("#next")
    assert_counted(phone, "pendorcho", ["1,965", "−185"])
    assert phone.taps <= 22
