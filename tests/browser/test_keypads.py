"""The keypads on the page. What each key does is tested without a browser, in tests/js."""

import re

import pytest
from playwright.sync_api import expect

from ..support.matches import example, pendorcho, pentarex
from ..support.messages import Message


@pytest.fixture
def table(phone, server):
    return phone.open(f"{server.add(pendorcho())}/r/1/table-0?mode=melds")


def test_each_meld_shows_what_python_makes_of_it(table):
    table.keys("♥ 3 9  ♠ 5 8 2* 7  K x2 JK")
    captions = ["Pure +1,000 +45", "40 · wild as 7", "70 · wild as K"]
    expect(table("#cards .meld")).to_contain_text(captions)
    expect(table("#spoken")).to_have_text("King, King, Joker. Points: 1,155")


def test_a_saved_meld_can_be_extended_and_its_2_declared_wild(phone, server):
    sheet = server.add(pendorcho({"tables": {"Nosotros": {"melds": ["2-7H", "Kx3"]}}}))
    phone.open(f"{sheet}/r/1/table-0?mode=melds").tap("#cards .meld >> nth=0")
    phone.keys("8")
    phone.shows_subtotal("1,085")
    phone.tap(phone.button("The 2 is wild"))
    phone.shows_subtotal("585")
    phone.keys("undo")
    phone.shows_subtotal("1,085")


def test_a_problem_shows_beside_its_cards_in_view_and_nothing_is_lost(table):
    table.keys("♥ 7 8 10 next  ♠ 3 9  ♣ 3 9  ♦ 8 K  ♦ 3 6  ♠ 10 K  ♥ 3 6  ♣ 10 K")
    expect(table("#card-area")).to_have_attribute("aria-busy", "false")
    table.tap("#save")
    expect(table(".meld.bad .note")).to_have_text(
        Message("not_a_meld", "gaps", cards="7♥ 8♥ 10♥", named="9♥").pattern
    )
    expect(table(".meld.bad .note")).to_be_in_viewport(ratio=1)
    table.tap(".meld.bad")
    table.keys("9")
    table.tap("#save")
    table.is_at("Table of Ellos")


@pytest.mark.parametrize("moving_on", ["K x3", "next"])
def test_a_pair_waits_for_its_wild_and_is_too_short_only_once_the_player_moves_on(table, moving_on):
    table.keys("9 x2")
    expect(table("#card-area")).to_have_attribute("aria-busy", "false")
    expect(table(".meld.bad")).to_have_count(0)
    table.keys(moving_on)
    expect(table(".meld.bad .note")).to_have_text(Message("meld_too_short", cards="9 9").pattern)


@pytest.mark.parametrize("way_back", ["reload", "cell"])
def test_coming_back_to_a_pair_shows_why_it_was_not_saved_until_the_next_key(table, way_back):
    table.keys("K x3  9 x2")
    expect(table("#card-area")).to_have_attribute("aria-busy", "false")
    if way_back == "reload":
        table.page.reload()
    else:
        for team in ("Ellos", "Nosotros"):
            table.go_to(f"Table of {team}")
    expect(table(".meld.bad .note")).to_have_text(Message("meld_too_short", cards="9 9").pattern)
    table.keys("JK  5 x2")
    expect(table("#card-area")).to_have_attribute("aria-busy", "false")
    expect(table(".meld.bad")).to_have_count(0)


def test_a_question_must_be_answered_before_anything_else(table):
    table.keys("K x3  ♥ 3 A")
    expect(table("#prompt")).to_contain_text("Which cards are they?")
    expect(table(".answers .key")).to_contain_text(["A 2 3", "3 4 … K A"])
    table.tap(table.button("A 2 3"))
    table.keys("JK")
    expect(table("#prompt")).to_have_text("Which card does the wild replace?")
    for way_out in (table("#save"), table("#cards .meld").first):
        expect(way_out).to_be_disabled()
    expect(table("#modes")).to_be_hidden()
    table.keys("3")
    expect(table("#cards .meld").last).to_contain_text("wild as 3")


def test_leftovers_that_hold_a_meld_are_offered_the_lower_score(phone, server):
    phone.open(server.add(pentarex())).tap("#next")
    for hand, subtotal, offer in [("9 9 9 K", "40", "13"), ("5 6 7 8", "26", "0")]:
        phone.keys(hand)
        phone.shows_subtotal(subtotal)
        phone.save(phone.button(f"Save as {offer}"))
    phone.keys("9 9 9")
    expect(phone.button("Save as")).to_be_visible()
    phone.page.route("**/preview*", lambda route: route.abort())
    phone.keys("K")
    assert phone.button("Save as").count() == 0  # It was for other cards.
    phone.save()
    phone.shows_totals(13, 0, 40)


def test_each_suit_marks_the_cards_that_the_screen_says_it_will(phone, server):
    phone.open(f"{server.add(pentarex((0, 5, 5), runs='one_suit'))}/r/2/hand-0?mode=cards")
    phone.keys("6 7 8 9 K")
    phone.shows_subtotal("43")
    phone.tap("#save")
    phone.says("add the suit of: 6 7 8 9 K")
    expect(phone(".marked")).to_have_count(5)
    phone.keys("♥ ♠")
    expect(phone(".marked")).to_have_text(["8", "9", "K"])
    phone.keys("♦ ♣ ★")
    for card in ("6 of hearts", "7 of spades", "8 of diamonds", "9 of clubs", "King of stars"):
        expect(phone.button(f"Remove {card}")).to_be_visible()
    phone.save()
    phone.says("Saved: Lisa · 43")


def test_five_kings_give_one_notice_from_the_button_and_from_the_cards(phone, server):
    notice = "Five kings! The running total goes down to zero."
    phone.open(f"{server.add(pentarex((20, 0, 5)))}/r/2/hand-0").tap(phone.button("Five kings"))
    expect(phone("#statement")).to_have_text(notice)
    phone.page.route("**/preview*", lambda route: route.abort())
    phone.keys("K K K K")
    expect(phone("#statement")).to_be_empty()
    phone.keys("K")
    assert phone("#statement").inner_text() == notice
    phone.save()
    phone.says("Saved: Lisa · Five kings")


def test_cards_survive_every_change_of_way(phone, server):
    phone.open(f"{server.add(example('pentarex'))}/r/5/hand-0").keys("9 K")
    phone.mode("Total")
    expect(phone.button("Went out")).to_be_disabled()
    phone.mode("Whole hand")
    expect(phone("#cards .card")).to_have_text(["9", "K"])
    phone.mode("Type it")
    phone.page.get_by_label("Every card").fill("9 kung 5-7")
    phone.mode("Use the keypad")
    expect(phone("#cards .card")).to_have_text(["9", "K", "5", "6", "7"])
    phone.page.reload()
    expect(phone("#mode")).to_have_text("Whole hand")
    phone.go_to("Olle")
    expect(phone("#mode")).to_have_text("Whole hand")


def test_sitting_out_and_arithmetic_under_house_values(phone, server):
    phone.open(server.add(pentarex(value_joker=25))).tap("#next")
    phone.tap(phone.button("Joker , 25 points"))
    phone.save()
    phone.mode("Sat out")
    phone.save()
    phone.mode("Total")
    phone.keys("1 1 + 1 9 ⌫ 8")
    phone.shows_subtotal("29")
    phone.save()
    phone.shows_totals(25, 29, 29)


def test_a_refused_hand_can_be_counted_anyway_but_gets_no_offer(phone, server):
    phone.open(server.add(pentarex((0, 5), decks=1))).tap("#next")
    phone.keys("JK JK JK JK JK")
    phone.says(Message("too_many_copies", "jokers", limit=4).pattern)
    expect(phone.button("Save as")).to_have_count(0)
    phone.save(phone.button("Count it as 200 anyway"))
    phone.shows_totals(0, 5, 200)


def test_a_teams_plain_score_is_shown_as_its_whole_hand_and_can_be_changed(phone, server):
    ending = {"closed_by": "Ana", "took_pendorcho": ["Nosotros", "Ellos"]}
    sheet = server.add(pendorcho({"ending": ending, "scores": {"Ellos": 60}}) | {"format": 2})
    phone.open(f"{sheet}/r/1/table-0?mode=points").keys("pure:0 impure:0 1 8 4 0")
    phone.tap(phone.button("Count Nosotros as 1,940 anyway"))
    phone.says("whole score of Nosotros")
    phone.says("Not in it yet: In hand: Nosotros.")
    phone.keys("1 8 4 0")
    phone.tap("#save")
    phone.says("Saved: Hand 1")
    phone.save("#next")
    phone.shows_totals(1840, 60)
    expect(phone("#draft")).to_be_hidden()


def test_a_draft_survives_reload_rotation_back_and_the_rules(phone, server):
    phone.open(server.add(pentarex())).tap("#next")
    phone.enter("")
    phone.keys("9 K")
    phone.page.reload()
    phone.is_at("Olle")
    phone.page.set_viewport_size({"width": 640, "height": 360})
    phone.keys("5")
    phone.page.go_back()
    phone.tap("#next")
    phone.shows_subtotal("27")
    phone.tap("[aria-label=Rules]")
    phone.tap("[aria-label='Back to the match']")
    phone.keys("undo")
    phone.shows_subtotal("22")


def test_the_sheet_points_to_an_unsaved_correction_which_can_be_discarded(phone, server):
    sheet = server.add(example("pentarex"))
    phone.open(f"{sheet}/r/4/hand-1").keys("5")
    phone.open(sheet).tap('#draft:has-text("Olle · Round 4")')
    phone.shows_subtotal("27")
    phone.tap(phone.button("Discard it"))
    phone.shows_subtotal("22")
    assert phone.page.evaluate("localStorage.length") == 0


def test_a_physical_keyboard(new_phone, server):
    laptop = new_phone(size=(1280, 720), mobile=False).open(
        f"{server.add(pendorcho())}/r/1/table-0?mode=melds"
    )
    laptop.page.keyboard.type("h39kx6*c10kw12ax")
    expect(laptop(".team-melds .meld")).to_have_count(4)
    laptop.page.keyboard.press("Backspace")
    laptop.page.keyboard.press("Enter")
    expect(laptop.turn("Saved: Table of Nosotros")).to_contain_text(["1,500", "205"])


def test_a_slow_reply_never_overwrites_a_later_subtotal(phone, server):
    held = []
    phone.open(server.add(pentarex())).tap("#next")
    phone.page.route(lambda url: "left=9" in url, lambda route: held.append(route))
    with phone.page.expect_request(lambda request: request.url.endswith("left=9")):
        phone.keys("9")
    phone.keys("K")
    assert phone("#subtotal").inner_text() == "22"
    with phone.page.expect_request(lambda request: request.url.endswith("left=9+K")):
        held[0].continue_()
    assert phone("#subtotal").inner_text() == "22"


def test_is_this_a_meld_answers_under_the_matchs_rules_and_keeps_nothing(phone, server):
    phone.open(f"{server.add(example('pentarex'))}/check").keys("5 6 9")
    phone.says("No. ")
    phone.says(Message("not_a_meld", "gaps", cards="5 6 9", named="7 and 8").pattern)
    phone.keys("8 JK")
    phone.says("Yes: run · wild as 7, 8. It saves 80 points.")
    phone.page.get_by_label("Round").select_option("2")
    phone.says("Yes, this hand can go out.")
    phone.open(f"{server.add(pendorcho(pure_bonus=700))}/check").keys("♥ 3 5 6")
    phone.says(Message("not_a_meld", "gaps", named="4♥").pattern)
    phone.keys("4 7 8 9")
    phone.says("It is worth 745 points.")
    assert phone.page.evaluate("localStorage.length") == 0


def test_a_second_wild_stays_in_its_meld_which_earns_no_bonus_and_names_the_rule(table, server):
    two_wilds = Message("too_many_wilds", count=2).pattern
    table.keys("K x5 JK 2*  Q x7")
    expect(table(".meld.bad .note")).to_have_text(two_wilds)
    expect(table(".bonus")).to_have_text(["Pure +1,000"])
    expect(table(".hand-sheet .sum b").first).to_have_text("1,190")
    table.open("/check/pendorcho").keys("K x5 JK 2*  Q x7")
    table.says(two_wilds)
    table.says("It is worth 1,070 points.")


def test_with_the_host_away_an_illegal_meld_is_marked_and_a_legal_one_is_not(table):
    table.context.set_offline(True)
    table.keys("K x5 JK 2*  Q x6 JK")
    expect(table(".meld.bad")).to_have_text(re.compile("K.*Check this"))


def test_the_total_of_an_earlier_round_leaves_out_the_later_ones(phone, server):
    phone.open(f"{server.add(pentarex((0, 9, 8), (0, 20, 7)))}/r/1/hand-1")
    expect(phone("#turns small")).to_contain_text(["0", "9", "8"])


def test_the_player_and_the_sum_stand_above_the_keys_and_save_names_the_next(phone, server):
    phone.open(server.add(pentarex())).tap("#next")
    for name, colour, save in [
        ("Lisa", 0, "Save, then Olle"),
        ("Olle", 1, "Save, then Lena"),
        ("Lena", 2, "Save"),
    ]:
        phone.keys("9 K")
        expect(phone(f"#whose .colour-{colour}")).to_have_text([name, "22"])
        expect(phone("#save")).to_have_text(save)
        phone.save()


def test_a_browser_from_before_the_keypads_gets_the_plain_form(phone, server):
    phone.page.add_init_script("delete window.HTMLDialogElement")
    phone.open(server.add(pentarex((0, 5)))).tap("#next")
    phone.page.get_by_label("Cards left over").fill("9 K")
    phone.save()
    phone.shows_totals(0, 5, 22)


def test_what_was_typed_before_the_script_came_is_kept(phone, server):
    held = []
    phone.open(server.add(pentarex())).page.route("**/round.js", lambda route: held.append(route))
    phone.tap("#next")
    phone.page.get_by_label("Cards left over").fill("9 K")
    held[-1].continue_()  # The sheet may have asked for it too, to have it ready.
    expect(phone("#cards .card")).to_have_text(["9", "K"])


@pytest.mark.parametrize(
    ("size", "faulty"), [((360, 560), "♥ 7 8 10 next"), ((390, 720), "♥ 7 8 10 next  ♠ 3 9  ♦ 3 4 6 next")]
)
def test_every_explanation_is_in_view_on_a_short_screen(new_phone, server, size, faulty):
    phone = new_phone(size=size).open(f"{server.add(pendorcho())}/r/1/table-0?mode=melds")
    phone.keys(f"K x6  {faulty}  ♣ 3 9  ♦ 8 K  5 x5  Q x4  A x5")
    expect(phone("#card-area")).to_have_attribute("aria-busy", "false")
    phone.tap("#save")
    expect(phone.button("anyway")).to_be_visible()
    expect(phone(".meld.bad .note")).to_have_count(faulty.count("next"))
    for note in phone(".meld.bad .note").all():
        expect(note).to_be_in_viewport(ratio=1)
