"""The sheet's big button and links never lead to an error page, however the host has gone away."""

import re

from playwright.sync_api import expect

from ..support.matches import pentarex

# Counts the requests that the page has under way.
COUNT_REQUESTS = """
    const realFetch = fetch;
    window.underWay = 0;
    window.fetch = (...request) => (underWay++, realFetch(...request).finally(() => underWay--));
"""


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


def test_the_big_button_works_on_a_sheet_that_back_has_loaded_again(new_phone, own_server):
    phone = new_phone(own_server)
    phone.page.clock.install()
    phone.page.add_init_script(COUNT_REQUESTS)
    open_with_standby(phone, own_server.add(pentarex((0, 5, 9)))).save("#next")
    own_server.kill()
    phone.page.go_back()  # Playwright turns the back/forward cache off.
    expect(phone("#offline")).to_be_visible()
    let_timers_run(phone)
    phone.save("#next")
    phone.is_at("Lisa")
