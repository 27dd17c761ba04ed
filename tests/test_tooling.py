"""The checks leave nothing out, and the lock files say what pyproject.toml says."""

import re
import subprocess
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from .support.matches import ROOT


def pins(name):
    text = (ROOT / "requirements" / name).read_text()
    return dict(re.findall(r"^([\w.-]+)==(\S+)", text, re.MULTILINE))


def test_the_lock_files_meet_every_requirement():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    run, dev = pins("run.txt"), pins("dev.txt")
    for locked, wanted in ((run, project["dependencies"]), (dev, project["optional-dependencies"]["dev"])):
        for requirement in map(Requirement, wanted):
            version = locked.get(canonicalize_name(requirement.name))
            assert version and version in requirement.specifier, f"{requirement}: run make lock"
    assert run.items() < dev.items()


@pytest.mark.sweep  # It needs the node modules.
def test_tsc_reads_every_script():
    checked = set()
    for project in (ROOT / "tsconfig.json", *(ROOT / "scorekeeper").rglob("tsconfig*.json")):
        command = [ROOT / "node_modules/.bin/tsc", "--listFilesOnly", "--project", project]
        checked.update(map(Path, subprocess.check_output(command, text=True).splitlines()))
    scripts = {path for folder in ("static", "scorekeeper") for path in (ROOT / folder).rglob("*.*js")}
    assert scripts <= checked
