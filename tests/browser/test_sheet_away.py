"""The sheet's big button and links never lead to an error page, however the host has gone away."""

import re
import signal

import pytest
from playwright.sync_api import expect

from ..support.matches import pentarex

# Counts the requests that the page has under way.
COUNT_REQUESTS = """
    const realFetch = fetch;
    window.underWay = 0;
    window.fetch = async (...request) => {
        underWay++;
        try {
            const response = await realFetch(...request);
            await response.clone().blob();
            return response;
        } finally {
            setTimeout(() => underWay--);
        }
    };
"""
# A locked phone makes no requests. This one is unlocked ten minutes later, and has not polled yet.
LOCK_AND_UNLOCK = """async () => {
    Object.defineProperty(document, "hidden", { value: true });
    while (underWay) await new Promise((done) => setTimeout(done));
    const now = Date.now;
    Date.now = () => now() + 600_000;
}"""


@pytest.fixture
def phone(new_phone, own_server):
    phone = new_phone(own_server)
    phone.page.add_init_script(COUNT_REQUESTS)
    return phone


def open_with_standby(phone, sheet):
    """Opens the sheet, and waits until the phone has kept the next round's page."""
    with phone.page.expect_response(re.compile("standby=1")) as standby:
        phone.open(sheet)
    standby.value.finished()
    phone.page.wait_for_load_state("networkidle")
    return phone


def let_timers_run(phone):
    """Skips ahead, past the time at which the sheet would fetch the next round's page again."""
    phone.page.clock.run_for(3000)
    phone.page.wait_for_function("() => !underWay")


def test_the_big_button_works_on_a_sheet_that_back_has_loaded_again(phone, own_server):
    phone.page.clock.install()
    open_with_standby(phone, own_server.add(pentarex((0, 5, 9)))).save("#next")
    own_server.kill()
    phone.page.go_back()  # Playwright turns the back/forward cache off.
    expect(phone("#offline")).to_be_visible()
    let_timers_run(phone)
    phone.save("#next")
    phone.is_at("Lisa")


@pytest.mark.parametrize("going", [signal.SIGKILL, signal.SIGSTOP], ids=["stopped", "asleep"])
def test_the_big_button_works_before_the_phone_has_noticed_that_the_host_is_away(phone, own_server, going):
    open_with_standby(phone, own_server.add(pentarex((0, 5, 9))))
    phone.page.evaluate(LOCK_AND_UNLOCK)
    own_server.process.send_signal(going)
    expect(phone("#offline")).to_be_hidden()
    phone.save("#next")
    phone.keys("K")
    phone.shows_subtotal("13")


@pytest.mark.parametrize("control", ["#next", "a:text('Players')", "#undo"])
def test_a_tap_after_unlocking_waits_to_hear_from_the_host(phone, own_server, control):
    """The big button has no standby page here, and so is like any other link."""
    phone.page.route("**/*standby=1", lambda route: route.abort())
    sheet = own_server.add(pentarex())
    phone.open(f"{sheet}/r/1/hand-0").enter("K")
    phone.page.wait_for_function("() => !localStorage.length")

    phone.open(sheet).page.evaluate(LOCK_AND_UNLOCK)
    own_server.kill()
    phone.tap(control)
    expect(phone("#offline")).to_be_visible()
    assert phone.page.url == phone.origin + sheet

    own_server.start()
    phone.open(sheet).page.evaluate(LOCK_AND_UNLOCK)
    phone.save(control)
    expect(phone("#undo")).to_have_count(0)
    expect(phone("#offline")).to_be_hidden()
