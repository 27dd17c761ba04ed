"""`make screenshots`: the pictures in the README."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from ..support.matches import example
from ..support.server import Server
from . import reference
from .phone import NO_BROWSER, Phone, launch


def take(browser, server, folder):
    def snap(phone, name):
        phone.page.mouse.move(0, 0)
        phone.page.wait_for_timeout(500)
        phone.page.screenshot(path=folder / f"{name}.png")

    light, dark = (
        Phone(browser, server, device_scale_factor=2, color_scheme=theme) for theme in ("light", "dark")
    )
    sheet = server.add(example("pentarex"))
    snap(light.open(sheet), "sheet")
    light.open(f"{sheet}/r/5/hand-1").keys("5 9 K")
    snap(light, "pentarex")
    dark.open(server.add(example("pendorcho", rounds=-1)))
    reference.pendorcho_ending(dark)
    dark.keys(reference.OUR_TABLE)
    snap(dark, "pendorcho")


if __name__ == "__main__":
    with TemporaryDirectory() as data, Server(Path(data)) as running, sync_playwright() as playwright:
        take(launch(playwright) or sys.exit(NO_BROWSER), running, Path(sys.argv[1]))
