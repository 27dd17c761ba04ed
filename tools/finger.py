"""A finger that taps twice, and tells what each touch pressed. Asynchronous, so no page holds it up."""

import asyncio
import json
from contextlib import suppress
from typing import NamedTuple

from tests.browser.phone import HOST, UNSCALED, key

CONTROLS = "a[href], button:enabled, summary, label:has([type=radio], [type=checkbox])"
EDITS = "[data-key]:not([data-saves]), [data-edits], summary, label"
PATIENCE = 40  # seconds for one step, before the browser is taken to have stalled
AFRESH = f"http://{HOST}/afresh"  # A page that is opened with this referrer starts with empty storage.
WITNESS = f"""
    const isReload = performance.getEntriesByType("navigation")[0]?.type !== "navigate";
    if (document.referrer === "{AFRESH}" && !isReload) {{
        localStorage.clear();
        sessionStorage.clear();
    }}
    window.print = () => {{}}; // Its dialog would hold the page.
    let touch = 0;
    const report = (what) => console.debug("witness " + JSON.stringify(what));
    // A touch is timed as the finger lifts, as the guard times it. A busy machine can lift it late.
    addEventListener("pointerup", (event) => {{
        touch = performance.timeOrigin + event.timeStamp;
        report({{ touch }});
    }}, true);
    // On the document, so that it hears only what the guard, on the window, lets through.
    document.addEventListener("click", (event) => {{
        const control = event.target.closest("{CONTROLS}");
        if (!control || !touch) return;
        // A keypad presses its keys by script as the finger lifts. Any other script that presses a control
        // is finishing an earlier touch's work, as when a form sends itself once the server has answered.
        if (!event.isTrusted && !control.matches("[data-key]")) return;
        if (control.matches("[target=_blank], [download]")) event.preventDefault();
        const guarded = control.matches("[data-saves]") ? "saves" : "leaves";
        const does = control.matches("{EDITS}") ? "edits" : guarded;
        report({{ touch, control: control.outerHTML.slice(0, 120), does }});
    }}, true);
"""
# Where to touch a control, or null if something lies over it.
AIM = """async (control) => {
    const pause = () => new Promise((resolve) => setTimeout(resolve, 15));
    while (document.querySelector("[data-shield]")) await pause();
    for (const block of ["nearest", "center"]) {
        control.scrollIntoView({ block, inline: block, behavior: "instant" });
        await new Promise(requestAnimationFrame);
        for (const box of control.getClientRects()) {
            const spot = [box.x + box.width / 2, box.y + box.height / 2];
            if (control.contains(document.elementFromPoint(...spot))) return spot;
        }
    }
    return null;
}"""


async def close(page_or_context):
    """Chromium may never confirm it, if a page is on its way to another."""
    with suppress(TimeoutError):
        await asyncio.wait_for(page_or_context.close(), 10)


class Touch(NamedTuple):
    at: float  # when it lifted, in ms
    control: str | None  # what it pressed
    does: str | None  # "edits", "saves" or "leaves", which also covers taking something back


class Finger:
    @classmethod
    async def on(cls, browser, server, size):
        finger = cls()
        finger.origin = f"http://{HOST}:{server.port}"
        finger.reports, finger.faults, finger.has_posted = [], [], False
        finger.context = context = await browser.new_context(
            viewport={"width": size[0], "height": size[1]}, locale="en-GB", has_touch=True, **UNSCALED
        )
        context.set_default_timeout(15_000)
        context.on("console", finger.hear)
        context.on("request", finger.see)
        context.on("weberror", lambda error: finger.faults.append(str(error.error)))
        await context.add_init_script(WITNESS)
        finger.page = await context.new_page()
        return finger

    def hear(self, message):
        if message.text.startswith("witness "):
            self.reports.append(json.loads(message.text.removeprefix("witness ")))

    def see(self, request):
        self.has_posted |= request.method == "POST"

    async def new_tab(self):
        await close(self.page)
        self.page = await asyncio.wait_for(self.context.new_page(), PATIENCE)

    async def open(self, path):
        await self.page.goto(self.origin + path, referer=AFRESH)
        await self.page.wait_for_function(
            "() => !document.getElementById('data') || document.getElementById('spoken')?.textContent !== ''"
        )

    async def press(self, selector):
        """By script, which the guard does not hold back."""
        await self.page.locator(selector).evaluate("(control) => control.click()")

    async def keys(self, text):
        for word in text.split():
            await self.press(key(word))

    async def double_tap(self, control, gap):
        """The touches that reached a page, in order. None if the control cannot be reached."""
        if not (spot := await control.evaluate(AIM)):
            return None
        self.reports.clear()
        await asyncio.gather(self.touch(spot, after=0), self.touch(spot, after=gap))
        await asyncio.sleep(0.1)
        last_reports = {report["touch"]: report for report in self.reports}
        return [
            Touch(at, report.get("control"), report.get("does"))
            for at, report in sorted(last_reports.items())
        ]

    async def touch(self, spot, after):
        await asyncio.sleep(after / 1000)
        # A page that is on its way out may never answer.
        with suppress(TimeoutError):
            await asyncio.wait_for(self.page.touchscreen.tap(*spot), 2)
