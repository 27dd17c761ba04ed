"""Teams that are named after players with long names."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.editing.team_names import named_after, with_players
from scorekeeper.rules import limits
from scorekeeper.rules.people import Person, Side

from ..support.fonts import FONTS, print_in
from ..support.forms import Form
from ..support.matches import pdf_pages, pendorcho

LONG = ["María de los Ángeles Fernández", "Ann-Charlotte Söderström"]


@pytest.mark.parametrize(
    ("players", "language", "name"),
    [
        (LONG, "en", "María de los Ángeles… & Ann-Charlotte…"),
        (["Bo", LONG[0] + " Etcheverr"], "sv", "Bo och María de los Ángeles Fernández…"),
        (["W" * 40, "I" * 40], "es_AR", "W" * 17 + "… e " + "I" * 17 + "…"),
        (["Eva", "Anna", "Gunilla"], "en", "Eva, Anna & Gunilla"),
        (["A" * 20, "B" * 17], "en", "A" * 20 + " & " + "B" * 17),
    ],
)
def test_a_name_is_shortened_only_as_far_as_needed_and_says_so(players, language, name):
    assert named_after(players, language) == name


@given(st.lists(st.text("Ii é-", min_size=1, max_size=40), min_size=2, max_size=3))
def test_any_names_fit(players):
    assert all(len(named_after(players, each)) <= limits.NAME_LENGTH for each in ("en", "es_AR", "sv"))


def test_a_name_that_an_earlier_release_cut_still_follows_its_players(lisa):
    match = pendorcho()
    match["teams"] = [{"name": "María de los Ánge & Ann-Charlotte Söd", "players": LONG}, match["teams"][1]]
    sheet = lisa.load(match)
    Form(lisa, f"{sheet}/players", "rename-0").send(name="Mari")
    assert list(lisa.result(sheet)["totals"]) == ["Mari & Ann-Charlotte Söderström", "Ellos"]


def test_three_names_as_an_earlier_release_joined_them_still_follow_their_players():
    players = [Person(number, name) for number, name in enumerate(["Eva", "Anna", "Gunilla"])]
    side = Side(0, "Eva & Anna & Gunilla", tuple(players))
    assert with_players(side, [Person(0, "Evy"), *players[1:]]).name == "Evy, Anna & Gunilla"


@pytest.mark.parametrize("font", FONTS)
def test_a_name_that_its_box_on_a_blank_sheet_cannot_hold_ends_with_an_ellipsis(
    lisa, pango, font, tmp_path, monkeypatch
):
    print_in(font, tmp_path / "fonts", monkeypatch)
    match = pendorcho()
    # The box has three lines, and no two of these words share one.
    ours = {"name": "Hermanos Mendocinos Campeones Mundiales", "players": LONG}
    match["teams"] = [ours, match["teams"][1] | {"name": "Los primos de Catamarca"}]
    (page,) = pdf_pages(lisa.get(f"{lisa.load(match)}/blank.pdf").data)
    assert re.search(r"Hermanos Mendocinos Campeones ?… Los primos de Catamarca ", page), page
