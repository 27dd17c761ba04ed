"""Fit and accessibility, on every screen."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from ..support.matches import TEAMS, pendorcho, pentarex
from .screens import SCREENS, entry_screens

# Text that spills out of its key, tab or cell, and anything that makes the page scroll sideways.
OVERFLOWING = """() => {
    const boxes = "html, .key, .button, button:not(#recent *), .choice, .grid a, .panel, .bar";
    return [...document.querySelectorAll(boxes)]
        .filter((each) => each.offsetWidth && each.scrollWidth > each.clientWidth + !each.matches("html"))
        .map((each) => each.outerHTML.slice(0, 200));
}"""
# Words that are split over two lines. Addresses may be, and so may a word that no line can hold.
BROKEN_WORDS = """() => {
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), broken = [];
    for (const range = new Range(); texts.nextNode(); ) {
        const text = texts.currentNode;
        if (text.parentElement.closest(".address, svg") || !text.parentElement.checkVisibility()) continue;
        for (const { 0: word, index } of text.data.matchAll(/[\\p{L}\\d]+/gu)) {
            range.setStart(text, index);
            range.setEnd(text, index + word.length);
            const boxes = [...range.getClientRects()].filter((box) => box.width);
            const lines = new Set(boxes.map((box) => box.top));
            if (lines.size > 1 && word.length < 20) broken.push(`${word} in ${text.parentElement.tagName}`);
        }
    }
    return [...new Set(broken)];
}"""
OUT_OF_REACH = """() => [...document.querySelectorAll(".key, button.card, #modes summary, .bar a, .choice")]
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
    ("size", "locale"),
    [((360, 640), "es-AR"), ((360, 640), "sv"), ((390, 844), "en"), ((640, 360), "en"), ((1024, 600), "en")],
)
def test_entry_needs_no_scrolling_or_system_keyboard_and_keys_are_44_px(new_phone, server, size, locale):
    phone = new_phone(size=size, locale=locale)
    for name, (path, keys) in entry_screens(server).items():
        visit(phone, path, keys)
        assert phone.page.evaluate("document.documentElement.scrollHeight") <= size[1], name
        assert phone("input[type=text]:visible, textarea:visible").count() == 0, name
        assert phone.page.evaluate(OUT_OF_REACH) == [], name
        assert phone("#prompt").bounding_box()["y"] >= phone(".bar").bounding_box()["height"], name


@pytest.mark.parametrize("locale", ["en", "es-AR", "sv"])
def test_the_words_fit_360_px(new_phone, screens, locale):
    phone = new_phone(locale=locale)
    for name, (path, keys) in screens.items():
        if name not in ("sheet.html", "rules.html"):  # As wide as paper.
            visit(phone, path, keys)
            assert phone.page.evaluate(OVERFLOWING) == [], name


@pytest.mark.parametrize("locale", ["es-AR", "sv"])
def test_at_twice_the_text_size_the_words_fit_360_px_and_none_is_split(new_phone, screens, locale):
    phone, faults = new_phone(locale=locale), {}
    phone.set_text_size(32)
    for name, (path, keys) in screens.items():
        if name not in ("sheet.html", "rules.html"):  # As wide as paper.
            visit(phone, path, keys)
            if found := phone.page.evaluate(BROKEN_WORDS) + phone.page.evaluate(OVERFLOWING):
                faults[name] = found
    assert not faults, "\n".join(f"{name}: {found}" for name, found in faults.items())


@pytest.mark.parametrize("text_size", [16, 32])
def test_a_second_phone_is_offered_every_name_whole(new_phone, server, text_size):
    sheet = server.add(pentarex(players=["Mamma", "MORMOR MARGARETA", "Maximiliano Wolff", "W" * 20]))
    new_phone().open(sheet)  # The first phone is taken to keep score.
    phone = new_phone(locale="sv")
    phone.set_text_size(text_size)
    expect(phone.open(sheet).button("Jag är")).to_have_count(4)
    assert phone.page.evaluate(BROKEN_WORDS) + phone.page.evaluate(OVERFLOWING) == []


def test_a_team_of_two_ordinary_names_heads_its_column_uncut(phone, server):
    teams = [{"name": "Nélida y Martín", "players": ["Nélida", "Martín"]}, TEAMS[1]]
    phone.open(server.add(pendorcho() | {"teams": teams}))
    name = phone(".grid .name-lines").first
    expect(name).to_have_text("Nélida y Martín")
    parts = name.locator(".short span")
    assert parts.evaluate_all("(all) => all.every((part) => part.scrollWidth <= part.clientWidth)")


def test_totals_stay_in_sight_down_a_long_sheet(phone, screens):
    phone.open(screens["long sheet"][0])
    phone(".grid tbody tr").nth(150).scroll_into_view_if_needed()
    expect(phone(".grid .total").last).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_no_violation(new_phone, server, screens, theme):
    # Axe copies imported stylesheets into the page, against the policy that the other tests keep.
    phone, found = new_phone(color_scheme=theme, bypass_csp=True), {}

    def check(name):
        if (result := Axe().run(phone.page)).violations_count:
            found[name] = result.generate_report()

    for name, (path, keys) in screens.items():
        if name != "long sheet":  # The same markup as the short one, and slow to check.
            visit(phone, path, keys)
            check(name)

    sheet = server.add(pentarex())
    other = new_phone().open(f"{sheet}/r/1/hand-0")
    phone.open(sheet).tap(".menu > summary")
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
