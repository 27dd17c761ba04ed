"""Several phones, on a non-secure origin, with the faults of a home network."""

from playwright.sync_api import expect

from ..support.matches import example, pentarex
from .phone import HOST


def test_four_phones_enter_one_round_at_once(new_phone, server):
    sheet = server.add(example("pentarex", rounds=-1))
    host = new_phone().open(f"{sheet}/share")
    watcher = new_phone(size=(1280, 720), mobile=False)
    watcher.page.goto(host("#watch-link").inner_text())
    hands = {"Lisa": "", "Olle": "9 K", "Lena": "JK 4 4", "Juan": "7 10 Q"}
    phones = {name: new_phone().open(sheet) for name in hands}
    for name, phone in phones.items():
        assert phone.page.evaluate("isSecureContext") is False
        phone.tap_text(f"I am {name}")
        expect(phone("h1")).to_contain_text(name)
        phone.keys(hands[name])

    phones["Lisa"].enter("")
    expect(phones["Olle"](".turns .done")).to_contain_text("Lisa")
    phones["Olle"].shows_subtotal("22")
    expect(watcher("main")).to_contain_text("Still to enter: Olle, Lena, and Juan")

    for name in ("Olle", "Lena", "Juan"):
        phones[name]("#save").click(no_wait_after=True)
    for phone in phones.values():
        phone.shows_totals(32, 22, 74, 70)
    expect(watcher(".standings .total")).to_have_text(["22", "32", "70", "74"])


def test_a_clash_shows_both_versions(new_phone, server):
    sheet = server.add(pentarex((None, 0, 5)))
    first, second, third = (new_phone().open(f"{sheet}/r/1/hand-0") for _ in range(3))
    second.keys("K")
    third.keys("Q")
    first.enter("9")
    expect(second("#notes")).to_contain_text("meanwhile. Saved: Lisa · 9")
    second.tap("#save")
    expect(second("dialog .card")).to_have_text(["9", "K"])
    second.save('button:text("Use mine")')
    first.shows_totals(13, 0, 5)

    third.tap("#save")
    expect(third("dialog .card")).to_have_text(["K", "Q"])
    third.save('a:text("Keep this one")')
    third.open(f"{sheet}/r/1/hand-0").shows_subtotal("13")


def test_going_offline_mid_entry(phone, server):
    phone.open(server.add(pentarex((0, 5)))).tap("#next")
    phone.keys("9")
    phone.context.set_offline(True)
    phone.keys("K")
    expect(phone("#cards .card")).to_have_text(["9", "K"])
    expect(phone("#offline")).to_be_visible()
    phone.shows_subtotal("–")
    phone.tap("#save")
    expect(phone("#notes")).to_contain_text("Not sent yet")
    phone.tap("[aria-label='Back to the sheet']")
    phone.context.set_offline(False)
    phone.shows_totals(0, 5, 22)


def test_an_unsent_entry_goes_when_the_sheet_is_next_opened(phone, server):
    sheet = server.add(pentarex((0, 5)))
    phone.open(sheet).tap("#next")
    phone.keys("9")
    phone.context.set_offline(True)
    phone.tap("#save")
    expect(phone("#notes")).to_contain_text("Not sent yet")
    phone.page.goto("about:blank")
    phone.context.set_offline(False)
    phone.page.goto(phone.origin + sheet, wait_until="commit")
    phone.shows_totals(0, 5, 9)


def test_a_server_restart_mid_entry(new_phone, own_server):
    phone = new_phone(own_server).open(own_server.add(pentarex((0, 5))))
    phone.tap("#next")
    phone.keys("9")
    own_server.kill()
    expect(phone("#offline")).to_be_visible()
    phone.keys("K")
    phone.tap("#save")
    expect(phone("#notes")).to_contain_text("Not sent yet")
    own_server.start()
    phone.shows_totals(0, 5, 22)


def test_a_lost_reply_or_a_double_tap_saves_once(phone, server):
    sheet = server.add(pentarex())
    phone.open(sheet).tap("#next")
    phone.keys("9")

    def lose_the_reply(route):
        route.fetch(url=route.request.url.replace(HOST, "127.0.0.1"), headers=route.request.all_headers())
        route.abort()

    phone.page.route("**/hand-0", lose_the_reply, times=1)
    phone.save()
    with phone.page.expect_navigation():
        phone("[name=nothing]").dblclick()
    phone.open(f"{sheet}/history")
    expect(phone(".change h2")).to_have_text(["3 Olle · Round 1", "2 Lisa · Round 1", "1 Match started"])


def test_an_entry_still_saves_after_cookies_are_cleared(phone, server):
    phone.open(server.add(pentarex((0, 5)))).tap("#next")
    phone.keys("9")
    phone.context.clear_cookies()
    phone.save()
    phone.shows_totals(0, 5, 9)


def test_an_entry_for_a_removed_round_can_go_into_the_current_one(new_phone, server):
    sheet = server.add(pentarex((0, 5)))
    stale, other = new_phone().open(f"{sheet}/r/1/hand-2"), new_phone().open(f"{sheet}/r/1")
    stale.keys("K")
    other.save("button.danger")
    stale.tap("#save")
    expect(stale("dialog")).to_contain_text("no longer on the sheet")
    stale.save("dialog .primary")
    expect(other("#waiting")).to_have_text("Still to enter: Lisa and Olle")


def test_other_phones_are_offered_the_rematch_and_see_a_deletion(new_phone, server):
    sheet = server.add(pentarex(*[(0, 20, 20)] * 10))
    first, second = new_phone().open(sheet), new_phone().open(sheet)
    first.save('button:text("Rematch")')
    second.save('a:has-text("Join the rematch")')
    assert first.page.url == second.page.url
    first.tap(".menu summary")
    first.tap_text("Delete match")
    second.tap_text("Bring it back")
    second.shows_totals(0, 0, 0)
