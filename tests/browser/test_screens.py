"""Fit, accessibility and weight, on every screen."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from ..support.matches import pentarex
from .screens import SCREENS, entry_screens, is_round

# Text that spills out of its key, tab or cell, and anything that makes the page scroll sideways.
OVERFLOWING = """() => {
    const boxes = "html, .key, .button, button:not(.pills *), .choice, .grid a, .panel, .bar";
    return [...document.querySelectorAll(boxes)]
        .filter((each) => each.offsetWidth && each.scrollWidth > each.clientWidth + !each.matches("html"))
        .map((each) => each.outerHTML.slice(0, 200));
}"""
OUT_OF_REACH = """() => [...document.querySelectorAll(".key, button.card, #ways summary, .bar a, .choice")]
    .filter((each) => {
        const box = each.getBoundingClientRect();
        const offScreen = box.top < 0 || box.bottom > innerHeight || box.right > innerWidth;
        return box.width && (Math.min(box.width, box.height) < 44 || (each.matches(".key") && offScreen));
    })
    .map((each) => each.outerHTML)"""


@pytest.fixture(scope="module")
def screens(server):
    return {name: (screen.make(server), screen.keys) for name, screen in SCREENS.items()}


def visit(phone, path, keys):
    phone.open(path).keys(keys)
    if keys:
        expect(phone("#spoken")).not_to_be_empty()


@pytest.mark.parametrize(
    ("size", "locale"), [((360, 640), "es-AR"), ((360, 640), "sv"), ((390, 844), "en"), ((640, 360), "en")]
)
def test_entry_needs_no_scrolling_or_system_keyboard_and_keys_are_44_px(new_phone, server, size, locale):
    phone = new_phone(size=size, locale=locale)
    for name, (path, keys) in entry_screens(server).items():
        visit(phone, path, keys)
        assert phone.page.evaluate("document.documentElement.scrollHeight") <= size[1], name
        assert phone("input[type=text]:visible, textarea:visible").count() == 0, name
        assert phone.page.evaluate(OUT_OF_REACH) == [], name


@pytest.mark.sweep
@pytest.mark.parametrize("locale", ["en", "es-AR", "sv"])
def test_the_words_fit_360_px(new_phone, screens, locale):
    phone = new_phone(locale=locale)
    for name, (path, keys) in screens.items():
        if name != "sheet.html":  # As wide as paper.
            visit(phone, path, keys)
            assert phone.page.evaluate(OVERFLOWING) == [], name


def test_totals_stay_in_sight_down_a_long_sheet(phone, screens):
    phone.open(screens["long sheet"][0])
    phone(".grid tbody tr").nth(150).scroll_into_view_if_needed()
    expect(phone(".grid .total").last).to_be_in_viewport(ratio=1)


@pytest.mark.sweep
@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_no_violation(new_phone, server, screens, theme):
    phone, found = new_phone(color_scheme=theme), {}

    def check(name):
        if (result := Axe().run(phone.page)).violations_count:
            found[name] = result.generate_report()

    for name, (path, keys) in screens.items():
        if name != "long sheet":  # The same markup as the short one, and slow to check.
            visit(phone, path, keys)
            check(name)

    sheet = server.add(pentarex())
    other = new_phone().open(f"{sheet}/r/1/hand-0")
    phone.open(sheet).tap(".menu summary")
    check("joining, with the menu open")
    phone.open(f"{sheet}/r/1/hand-0?typed=0&mode=left").keys("K")
    other.enter("9")
    phone.tap("#save")
    phone.says("This was not saved.")
    check("held entry")
    phone.tap_text("Look at it")
    expect(phone("dialog")).to_be_visible()
    check("clash")
    phone.open(f"{sheet}/history")
    check("history with entries")
    phone.open("/new/pentarex").save(".dock button")
    check("refused set-up")
    assert not found, "\n".join(f"{name}: {report}" for name, report in found.items())


@pytest.mark.sweep
def test_a_page_is_at_most_30_kb_cold_and_the_round_36(phone, screens):
    weights = {name: phone.cold_load(path) for name, (path, _) in screens.items()}
    assert min(weights.values()) > 3000
    most = {name: 36_000 if is_round(path) else 30_000 for name, (path, _) in screens.items()}
    assert {name: weight for name, weight in weights.items() if weight > most[name]} == {}
