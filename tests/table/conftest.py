import pytest

from scorekeeper.web import create_app

from ..browser.conftest import new_phone, phone
from ..web.conftest import lisa, olle

__all__ = ["lisa", "new_phone", "olle", "phone"]


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    """Shared, since compiling the templates takes longer than most of these tests."""
    return create_app(tmp_path_factory.mktemp("table"))
