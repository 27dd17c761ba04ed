import re

from scorekeeper.rules import limits

from ..support.matches import example, pendorcho, pentarex, typed_hand
from .conftest import words


def corrected(visitor):
    """A match in which Lisa's 13 in round 1 became 9, and Juan's 8 then became 5."""
    sheet = visitor.load(example("pentarex"))
    visitor.form(f"{sheet}/r/1/hand-0?mode=left")(left="9")
    visitor.form(f"{sheet}/r/1/hand-3")(points=5)
    assert visitor.totals(sheet) == [28, 22, 74, 67]
    return sheet


def test_undo_walks_back_one_change_at_a_time(lisa):
    sheet = corrected(lisa)
    lisa.press(sheet, "Undo")
    assert lisa.totals(sheet) == [28, 22, 74, 70]
    lisa.press(sheet, "Undo")
    assert lisa.totals(sheet) == [32, 22, 74, 70]
    assert 'id="undo"' not in lisa.get(sheet).text


def test_undo_takes_back_only_the_change_that_it_named(lisa):
    sheet = corrected(lisa)
    assert [lisa.post(f"{sheet}/undo/{revision}").status_code for revision in (2, 3, 3)] == [409, 303, 303]
    assert lisa.totals(sheet) == [28, 22, 74, 70]


def test_any_earlier_version_can_be_restored_and_that_undone(lisa):
    sheet = corrected(lisa)
    lisa.confirm(f"{sheet}/remove/3")
    lisa.post(f"{sheet}/setup", {"name-0-0": "Elisabet"}, revision=1)
    latest = lisa.result(sheet)
    lisa.confirm(f"{sheet}/restore/2")
    assert lisa.result(sheet)["totals"] == {"Lisa": 28, "Olle": 22, "Lena": 74, "Juan": 70}
    lisa.press(sheet, "Undo")
    assert lisa.result(sheet) == latest


def test_one_earlier_entry_can_be_used_again(lisa):
    sheet = corrected(lisa)
    lisa.form(f"{sheet}/r/1/hand-0")(left="5")
    lisa.press(f"{sheet}/history", "Use this entry again")
    assert lisa.totals(sheet) == [28, 22, 74, 67]


def test_the_history_says_who_and_when(lisa, olle):
    sheet = corrected(lisa)
    olle.confirm(f"{sheet}/clear/2")
    assert re.search(
        r"4 Round 2 cleared Phone 2 · \w+ \d+, \d{4}.* 3 Juan · Round 1 Phone 1",
        words(lisa.get(f"{sheet}/history")),
    )


def test_removing_moves_later_rounds_up_once_and_clearing_does_not(lisa):
    sheet = lisa.load(pentarex((0, 20, 20), ("4", 0, 20), (0, 30, 30)))
    assert lisa.confirm(f"{sheet}/clear/1").location == f"{sheet}/r/1"
    assert lisa.totals(sheet) == [4, 30, 50]
    lisa.confirm(f"{sheet}/remove/1")
    lisa.post(f"{sheet}/remove/1", seen=99)
    assert lisa.totals(sheet) == [20, 30, 50]


def test_lowering_the_target_keeps_later_hands_for_when_it_is_raised(lisa):
    sheet = lisa.load(pendorcho(typed_hand(600, 100), typed_hand(100, 900)))
    lisa.post(f"{sheet}/setup", target=500, revision=1)
    assert (lisa.result(sheet)["winners"], "kept but not counted" in words(lisa.get(sheet))) == (
        ["Nosotros"],
        True,
    )
    lisa.post(f"{sheet}/setup", target=1000, revision=2)
    assert lisa.result(sheet)["winners"] == ["Ellos"]


def test_deleting_can_be_undone_later(lisa):
    sheet = corrected(lisa)
    send = lisa.form(f"{sheet}/r/5/hand-0")
    lisa.confirm(f"{sheet}/delete")
    assert (lisa.get(sheet).status_code, sheet in lisa.get("/").text, send(left="9").status_code) == (
        410,
        False,
        409,
    )
    assert sheet in lisa.get("/matches?deleted=1").text
    lisa.press(sheet, "Bring it back")
    assert lisa.totals(sheet) == [28, 22, 74, 67]


def test_every_phone_gets_the_same_rematch_with_the_next_dealer(lisa, olle):
    sheet = lisa.load(pentarex(*[(0, 20, 20)] * 10, runs="one_suit"))
    olle.post(f"{sheet}/me", seat=2)
    rematch = lisa.press(sheet, "Rematch").location
    assert rematch in olle.get(sheet).text
    assert olle.post(f"{sheet}/rematch").location == rematch != sheet
    match = olle.get(f"{rematch}/match.json").json
    assert (match["first_dealer"], match["options"]["runs"], match["rounds"]) == ("Olle", "one_suit", [])
    assert "Enter: Lena" in words(olle.get(rematch))


def test_a_history_has_a_limit(lisa, monkeypatch):
    sheet = corrected(lisa)
    monkeypatch.setattr(limits, "CHANGES", 3)
    assert lisa.form(f"{sheet}/r/5/hand-0")(left="9").status_code == 429
