"""The `scorekeeper` command, as the tests of hosting use it."""

import subprocess
import sys

from click.testing import CliRunner

from scorekeeper.cli import main

from ..support.server import COMMAND


def run(*args):
    return CliRunner().invoke(main, list(map(str, args)))


def refusal(*args, command=COMMAND):
    """The one line that a real process ends with."""
    done = subprocess.run([*command, *map(str, args)], capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1), done.stderr
    return done.stderr


def refusal_to_serve(data, *args, command=COMMAND):
    return refusal("serve", "--host", "127.0.0.1", "--port", 0, "--data", data, *args, command=command)


def command_after(code):
    """The command, in a process that runs `code` first."""
    return [sys.executable, "-c", f"{code}\nfrom scorekeeper.cli import main\nmain()"]
