import pytest
from playwright.sync_api import expect, sync_playwright

from .phone import NO_BROWSER, Phone, launch

expect.set_options(timeout=15_000)


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright) or pytest.skip(NO_BROWSER)


@pytest.fixture
def new_phone(browser, server):
    """Makes phones, and fails the test if a script on any of them threw or broke the CSP."""
    phones = []

    def make(server=server, **options):
        phones.append(Phone(browser, server, **options))
        return phones[-1]

    yield make
    for phone in phones:
        phone.context.close()
    assert [fault for phone in phones for fault in phone.faults] == []


@pytest.fixture
def phone(new_phone):
    return new_phone()
