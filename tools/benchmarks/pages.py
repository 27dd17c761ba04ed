"""Measures how quick the pages are on a slow phone, beside the same figures for the last release."""

import json
import random
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import expect, sync_playwright

from tests.browser import reference
from tests.browser.phone import NO_BROWSER, Phone, launch
from tests.support.matches import example, pendorcho, pentarex, typed_hand
from tests.support.server import Client, Server

from .release import RELEASE, unpack_release
from .timing import spread

VISITS, ROUNDS = 5, 3
READING = 3000  # ms on each page
SEVEN = ("Lisa", "Olle", "Lena", "Juan", "Åsa", "Bo", "Maja")

# Usable: the page has been painted, and a frame has been drawn since its scripts ran.
MARK_USABLE = """window.usable = Promise.all([
    new Promise((done) => new PerformanceObserver((list) => done(list.getEntries().at(-1).startTime))
        .observe({ type: "paint", buffered: true })),
    new Promise((done) => addEventListener("DOMContentLoaded", function check() {
        if (document.querySelector("#entry") && !document.querySelector(".ready")) return setTimeout(check);
        requestAnimationFrame(() => setTimeout(() => done(performance.now())));
    })),
]).then((times) => Math.max(...times))"""

# From the finger's lift until the frame that shows its effect has been drawn, on this page or the next.
TIME_TAPS = """
const now = () => performance.timeOrigin + performance.now();
const text = (selector) => document.querySelector(selector)?.textContent;
function watch() {
    const tap = JSON.parse(sessionStorage.getItem("timed") ?? "null");
    if (!tap) return;
    const hasKeys = document.querySelector(".ready") && document.querySelector("#keypad [data-key]");
    if (!hasKeys || text(tap.selector) === tap.before) return requestAnimationFrame(watch);
    sessionStorage.removeItem("timed");
    const drawn = new MessageChannel();
    drawn.port1.onmessage = () => (window.took = now() - tap.at);
    drawn.port2.postMessage(null);
}
addEventListener("pointerup", (event) => {
    const selector = event.target.closest("#save") ? "h1" : "#subtotal";
    const tap = { at: performance.timeOrigin + event.timeStamp, selector, before: text(selector) };
    window.took = null;
    sessionStorage.setItem("timed", JSON.stringify(tap));
    requestAnimationFrame(watch);
}, true);
requestAnimationFrame(watch);
"""


def released_server(folder):
    return Server(folder, cwd=unpack_release(folder / "code"))


def imported(browser, server, match):
    """Through the page, which both versions have. Returns the sheet's path."""
    phone = Phone(browser, server).open("/import")
    file = {"name": "match.json", "mimeType": "application/json", "buffer": json.dumps(match).encode()}
    phone("[type=file]").first.set_input_files(file)
    phone.save("button.primary >> nth=0")
    path = phone.page.url.removeprefix(phone.origin)
    phone.context.close()
    return path


def slow_phone(browser, server, script, latency=150):
    """1.6 Mbit/s, and a processor four times slower."""
    phone = Phone(browser, server)
    phone.page.wait_for_timeout(1000)  # A new window keeps both cores busy with the browser's own pages.
    phone.page.add_init_script(script)
    devtools = phone.context.new_cdp_session(phone.page)
    devtools.send("Network.enable")
    link = {"offline": False, "latency": latency, "downloadThroughput": 200_000, "uploadThroughput": 93_750}
    devtools.send("Network.emulateNetworkConditions", link)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    return phone


def timed_tap(phone, selector):
    phone.page.wait_for_timeout(600)  # As a player looks at the next card.
    box = phone(selector).bounding_box()
    phone.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    phone.page.wait_for_timeout(150)  # Asking at once would take from the time being measured.
    return phone.page.wait_for_function("() => window.took", polling=200).json_value()


def tap_and_save_times(browser, server, mode, latency):
    """Six players' hands in the last round: the median tap, and the median Save."""
    sheet = imported(browser, server, pentarex(*[(0, *[20] * 6)] * 9, players=SEVEN))
    phone = slow_phone(browser, server, TIME_TAPS, latency).open(f"{sheet}/r/10/hand-0?mode={mode}")
    expect(phone("#keypad")).to_be_visible()
    keys = ["rank 9", "rank Q", "rank 4"] if mode == "left" else ["digit 2", "digit 5"]
    taps, saves = [], []
    for _ in SEVEN[1:]:
        taps += [timed_tap(phone, f'[data-key="{key}"]') for key in keys]
        saves.append(timed_tap(phone, "#save"))
    phone.context.close()
    return median(taps), median(saves)


def tap_times_in_pendorcho(browser, server):
    """Returns the median tap on a team's melds. It times the taps that add points, as in Pentarex."""
    phone = slow_phone(browser, server, TIME_TAPS).open(f"{server.add(pendorcho())}/r/1/table-0?mode=melds")
    expect(phone("#keypad")).to_be_visible()
    taps = []
    for rank in ("4", "5", "6", "7", "8", "9"):
        taps += [timed_tap(phone, f'[data-key="{key}"]') for key in (f"rank {rank}", "count 4")]
    phone.context.close()
    return median(taps)


def compare_games(browser, server):
    rounds = [
        (tap_and_save_times(browser, server, "left", 150)[0], tap_times_in_pendorcho(browser, server))
        for _ in range(ROUNDS)
    ]
    in_pentarex, in_pendorcho = map(median, zip(*rounds, strict=True))
    print(f"tap to subtotal, side by side: Pentarex {in_pentarex:.0f} ms, Pendorcho {in_pendorcho:.0f} ms")


def first_visit(browser, server, game):
    """Returns the wait for each page of a first visit: home, set-up, the sheet, a round, and back."""
    phone, waits = slow_phone(browser, server, MARK_USABLE), []

    def read():
        waits.append(phone.page.evaluate("usable"))
        phone.page.wait_for_timeout(READING)

    phone.open("/")
    read()
    phone.save(f"a[href$='/new/{game}']")
    read()
    for field, name in zip(phone("[name^=name-]:visible").all(), SEVEN, strict=False):
        field.fill(name)
    for control in (".dock button", "#next", ".bar a >> nth=0"):
        phone.save(control)
        read()
    phone.context.close()
    return waits


def reference_taps(browser, server):
    phone, counts = Phone(browser, server), []
    cards, totals = ("", "9 K", "JK 4 4", "7 10 Q"), ("", "2 2", "4 8", "4 2")
    for mode, hands, day in (("left", cards, "2020-01-01"), ("points", totals, "2020-01-02")):
        sheet = imported(browser, server, example("pentarex", rounds=-1) | {"date": day})
        phone.open(f"{sheet}/r/4/hand-0?mode={mode}").open(sheet).taps = 0
        reference.pentarex_round(phone, hands)
        counts.append(phone.taps)
    phone.context.close()
    return counts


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


def row(name, then, now, unit="ms"):
    print(f"{name:<44}{then:>9.0f} {unit:<4}{now:>9.0f} {unit:<4}{then / now:>7.2f}", flush=True)


def compare_entering(browser, servers):
    for name, mode in (("leftovers", "left"), ("totals", "points")):
        # The two take turns, so that whatever else the machine does falls on both alike.
        rounds = [[tap_and_save_times(browser, each, mode, 150) for each in servers] for _ in range(ROUNDS)]
        by_server = list(zip(*rounds, strict=True))
        row(f"tap to subtotal, {name}", *(median(tap for tap, _ in own) for own in by_server))
        row(
            f"Save to the next player's keys, {name}", *(median(save for _, save in own) for own in by_server)
        )
    row(
        "the same at 600 ms latency", *(tap_and_save_times(browser, each, "left", 600)[1] for each in servers)
    )
    names = ("Pentarex as cards", "Pentarex as totals")
    for name, *counts in zip(names, *(reference_taps(browser, each) for each in servers), strict=True):
        row(f"taps, {name}", *counts, unit="")


def compare_first_visits(browser, servers):
    for game in ("pentarex", "pendorcho"):
        visits = [[first_visit(browser, server, game) for server in servers] for _ in range(VISITS)]
        by_server = list(zip(*visits, strict=True))
        for position, page in enumerate(("home", "set-up", "sheet", "round", "back")):
            row(f"  {page}", *(median(visit[position] for visit in own) for own in by_server))
        row(f"a first visit, {game}", *(median(map(sum, own)) for own in by_server))


def run():
    with (
        TemporaryDirectory() as folder,
        TemporaryDirectory() as old_folder,
        Server(Path(folder)) as server,
        released_server(Path(old_folder)) as old,
        sync_playwright() as playwright,
    ):
        if not (browser := launch(playwright)):
            raise SystemExit(NO_BROWSER)
        print(f"{'1.6 Mbit/s, 150 ms, 4 times slower':<44}{RELEASE:>12}{'now':>12}{'ratio':>11}")
        compare_entering(browser, (old, server))
        compare_first_visits(browser, (old, server))
        compare_games(browser, server)
        phone = Phone(browser, server)
        print("save to another phone, unthrottled:", spread(sharing_times(phone, server)))
