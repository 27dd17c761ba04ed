"""`make taps`: a double tap does what one tap does, on every control. Card and digit keys may repeat.

ARGS names the screens. All of them take most of an hour on two cores.
"""

import json
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Error, sync_playwright

from ..support.matches import example
from ..support.server import Server
from .phone import NO_BROWSER, UNSCALED, Phone, launch
from .screens import SCREENS

SWEPT = {name: SCREENS[name] for name in sys.argv[1:] or SCREENS}
SIZES, GAPS = [(360, 640), (390, 720), (412, 800)], [100, 250, 450]
CONTROLS = "a[href], button:enabled, summary, label:has([type=radio], [type=checkbox])"
# Reports each touch, and each control that a touch presses, from whatever page is showing by then.
WITNESS = f"""
    if (window.name === "afresh") {{
        window.name = "";
        localStorage.clear();
        sessionStorage.clear();
    }}
    window.print = () => {{}}; // Its dialog would hold the page.
    let touch = 0;
    const report = (what) => console.debug("witness " + JSON.stringify(what));
    addEventListener("pointerdown", (event) => {{
        touch = performance.timeOrigin + event.timeStamp;
        report({{ touch }});
    }}, true);
    // On the document, so that it hears only what the guard, on the window, lets through.
    document.addEventListener("click", (event) => {{
        const control = event.target.closest("{CONTROLS}");
        if (!control || !event.isTrusted) return;
        report({{ touch, pressed: control.outerHTML.slice(0, 120), repeats: "repeat" in control.dataset }});
    }}, true);
"""
# Of the many alike, such as a sheet's cells, the first, the middle one and the last stand for all.
CHOOSE = """(all) => {
    const kinds = new Map();
    all.forEach((control, position) => {
        if (!control.checkVisibility() || control.matches("[target=_blank]")) return;
        if (control.closest("footer") && location.pathname !== "/import") return; // The same on every page.
        const alike = control.closest(".grid, .list, .pills, #turns, fieldset, footer");
        const kind = control.matches("[data-repeat]") ? "keys" : alike || control;
        kinds.set(kind, [...(kinds.get(kind) ?? []), position]);
    });
    const three = (each) => [...new Set([each[0], each[each.length >> 1], each.at(-1)])];
    return [...kinds.values()].flatMap(three);
}"""


class Finger:
    def __init__(self, phone, server):
        self.phone, self.server, self.reports, self.path = phone, server, [], None
        context = phone.context
        context.add_init_script(WITNESS)
        context.on("console", lambda message: self.note(message.text))
        context.on("request", lambda request: request.method == "POST" and self.forget())
        context.route("**/*.pdf*", lambda route: route.fulfill(status=204))  # Slow, and no page of ours.

    def open(self, path):
        """With nothing in storage. If the last tap's page is still arriving, a new tab is the way out."""
        phone = self.phone
        try:
            phone.page.evaluate("window.name = 'afresh'")
            phone.open(path)
        except Error:
            phone.page.close()
            phone.page = phone.context.new_page()
            phone.page.set_default_timeout(15_000)
            phone.open("/manifest.webmanifest").page.evaluate("window.name = 'afresh'")
            phone.open(path)

    def note(self, text):
        if text.startswith("witness "):
            self.reports.append(json.loads(text.removeprefix("witness ")))

    def forget(self):
        self.path = None

    def go_to(self, screen):
        phone = self.phone
        self.path = path = self.path or screen.make(self.server)
        self.open(path)
        phone.keys(screen.keys)
        if screen.opens:
            phone.tap(screen.opens)
        return phone(f"{screen.opens.split()[0]} :is({CONTROLS})" if screen.opens else CONTROLS)

    def try_all(self, screen, gaps):
        self.forget()
        for position in self.go_to(screen).evaluate_all(CHOOSE):
            gap = next(gaps)
            yield gap, self.presses(screen, position, gap)

    def presses(self, screen, position, gap):
        """What two touches pressed. It tries again if they did not come out as a double tap."""
        for _ in range(8):
            try:
                control = self.go_to(screen).nth(position)
                if not control.is_visible():
                    return []
                self.reports.clear()
                self.phone.double_tap(control, gap)
                self.phone.page.wait_for_timeout(120)
            except Error:  # The tap before this one took the page away late.
                continue
            touches = sorted({report["touch"] for report in self.reports})
            if not touches or touches[-1] - touches[0] < 500:
                return list({each["touch"]: each for each in self.reports if "pressed" in each}.values())
            gap = max(gap - 45, 100)
        raise AssertionError("Could not tap twice within half a second, in eight tries.")


def sweep(folder, size, turn):
    """Each control meets each gap, at one of the sizes."""
    faults, tried, gaps = [], 0, cycle(GAPS[turn:] + GAPS[:turn])
    folder.mkdir()
    with Server(folder) as server, sync_playwright() as playwright:
        phone = Phone(launch(playwright) or sys.exit(NO_BROWSER), server, size=size, **UNSCALED)
        finger, known = Finger(phone, server), server.add(example("pentarex"))
        for name, screen in SWEPT.items():
            try:
                phone.context.clear_cookies()
                finger.open(known)
                for gap, pressed in finger.try_all(screen, gaps):
                    tried += bool(pressed)
                    if len(pressed) > 1 and not all(each["repeats"] for each in pressed):
                        faults.append((name, size, gap, [each["pressed"] for each in pressed]))
            except (Error, AssertionError) as error:  # So that one run reports on every screen.
                faults.append((name, size, str(error)))
    print(f"{size}: {tried} controls")
    assert faults or tried > 4 * len(SWEPT)
    return faults + phone.faults


if __name__ == "__main__":
    # Most of the time goes in waiting between taps, so the sizes run side by side.
    with TemporaryDirectory() as data, ThreadPoolExecutor(len(SIZES)) as pool:
        runs = [pool.submit(sweep, Path(data) / str(turn), size, turn) for turn, size in enumerate(SIZES)]
        found = [fault for run in runs for fault in run.result()]
    sys.exit("\n".join(map(str, found)) or None)
