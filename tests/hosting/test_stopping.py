"""The server stops cleanly, and its one database file holds every save."""

import os
import shutil
import signal
import sqlite3
import time
from contextlib import closing, suppress

import pytest

from ..support.matches import pentarex
from ..support.server import Client, Server
from .command import command_after

NEVER_IDLE = "from scorekeeper.store import database; database.IDLE_SECONDS = 3600"


def command_with(signal_number, handling):
    """The command as a shell would start it, whichever signals the tests themselves were told to ignore."""
    return command_after(f"import signal; signal.signal({signal_number:d}, signal.{handling})\n{NEVER_IDLE}")


def save_a_hand(server):
    sheet, phone = server.add(pentarex()), Client(server.port)
    phone.get(sheet)
    assert phone.post(f"{sheet}/r/1/hand-0", mode="left", left="9 K", number=1).status == 200


def is_in_a_copy_by_hand(server):
    """Says whether the saved hand is in a copy of scorekeeper.db that lacks the files beside it."""
    copy = shutil.copy(server.data / "scorekeeper.db", server.data.parent / f"copy-{time.time_ns()}.db")
    with closing(sqlite3.connect(copy)) as connection, suppress(sqlite3.DatabaseError):
        return bool(connection.execute("SELECT 1 FROM entries WHERE body LIKE '%9 K%'").fetchall())
    return False


def wait_until(is_so):
    deadline = time.monotonic() + 60
    while not is_so():
        assert time.monotonic() < deadline
        time.sleep(0.1)


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGHUP, signal.SIGINT], ids=lambda each: each.name)
def test_a_signal_to_stop_leaves_every_save_in_the_one_file(tmp_path, stop):
    with Server(tmp_path, command=command_with(stop, "SIG_DFL")) as server:
        save_a_hand(server)
        assert not is_in_a_copy_by_hand(server)
        server.process.send_signal(stop)
        assert server.process.wait(60) == 0
    assert is_in_a_copy_by_hand(server)
    assert "Traceback" not in server.output


def test_a_running_server_puts_every_save_in_the_one_file_when_it_is_idle(own_server):
    save_a_hand(own_server)
    wait_until(lambda: is_in_a_copy_by_hand(own_server))


def test_under_nohup_the_server_outlives_its_terminal(tmp_path):
    with Server(tmp_path, command=command_with(signal.SIGHUP, "SIG_IGN")) as server:
        server.process.send_signal(signal.SIGHUP)
        save_a_hand(server)


def test_stopping_ends_the_pdf_that_is_being_made_and_those_that_wait(tmp_path):
    started = tmp_path / "started"
    started.mkdir()
    stuck = f"import os, time; open(f'{started}/{{os.getpid()}}', 'w').close(); time.sleep(120)"
    (tmp_path / "weasyprint.py").write_text(stuck)
    path = os.pathsep.join(filter(None, [str(tmp_path), os.environ.get("PYTHONPATH")]))
    with Server(tmp_path, env=os.environ | {"PYTHONPATH": path}) as server:
        phones = [Client(server.port) for _ in range(3)]
        for phone in phones:
            phone.connection.request("GET", "/blank/pentarex.pdf")
        wait_until(lambda: any(started.iterdir()))
        server.process.terminate()
        assert server.process.wait(60) == 0
    for child in started.iterdir():
        with pytest.raises(ProcessLookupError):
            os.kill(int(child.name), 0)
    assert "still running" not in server.output
