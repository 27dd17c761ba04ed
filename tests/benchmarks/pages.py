"""Page weight, time until usable on a slow phone, and time from a tap to its subtotal."""

import random
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from ..browser import reference
from ..browser.phone import NO_BROWSER, Phone, launch
from ..browser.screens import entry_screens, other_screens
from ..support.matches import pendorcho, typed_hand
from ..support.server import Client, Server
from .timing import spread

SLOW_NETWORK = {"offline": False, "latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 93_750}
# Usable: the page has been painted, and a frame has been drawn since its scripts ran.
MARK_USABLE = """window.usable = Promise.all([
    new Promise((done) => new PerformanceObserver((list) => done(list.getEntries().at(-1).startTime))
        .observe({ type: "paint", buffered: true })),
    new Promise((done) => addEventListener("DOMContentLoaded", function check() {
        if (document.querySelector("#entry:not(.ready)")) return setTimeout(check);
        requestAnimationFrame(() => setTimeout(() => done(performance.now())));
    })),
]).then((times) => Math.max(...times))"""
TIME_TAPS = """() => {
    window.times = [];
    let tapped = null;
    addEventListener("click", (event) => (tapped = event.timeStamp), true);
    new MutationObserver(() => {
        const from = tapped;
        tapped = null;
        if (from) requestAnimationFrame(() => times.push(performance.now() - from));
    }).observe(document.getElementById("subtotal"), { childList: true });
}"""


def time_until_usable(browser, server, path):
    phone = Phone(browser, server)
    phone.page.wait_for_timeout(1500)  # A new window keeps both cores busy with the browser's own pages.
    phone.page.add_init_script(MARK_USABLE)
    devtools = phone.context.new_cdp_session(phone.page)
    devtools.send("Network.enable")
    devtools.send("Network.emulateNetworkConditions", SLOW_NETWORK)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    usable = phone.open(path).page.evaluate("usable")
    phone.context.close()
    return usable


def tap_times(phone, server):
    times = []
    for _ in range(10):
        phone.open(f"{server.add(pendorcho())}/r/1/table-0?typed=0&mode=melds")
        phone.page.wait_for_timeout(400)
        phone.page.evaluate(TIME_TAPS)
        for count, key in enumerate(reference.OUR_TABLE.split(), 1):
            phone.keys(key)
            while phone.page.evaluate("times.length") < count:
                phone.page.wait_for_timeout(30)
        times += phone.page.evaluate("times")
    return times


def sharing_times(phone, server):
    """From sending a save to seeing it on another phone's sheet, at random points in its polling."""
    sheet, rng, times = server.add(pendorcho(*[typed_hand(0, 0)] * 30)), random.Random(2), []
    other = Client(server.port)
    other.get(sheet)
    phone.open(sheet)
    for number in range(1, 31):
        time.sleep(rng.random())
        start = time.perf_counter()
        other.post(f"{sheet}/r/{number}/table-0", mode="points", points=15, number=number, revision=1)
        phone(f'.grid .total:text-is("{5 * number}")').wait_for()
        times.append(1000 * (time.perf_counter() - start))
    return times


def run():
    with TemporaryDirectory() as folder, Server(Path(folder)) as server, sync_playwright() as playwright:
        if not (browser := launch(playwright)):
            raise SystemExit(NO_BROWSER)
        paths = {name: path for name, (path, _) in entry_screens(server).items()} | other_screens(server)
        phone = Phone(browser, server)
        weights = {name: phone.cold_load(path) / 1000 for name, path in paths.items()}
        heaviest = max(weights, key=weights.get)
        print(f"heaviest of {len(weights)} screens: {heaviest}, {weights[heaviest]:.1f} KB")
        for name in ("home", "sheet", "leftovers", "table"):
            usable = median(time_until_usable(browser, server, paths[name]) for _ in range(7))
            print(f"{name}: {weights[name]:.1f} KB, usable after {usable / 1000:.2f} s")
        print("tap to subtotal:", spread(tap_times(phone, server)))
        print("save to another phone:", spread(sharing_times(phone, server)))
