"""Chromium as a phone at the table."""

import os
import shutil
import time
from pathlib import Path

from playwright.sync_api import expect

# A name of its own makes this a non-secure origin, like plain http on the home Wi-Fi.
HOST = "table.test"
# Touch without the mobile viewport, whose emulation misplaces a touch just as a new page sets its scale.
UNSCALED = {"is_mobile": False}
NO_BROWSER = (
    "No Chromium: install it, or run `.venv/bin/playwright install chromium`, or set CHROMIUM to its path"
)


def launch(playwright):
    """None if there is no browser."""
    on_path = map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))
    paths = (
        [os.environ["CHROMIUM"]]
        if "CHROMIUM" in os.environ
        else [*on_path, playwright.chromium.executable_path]
    )
    path = next((path for path in paths if path and Path(path).exists()), None)
    rules = f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND"
    return path and playwright.chromium.launch(executable_path=path, args=[rules, "--no-proxy-server"])


def key(word):
    """A key's selector, by what it shows: a rank or digit, ♠♥♦♣★, x6, JK, 2*, or a name such as `next`."""
    suits = dict(zip("♠♥♦♣★", "SHDCE", strict=True))
    meanings = [word, f"rank {word}", f"digit {word}", f"wild {word}", f"suit {suits.get(word)}"]
    meanings += [f"count {word[1:]}"] if word[0] == "x" else []
    return ", ".join(f'.key[data-key="{meaning}"]' for meaning in meanings)


class Phone:
    def __init__(self, browser, server, size=(360, 640), mobile=True, **options):
        options = {"locale": "en-GB", "is_mobile": mobile, "has_touch": mobile, **options}
        self.context = browser.new_context(viewport={"width": size[0], "height": size[1]}, **options)
        self.page = self.context.new_page()
        self.page.set_default_timeout(15_000)
        self.origin = f"http://{HOST}:{server.port}"
        self.taps = 0
        self.faults = []
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", lambda m: "Content Security Policy" in m.text and self.faults.append(m.text))

    def open(self, path):
        self.page.goto(self.origin + path)
        return self

    def __call__(self, selector):
        return self.page.locator(selector)

    def tap(self, target):
        """A selector, or a locator."""
        self.taps += 1
        (self(target) if isinstance(target, str) else target).click()

    def double_tap(self, target, gap=250):
        """Two touches on one spot, `gap` ms apart, whatever lies there by the second."""
        control = self(target) if isinstance(target, str) else target
        expect(control).to_be_visible()
        control.evaluate("(control) => control.scrollIntoView({ block: `nearest` })")
        expect(self("[data-shield]")).to_have_count(0)
        box = control.bounding_box()
        spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        start = time.monotonic()
        self.page.touchscreen.tap(*spot)
        time.sleep(max(0, start + gap / 1000 - time.monotonic()))
        self.page.touchscreen.tap(*spot)

    def tap_text(self, text):
        self.tap(
            self("a:visible, button:visible, label:visible, summary:visible").filter(has_text=text).first
        )

    def keys(self, text):
        for word in text.split():
            self.tap(key(word))

    def save(self, button="#save"):
        """Taps a button that saves, and waits for the entry or the page that follows."""
        with self.page.expect_navigation():
            self.tap(button)

    def enter(self, text):
        """One hand or table; none at all is "Went out"."""
        self.keys(text)
        self.save("#save" if text else "[name=nothing]")

    def button(self, name, **options):
        return self.page.get_by_role("button", name=name, **options)

    def way(self, name):
        """Picks a way of entering, from behind its control."""
        self.tap("#ways summary")
        self.tap(self("#ways :is(a, button)").filter(has_text=name))

    def turn(self, name):
        return self.page.get_by_role("navigation", name="Whose cards").get_by_role("link", name=name)

    def is_at(self, name):
        expect(self("#title")).to_have_text(name)

    def says(self, text):
        expect(self("#notes")).to_contain_text(text)

    def shows_subtotal(self, text):
        expect(self("#subtotal")).to_have_text(text)

    def shows_totals(self, *totals):
        expect(self(".grid .total")).to_have_text([f"{total:,}".replace("-", "−") for total in totals])

    def pdf(self, path):
        return bytes(
            self.page.evaluate(
                "async (url) => [...new Uint8Array(await (await fetch(url)).arrayBuffer())]", path
            )
        )

    def cold_load(self, path):
        """Loads a page with an empty cache, and returns the bytes on the wire, headers and icon included."""
        devtools, sizes = self.context.new_cdp_session(self.page), []
        self.page.goto("about:blank")
        devtools.send("Network.enable")
        devtools.send("Network.clearBrowserCache")
        devtools.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
        self.open(path)
        # A headless browser leaves these two alone, where a phone's fetches them.
        self.page.evaluate(
            """() => Promise.all([...document.querySelectorAll("link[rel=icon], link[rel=manifest]")]
                .map(async (link) => (await fetch(link.href)).text()))"""
        )
        self.page.wait_for_timeout(150)
        devtools.detach()
        return sum(sizes)
