"""Tests which evening a match belongs to, with a clock that the tests set."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from scorekeeper.rules.decisions import SCORE, PlainScore
from scorekeeper.store.match.editor import Editor
from scorekeeper.store.match.matches import Author

from ...support.clubs import Club
from ...support.pages import Page
from ...support.visitor import Visitor

STOCKHOLM = "Europe/Stockholm"


class Clock:
    """Sets the time, and gives the club a new organiser's phone, whose forms have not expired."""

    def __init__(self, app, monkeypatch):
        self.app, self.monkeypatch, self.club = app, monkeypatch, None

    def __call__(self, moment, zone=STOCKHOLM):
        now = datetime.fromisoformat(moment).replace(tzinfo=ZoneInfo(zone)).timestamp()
        self.monkeypatch.setattr("time.time", lambda: now)
        self.club = self.club or Club(self.phone(zone))
        self.club.visitor = self.phone(zone)
        return self.club

    def phone(self, zone):
        visitor = Visitor(self.app)
        visitor.client.set_cookie("zone", zone)
        return visitor


@pytest.fixture
def at(app, monkeypatch):
    return Clock(app, monkeypatch)


def played(club, query):
    return {row[1]: int(row[2]) for row in club.ranking(query)}


def enter_a_score(club, sheet):
    matches = club.services.matches
    row = matches.by_token(sheet[3:])
    editor = Editor(matches, row.id, Author())
    editor.save_entry(1, SCORE.slot(0), PlainScore(row.revision), number=1, base_revision=row.revision)


def rematch(club, sheet):
    return club.visitor.post(f"{sheet}/rematch").location


@pytest.mark.parametrize(
    ("zone", "eve", "next_day"),
    [
        (STOCKHOLM, "2027-03-27", "2027-03-28"),  # Summer time begins at 2:00.
        (STOCKHOLM, "2027-10-30", "2027-10-31"),  # Summer time ends at 3:00.
        ("America/Buenos_Aires", "2026-12-31", "2027-01-01"),
        ("Pacific/Auckland", "2027-06-01", "2027-06-02"),
    ],
)
def test_an_evening_lasts_until_six_for_every_phone(at, zone, eve, next_day):
    first = at(f"{eve} 18:30", zone).play(Al=0, Bo=9)
    club = at(f"{next_day} 05:59", zone)
    club.visitor = at.phone("Asia/Tokyo")
    late = rematch(club, first)
    club.finish(late, Al=0, Bo=9)
    assert club.visitor.get(f"{late}/match.json").json["date"] == eve
    both = {"Al": 2, "Bo": 2}
    assert played(club, "when=tonight") == played(club, "when=year") == both
    assert Page(at.phone("UTC"), club.wall).rows[0][:3] == ("1", "Al", "2")

    club = at(f"{next_day} 06:00", zone)
    assert played(club, "when=tonight") == played(club, f"from={next_day}") == {}
    assert played(club, f"from={eve}&to={eve}") == both
    for page in (club.page(), club.page("/evenings")):
        assert page.follow("First place: Al").rows[0][:3] == ("1", "Al", "2")


def test_a_correction_stays_on_its_evening_and_its_rematch_is_tonights(at):
    old = at("2027-02-05 00:30").play(Al=0, Bo=9)
    club = at("2027-02-05 19:00")
    club.play(Cy=0, Di=9)
    club.visitor.confirm(f"{old}/reopen")
    club.finish(old, Al=9, Bo=1)
    assert played(club, "when=tonight") == {"Cy": 1, "Di": 1}
    club.finish(rematch(club, old), Al=0, Bo=9)
    assert played(club, "evening=2027-02-04") == {"Bo": 1, "Al": 1}
    assert played(club, "when=tonight") == {"Al": 1, "Cy": 1, "Bo": 1, "Di": 1}


@pytest.mark.parametrize(
    ("moment", "has_group_link", "joins"),
    [("2027-02-05 05:59", False, True), ("2027-02-05 06:00", False, False), ("2027-02-05 06:00", True, True)],
)
def test_a_rematch_on_a_later_day_joins_the_group_only_by_its_link(at, moment, has_group_link, joins):
    old = at("2027-02-04 20:00").play(Al=0, Bo=9)
    club, player = at(moment), at.phone(STOCKHOLM)
    if has_group_link:
        player.get(club.path)
    new = Page(player, old).press("Rematch")
    assert (new.path in club.page("/matches").html, "outside the group" in new.text) == (joins, not joins)
    evenings = club.services.database.run("SELECT count(*) FROM evenings").fetchone()[0]
    assert evenings == (2 if has_group_link else 1)


def test_an_unfinished_match_comes_to_the_evening_on_which_it_goes_on(at):
    old = at("2027-02-04 22:00").start("Al,Bo")
    club = at("2027-02-11 19:00")
    enter_a_score(club, old)
    new = club.start("Cy,Di")
    assert club.sheets() == [old, new]
    club.finish(old, Al=0, Bo=9)
    assert (played(club, "when=tonight"), played(club, "evening=2027-02-04")) == ({"Al": 1, "Bo": 1}, {})


def test_a_match_that_is_carried_over_leaves_a_taken_table_alone(at):
    old = at("2027-02-04 22:00").start("Al,Bo")
    club = at("2027-02-11 19:00")
    new = club.start("Cy,Di")
    enter_a_score(club, old)
    assert club.sheets() == [new, old]


def test_scores_that_arrive_the_next_morning_are_last_nights(at):
    sheet = at("2027-02-04 22:00").start("Al,Bo")
    club = at("2027-02-05 09:00")
    club.finish(sheet, Al=0, Bo=9)
    assert played(club, "evening=2027-02-04") == {"Al": 1, "Bo": 1}


def test_a_new_date_moves_a_result_and_undo_moves_it_back(at):
    sheet = at("2027-02-04 22:00").start("Al,Bo")
    club = at("2027-02-11 19:00")
    club.finish(sheet, Al=0, Bo=9)
    Page(club.visitor, f"{sheet}/setup").press("Save", date="2027-01-01")
    assert (len(played(club, "evening=2027-01-01")), played(club, "when=tonight")) == (2, {})
    club.visitor.press(sheet, "Undo")
    assert (played(club, "evening=2027-01-01"), len(played(club, "when=tonight"))) == ({}, 2)


def test_a_match_dated_tomorrow_hides_no_other(at):
    club = at("2027-02-04 20:00")
    sheets = [club.start("Al,Bo"), club.start("Cy,Di")]
    Page(club.visitor, f"{sheets[0]}/setup").press("Save", date="2027-02-05")
    assert (club.sheets(), Page(club.visitor, club.wall).html.count("table-card")) == (sheets, 2)


def test_outside_a_group_a_correction_does_not_make_last_nights_match_tonights(at):
    club = at("2027-02-05 00:30")
    sheet = Page(club.visitor, "/new/pentarex").press("Start", **{"name-0-0": "Al", "name-1-0": "Bo"}).path
    club.finish(sheet, Al=0, Bo=9)
    assert len(Page(club.visitor, "/records?when=tonight").rows) == 2
    club = at("2027-02-05 19:00")
    club.rename(sheet, 0, "Alf")
    rows = [len(Page(club.visitor, f"/records?when={when}").rows) for when in ("tonight", "all")]
    assert rows == [0, 2]


def test_two_evenings_of_fourteen_people_rank_as_calculated_by_hand(at):
    club = at("2027-02-04 19:00")
    first = club.start("A,B,C,D,E")
    second, third = club.start("F,G,H,I"), club.start("J,K,L,M")
    Page(club.visitor, f"{second}/players").press("Add", name="N")  # N arrives late.
    club.finish(first, A=10, B=20, C=30, D=40, E=50)
    club.finish(second, F=0, G=40, H=40, I=60, N=100)
    club.finish(third, J=10, K=40, L=70, M=100)
    club = at("2027-02-05 00:30")
    club.finish(rematch(club, third), J=30, K=0, L=60, M=90)

    club = at("2027-02-11 19:00")
    club.play(A=0, F=20, J=40, K=60, N=80)
    club.play(B=0, C=10, G=20, H=30, L=40)
    last = club.start("D,E,I,M")
    club.rename(last, 0, "Z").press("Someone else")  # Z plays in place of D.
    club.finish(last, Z=0, E=30, I=60, M=90)

    def ranking(query):
        return ", ".join(f"{row[0]} {row[1]} {row[4]} {row[5]}" for row in club.ranking(query))

    assert ranking("evening=2027-02-04") == (
        "1 F 100% +60, 2 A 100% +25, 3 J 83.3% +40, 3 K 83.3% +40, 5 B 75% +12.5, 6 G 62.5% +10, "
        "6 H 62.5% +10, 8 C 50% 0, 9 L 33.3% −20, 10 D 25% −12.5, 11 I 25% −15, 12 M 0% −60, "
        "13 E 0% −25, 14 N 0% −65"
    )
    assert ranking("when=tonight") == (
        "1 Z 100% +60, 2 A 100% +50, 3 B 100% +25, 4 F 75% +25, 5 C 75% +12.5, 6 E 66.7% +20, 7 G 50% 0, "
        "7 J 50% 0, 9 I 33.3% −20, 10 H 25% −12.5, 11 K 25% −25, 12 L 0% −25, 13 N 0% −50, 14 M 0% −60"
    )
    assert ranking("when=year").startswith("1 A 100% +37.5, 2 Z 100% +60, 3 F 87.5% +42.5, 4 B 87.5% +18.8")
