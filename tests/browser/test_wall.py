"""Tests that the wall fills any screen, and that a laptop shows a whole seating plan."""

import pytest

from scorekeeper.web import create_app

from ..support.clubs import Club
from ..support.visitor import Visitor

# Lists what is cut off or lies outside the screen, and says how much of the screen the cards cover.
MEASURE = """() => {
    const cards = [...document.querySelectorAll(".page:not([hidden]) > *")];
    const boxes = cards.map((card) => card.getBoundingClientRect());
    const isCut = (card, n) => card.scrollHeight > card.clientHeight + 1 || boxes[n].bottom > innerHeight
        || card.scrollWidth > card.clientWidth + 1 || boxes[n].right > innerWidth;
    const covered = boxes.reduce((sum, box) => sum + box.width * box.height, 0) / innerWidth / innerHeight;
    return [cards.filter(isCut).map((card) => card.innerText), covered > 0.8];
}"""
SCREENS = [(960, 540), (1280, 720), (1024, 768), (3840, 2160)]


def names(count):
    return ",".join(f"Maximiliano {number}" for number in range(count))


def fills_every_screen(tv, wall):
    tv.open(wall)
    for width, height in SCREENS:
        tv.page.set_viewport_size({"width": width, "height": height})
        tv.page.evaluate("dispatchEvent(new Event('resize'))")
        assert tv.page.evaluate(MEASURE) == [[], True], width


@pytest.mark.parametrize(
    ("game", "people"), [("Pentarex", 7), ("Pendorcho", 14), ("Pentarex", 60), ("Pendorcho", 300)]
)
def test_the_wall_fills_the_screen_at_every_stage(own_server, new_phone, game, people):
    club, tv = Club(Visitor(create_app(own_server.data))), new_phone(own_server, mobile=False)
    club.start(names(people), game)
    wall, (first, *others) = club.wall, club.sheets()
    totals = {name: 5 * number for number, name in enumerate(names(people).split(","))}
    fills_every_screen(tv, f"{club.path}/codes")
    assert tv(".qr").count() == 1 + len(others)
    for finishing in ([], [first], others):
        for sheet in finishing:
            club.finish(sheet, **totals)
        fills_every_screen(tv, wall)


def test_the_wall_turns_to_every_table(own_server, new_phone):
    club, tv = (
        Club(Visitor(create_app(own_server.data))),
        new_phone(own_server, size=(1280, 720), mobile=False),
    )
    club.start(names(125))
    seen = set()
    for turn in range(3):
        tv.page.clock.set_fixed_time(10 * turn)
        seen.update(tv.open(club.wall)(".table-card h3:visible").all_inner_texts())
    assert len(seen) == 25


def test_a_laptop_shows_twelve_tables_at_once(own_server, new_phone):
    plan = Club(Visitor(create_app(own_server.data))).propose(",".join(f"Name {n}" for n in range(60)))
    laptop = new_phone(own_server, size=(1366, 700), mobile=False).open(plan.response.request.full_path)
    last, buttons = laptop("#at-11").bounding_box(), laptop(".dock").bounding_box()
    assert last["y"] + last["height"] <= buttons["y"] <= 700 - buttons["height"]
