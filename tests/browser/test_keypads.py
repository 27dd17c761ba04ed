import pytest
from playwright.sync_api import expect

from ..support.matches import example, pendorcho, pentarex


@pytest.fixture
def table(phone, server):
    return phone.open(f"{server.add(pendorcho())}/r/1/table-0")


def test_each_way_of_building_a_meld(table):
    for taps, notation, caption in [
        ("♠ A 3", "AS 2S 3S", "pure · open · 45"),
        ("♠ Q A", "QS KS AS", "pure · open · 40"),
        ("♠ 9 7", "7S 8S 9S", "pure · open · 25"),
        ("♦ A A", "AD 2D 3D 4D 5D 6D 7D 8D 9D 10D JD QD KD AD", "pure · closed · 1,145"),
        ("K x2 JK", "K K JK", "wild as K"),
        ("♥ 5 7 JK extends", "5H 6H 7H JK", "wild as 4 or 8"),
        ("♥ 5 8 2* 7", "5H 6H 8H 2*", "wild as 7"),
        ("♣ 3 4 JK 6 next", "3C 4C JK 6C", "wild as 5"),
        ("7 7 7 next", "7 7 7", "pure · open · 15"),
        ("JK 9 x6", "9 9 9 9 9 9 JK", "impure · closed · 610"),
    ]:
        table.keys(taps)
        expect(table("[name=melds]")).to_have_value(notation)
        expect(table("#cards .meld")).to_contain_text(caption)
        table.tap("#cards .meld")
        table.tap_text("Remove meld")


def test_a_saved_meld_can_be_extended_and_its_2_declared_wild(phone, server):
    sheet = server.add(pendorcho({"tables": {"Nosotros": {"melds": ["2-7H", "Kx3"]}}}))
    phone.open(f"{sheet}/r/1/table-0").tap("#cards .meld >> nth=0")
    phone.keys("8")
    phone.shows_subtotal("1,085")
    phone.tap(phone.page.get_by_role("switch"))
    phone.shows_subtotal("585")
    phone.tap("#cards .meld >> nth=1")
    phone.keys("x7")
    phone.shows_subtotal("1,625")
    phone.keys("undo undo undo")
    phone.shows_subtotal("1,085")


def test_a_problem_shows_beside_its_cards_in_view_and_nothing_is_lost(table):
    table.keys("♥ 7 8 10 next" + " 5 x3  ♠ 3 9  ♣ 3 9  ♦ 8 K  J x5  Q x5  4 x4  ♦ 3 6")
    table.tap("#save")
    expect(table(".meld.bad .note")).to_have_text("7♥ 8♥ 10♥ lacks the 9♥.")
    expect(table(".meld.bad .note")).to_be_in_viewport(ratio=1)
    table.tap(".meld.bad")
    table.keys("9")
    table.save()
    expect(table("h1")).to_contain_text("Ellos")


def test_changing_the_closer_takes_back_the_tick_that_came_with_them(phone, server):
    phone.open(f"{server.add(pendorcho())}/r/1/ending-0")
    phone.tap('label:has-text("Ana")')
    phone.tap('label:has-text("Caro")')
    assert [box.is_checked() for box in phone("[name=took_pendorcho]").all()] == [False, True]
    url = phone.page.url.partition("?")[0]
    phone.save()
    phone.page.goto(url)
    phone.tap('label:has-text("Beto")')
    assert [box.is_checked() for box in phone("[name=took_pendorcho]").all()] == [True, False]


def test_leftovers_that_hold_a_meld_are_offered_the_lower_score(phone, server):
    phone.open(server.add(pentarex())).tap("#next")
    for hand, subtotal, offer in [("9 9 9 K", "40", "13"), ("5 6 7 8", "26", "0")]:
        phone.keys(hand)
        phone.shows_subtotal(subtotal)
        phone.save(f'button:text-is("Save as {offer}")')
    phone.enter("K K K 5")
    phone.shows_totals(13, 0, 44)


def test_a_whole_hand_is_arranged_before_saving_with_suits_only_when_needed(phone, server):
    phone.open(f"{server.add(pentarex())}/r/1/hand-0?mode=cards")
    expect(phone(".key.suit")).to_have_count(0)
    sheet = server.add(pentarex(runs="one_suit"))
    phone.open(f"{sheet}/r/1/hand-0?mode=left")
    expect(phone(".key.suit")).to_have_count(0)
    phone.open(f"{sheet}/r/1/hand-0?mode=cards").keys("5 7 ★ JK K")
    phone.tap("#save")
    expect(phone("#notes")).to_contain_text("add the suit of: K")
    phone.keys("♠")
    expect(phone("#arranged .meld")).to_have_text(["5JK7run", "KLeftovers"])
    phone.shows_subtotal("13")


def test_pentarex_melds_then_leftovers(phone, server):
    phone.open(f"{server.add(example('pentarex'))}/r/5/hand-0?mode=melds").keys(
        "5 6 8 next 9 9 9 leftovers 4 Q"
    )
    phone.shows_subtotal("16")
    phone.save()
    expect(phone("h1")).to_contain_text("Olle")


def test_a_draft_survives_reload_rotation_back_and_the_rules(phone, server):
    phone.open(server.add(pentarex())).tap("#next")
    phone.keys("9 K")
    phone.page.reload()
    phone.shows_subtotal("22")
    phone.page.set_viewport_size({"width": 640, "height": 360})
    phone.keys("5")
    phone.page.go_back()
    phone.tap("#next")
    phone.shows_subtotal("27")
    phone.tap("[aria-label=Rules]")
    phone.tap("[aria-label='Back to the match']")
    phone.keys("undo")
    phone.shows_subtotal("22")

    # A sleeping phone may throw the tab away altogether.
    url = phone.page.url
    phone.page.close()
    phone.page = phone.context.new_page()
    phone.page.goto(url)
    phone.shows_subtotal("22")


def test_switching_to_typing_and_back_keeps_the_cards(phone, server):
    phone.open(server.add(pentarex())).tap("#next")
    phone.keys("9 K")
    phone.save("#switch")
    expect(phone("[name=left]")).to_have_value("9 K")
    phone("[name=left]").fill("9 kung dam")
    phone.save("#switch")
    expect(phone("#cards .card")).to_have_text(["9", "K", "Q"])


def test_a_physical_keyboard(new_phone, server):
    laptop = new_phone(size=(1280, 720), mobile=False).open(f"{server.add(pendorcho())}/r/1/table-0")
    expect(laptop("#keypad")).to_be_visible()
    laptop.page.keyboard.type("h39kx6*c10kw12ax")
    laptop.page.keyboard.press("Backspace")
    expect(laptop("[name=melds]")).to_have_value("3H 4H 5H 6H 7H 8H 9H\nK K K K K K JK\n10C JC KC 2*")
    laptop.page.keyboard.press("Enter")
    expect(laptop("h1")).to_contain_text("Ellos")


def test_a_slow_reply_never_overwrites_a_later_subtotal(phone, server):
    held = []
    phone.open(server.add(pentarex())).tap("#next")
    phone.page.route(lambda url: url.endswith("left=9"), lambda route: held.append(route))
    with phone.page.expect_request(lambda request: request.url.endswith("left=9")):
        phone.keys("9")
    phone.keys("K")
    phone.shows_subtotal("22")
    with phone.page.expect_response(lambda response: response.url.endswith("left=9")):
        held[0].continue_()
    phone.page.wait_for_timeout(200)
    assert phone("#subtotal").inner_text() == "22"


def test_a_screen_reader_hears_cards_and_subtotals(table):
    table.keys("♥ Q A")
    expect(table("#spoken")).to_have_text("Queen hearts, King hearts, Ace hearts. Points: 40")


def test_the_result_can_be_copied_on_plain_http(phone, server):
    phone.open(f"{server.add(example('pentarex'))}/export").tap_text("Copy")
    assert phone.page.evaluate("isSecureContext") is False
    phone.open("/new/pentarex")("[name=name-0-0]").press("ControlOrMeta+v")
    assert "Olle ahead by 10" in phone("[name=name-0-0]").input_value()


def test_recent_names_fill_the_seats(phone, server):
    phone.open(server.add(example("pentarex"))).open("/new/pentarex")
    phone.tap_text("Juan")
    phone.tap_text("Lena")
    phone.save(".dock button")
    expect(phone(".grid .name")).to_have_text(["Juan", "Lena"])


def test_an_offer_dies_with_the_cards_that_it_was_for(phone, server):
    phone.open(server.add(example("pentarex"))).tap("#next")
    phone.keys("9 9 9")
    expect(phone("#notes button")).to_be_enabled()
    phone.page.route("**/preview*", lambda route: None)
    phone.keys("K")
    assert phone("#notes button:enabled").count() == 0


def test_a_double_tap_never_hits_what_the_first_tap_uncovered(table):
    table.keys("K")
    table('[data-key="count 6"]').dblclick(delay=50)
    table.keys("JK")
    table("#cards .meld").dblclick(position={"x": 20, "y": 20}, delay=50)
    expect(table(".meld.open")).to_be_visible()
    assert table("[name=melds]").input_value() == "K K K K K K JK"


def test_a_question_about_a_wild_or_an_ace_must_be_answered(table):
    table.keys("♥ A Q")
    table.shows_subtotal("30")
    expect(table("#save")).to_be_disabled()
    expect(table(".meld.bad")).to_have_count(0)
    table.tap_text("High")
    table.keys("♠ A 9")
    table.tap_text("Low")
    table.shows_subtotal("1,125")
    table.tap("#cards .meld >> nth=0")
    table.keys("JK")
    expect(table("#save")).to_be_disabled()
    table.keys("K")
    expect(table("#cards .meld").first).to_contain_text("wild as K")


def test_cards_waiting_in_another_tab_cannot_be_zeroed_unseen(table):
    table.keys("♥ 3 9")
    table.save('.modes a:has-text("Total")')
    expect(table("#notes")).to_contain_text("Not saved yet")
    table.page.wait_for_timeout(100)
    expect(table("[name=nothing]")).to_be_disabled()
    table.save("#notes button")
    table.shows_subtotal("1,045")


def test_the_sheet_points_to_an_unsaved_correction_which_can_be_discarded(phone, server):
    sheet = server.add(example("pentarex"))
    phone.open(f"{sheet}/r/4/hand-1").keys("5")
    phone.open(sheet).tap('#draft:has-text("Olle · Round 4")')
    phone.shows_subtotal("27")
    phone.save('button:text("Discard it")')
    phone.shows_subtotal("22")
    expect(phone.open(sheet)("#draft")).to_be_hidden()


def test_the_next_page_says_what_was_saved(phone, server):
    phone.open(server.add(pentarex())).tap("#next")
    phone.enter("9 K")
    expect(phone("#notes")).to_have_text("Saved: Lisa · 22")
