import pytest
from playwright.sync_api import sync_playwright

from scorekeeper.web import create_app

from ..browser.conftest import new_phone, phone
from ..browser.phone import NO_BROWSER, launch
from ..web.conftest import lisa, olle

__all__ = ["lisa", "new_phone", "olle", "phone"]


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    """Shared, since compiling the templates takes longer than most of these tests."""
    return create_app(tmp_path_factory.mktemp("table"))


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright) or pytest.skip(NO_BROWSER)
