import os

import pytest
from hypothesis import settings

from scorekeeper.sheets.printing import NoPangoError, Printer, pango_advice

from .support.server import Server

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=200)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"A skip fails in CI. {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def pango():
    try:
        Printer().pdf("<p>Pango?")
    except NoPangoError:
        pytest.skip(f"No Pango: {pango_advice()}")


@pytest.fixture
def own_server(tmp_path):
    """For a test that stops it, or needs it empty."""
    with Server(tmp_path) as server:
        yield server


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as server:
        yield server
    assert "Traceback" not in server.output
