"""A control that has just appeared, or changed its meaning, ignores a tap."""

from playwright.sync_api import expect

from ..support.matches import example, pentarex


def button(phone, name):
    return phone.page.get_by_role("button", name=name)


def test_the_same_card_can_be_tapped_again_at_once(phone, server):
    phone.open(f"{server.add(pentarex())}/r/1/hand-0")
    phone.double_tap(button(phone, "7 , 7 points"), gap=100)
    expect(button(phone, "Remove 7")).to_have_count(2)


def test_a_double_tap_removes_one_card(phone, server):
    phone.open(f"{server.add(pentarex())}/r/1/hand-0").keys("5 9 K")
    phone.double_tap(button(phone, "Remove 5"), gap=100)
    expect(button(phone, "Remove")).to_have_count(2)


def test_the_spot_stays_covered_on_the_next_page(phone, server):
    phone.page.add_init_script(
        """addEventListener("DOMContentLoaded", () => {
            window.shielded = !!document.querySelector("[data-shield]");
        })"""
    )
    phone.open(server.add(example("pentarex")))
    assert phone.page.evaluate("shielded") is False
    with phone.page.expect_navigation():
        phone.tap("#next")
    assert phone.page.evaluate("shielded") is True
    expect(phone("[data-shield]")).to_have_count(0)
