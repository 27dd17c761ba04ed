import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from ..browser.phone import NO_BROWSER
from .rig import Browser, Host, build, find_chromium

expect.set_options(timeout=15_000)


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    return build(tmp_path_factory.mktemp("site"))


@pytest.fixture(scope="module")
def playwright():
    with sync_playwright() as playwright:
        yield playwright if find_chromium(playwright) else pytest.skip(NO_BROWSER)


@pytest.fixture
def host(site):
    with Host(site) as host:
        yield host


@pytest.fixture
def browser(playwright, host, tmp_path):
    """Fails the test if a script threw or broke a CSP, or if Python logged a traceback."""
    browser = Browser(playwright, tmp_path / "profile", host.url)
    yield browser
    browser.close()
    shutil.rmtree(browser.profile, ignore_errors=True)
    assert browser.faults == []


@pytest.fixture
def tab(browser, host):
    """Installed, and then with the host gone."""
    tab = browser.launch().visit()
    host.stop()
    return tab
