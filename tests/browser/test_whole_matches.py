from playwright.sync_api import expect

from ..support.matches import TESTS, pdf_pages
from . import reference


def start(phone, game, fields):
    phone.open("/").tap_text(game)
    for name, value in fields.items():
        phone(f"[name={name}]").fill(value)
    phone.save(".dock button")
    return phone.page.url.removeprefix(phone.origin)


def test_ten_rounds_of_pentarex(phone, pango):
    sheet = start(phone, "Pentarex", {"name-0-0": "Lisa", "name-1-0": "Olle", "name-2-0": "Lena"})
    for hands in [("", "K", "4"), ("9 K", "", "JK"), ("", "Q J", "7"), ("8", "", "7")]:
        reference.pentarex_round(phone, hands)
    phone.shows_totals(30, 36, 87)

    phone.tap("#next")
    phone.enter("5")
    phone.enter("6")
    phone.tap(phone.button("Five kings"))
    phone.save()
    phone.shows_totals(35, 42, 0)

    # A correction before the five kings changes what they wiped, and nothing after.
    phone.tap(".grid tbody tr:nth-child(2) td:nth-child(4) a")
    phone.tap("#side-2 .button")
    phone.tap(phone.page.get_by_role("button", name="Remove Joker"))
    phone.enter("10")
    phone.shows_totals(35, 42, 0)
    expect(phone(".grid tbody tr:nth-child(5) b")).to_have_text(["5", "6", "−57"])

    for _ in range(4):
        reference.pentarex_round(phone, ("4", "", "K"))
    expect(phone(".deal dd")).to_have_text(["10/10", "13", "K", "Lisa"])
    reference.pentarex_round(phone, ("", "K", "5"))
    phone.shows_totals(51, 62, 57)
    expect(phone(".headline")).to_have_text("Winner: Lisa")
    (page,) = pdf_pages(phone.pdf(f"{sheet}/sheet.pdf"))
    assert "Winner: Lisa" in page
    assert "Total 51 62 57" in page

    phone.tap_text("Rematch")
    expect(phone(".deal dd")).to_have_text(["1/10", "4", "4", "Olle"])


def test_pendorcho_to_7000(phone, pango):
    names = {"name-0-0": "Ana", "name-0-1": "Beto", "name-1-0": "Caro", "name-1-1": "Dani"}
    sheet = start(phone, "Pendorcho", names | {"team-0": "Nosotros", "team-1": "Ellos"})
    for _ in range(3):
        reference.pendorcho_hand(phone)
    phone.shows_totals(5895, -555)
    expect(phone(".deal")).to_contain_text("1,105")

    reference.pendorcho_ending(phone, "Beto")
    phone.way("Total")
    phone.keys("2 0 0 + 3 5")
    phone.tap('[data-key="more pure"]')
    phone.shows_subtotal("1,235")
    phone.save()
    for entry in ("", "JK", "A A", "K"):
        phone.enter(entry)
    phone.shows_totals(7180, -805)
    expect(phone(".headline")).to_have_text("Winner: Nosotros")
    (page,) = pdf_pages(phone.pdf(f"{sheet}/sheet.pdf"))
    assert "Winner: Nosotros" in page
    assert "Total 7,180 −805" in page


def test_everything_works_without_javascript(new_phone):
    phone = new_phone(java_script_enabled=False).open("/import")
    phone("[type=file]").set_input_files(TESTS / "examples" / "pendorcho.json")
    phone.save("button.primary")
    phone.tap("#next")
    phone.tap_text("the stock ran out")
    phone.save()
    phone("[name=melds]").fill("7h 8h 10h\nkx3")
    phone.save()
    expect(phone("#melds-problems")).to_have_text("7♥ 8♥ 10♥ lacks the 9♥.")
    phone("[name=melds]").fill(phone("[name=melds]").input_value().replace("10h", "9h"))
    phone.save()
    phone.save("[name=nothing]")
    for _ in range(4):
        phone("[name=left]").fill("as, 4")
        with phone.page.expect_navigation():
            phone.page.keyboard.press("Enter")
    phone.shows_totals(2615 + 55 - 250, 1240 - 250)
