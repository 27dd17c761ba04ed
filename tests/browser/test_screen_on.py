"""A match's pages keep the screen on, even where the browser allows that only during a tap."""

import pytest

from ..support.matches import pentarex
from .phone import key

# Stands in for WebKit's rule: the first lock in a document takes a tap, and later ones do not.
AS_IN_SAFARI = """
    window.locks = [];
    const request = async () => {
        const isTap = window.event?.isTrusted && ["touchend", "click"].includes(window.event.type);
        if (!isTap && !locks.length) throw new DOMException("Permission was denied", "NotAllowedError");
        locks.push({ released: false });
        return locks.at(-1);
    };
    Object.defineProperty(navigator, "wakeLock", { value: { request } });
"""
HELD = "locks.filter((lock) => !lock.released).length"


@pytest.mark.parametrize(
    ("page", "target"), [("", ".headline"), ("/r/1/hand-0", key("9"))], ids=["sheet", "round"]
)
def test_the_first_tap_takes_one_lock_which_comes_back_with_the_page(phone, server, page, target):
    phone.page.add_init_script(AS_IN_SAFARI)
    phone.open(server.add(pentarex()) + page)(target).wait_for()
    assert phone.page.evaluate(HELD) == 0
    for _ in range(2):
        phone.touch([target], 0)
        phone.page.wait_for_function("() => locks.length")
        assert phone.page.evaluate(HELD) == 1
    phone.page.evaluate("locks[0].released = true; document.dispatchEvent(new Event('visibilitychange'))")
    assert phone.page.evaluate(HELD) == 1
