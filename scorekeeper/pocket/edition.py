"""The app as a phone runs it: one request at a time, on a copy of the database in memory.

The worker puts each change in the phone's storage before it passes the answer on.
"""

import json
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from http.cookies import SimpleCookie
from pathlib import Path
from urllib.parse import urlsplit

from flask import current_app, request
from jinja2 import FileSystemBytecodeCache
from werkzeug.datastructures import Headers
from werkzeug.test import EnvironBuilder, run_wsgi_app

from ..folders import ROOT
from ..hosting.data import DATABASE
from ..store.database import Database
from ..web import create_app
from ..web.abilities import Abilities
from ..web.security import become_host, is_host

COMPILED_TEMPLATES = ROOT / "compiled-templates"
_SCHEMA_VERSION = slice(40, 44)  # in the header of an SQLite file
Buffer = bytes | memoryview  # JavaScript's bytes arrive as a view.


class PhoneDatabase(Database):
    refusal = ""  # why the phone's storage takes nothing just now

    def choose_journal(self) -> None:
        """What goes to the phone's storage must be one whole file."""
        self.run("PRAGMA journal_mode = MEMORY")

    def keep_old_copy(self, migration: str) -> None:
        """The phone's storage is that copy, until the upgraded file has replaced it in one step."""

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Fails as a full disk does, so that each page says so in its own way and keeps what was typed."""
        if self.refusal:
            raise sqlite3.OperationalError(self.refusal)
        with super().writing():
            yield


class Edition:
    def __init__(self, folder: str, base_url: str, database: Buffer, settings: str) -> None:
        """`database` and `settings` are as they were last stored, or empty. `folder` is emptied."""
        data, stored = Path(folder), json.loads(settings or '{"keys": {}, "cookies": {}}')
        shutil.rmtree(data, ignore_errors=True)
        data.mkdir()
        (data / DATABASE).write_bytes(database)
        for name, key in stored["keys"].items():
            (data / name).write_text(key)

        self._database = PhoneDatabase(data / DATABASE)
        self.app = create_app(data, database=self._database, abilities=Abilities(network=False, pdfs=False))
        self.app.before_request_funcs[None].insert(0, _own_every_match)
        if COMPILED_TEMPLATES.is_dir():
            self.app.jinja_env.bytecode_cache = FileSystemBytecodeCache(str(COMPILED_TEMPLATES))

        self._base_url = base_url
        self._keys = {path.name: path.read_text() for path in sorted(data.glob("*_key"))}
        self._cookies: dict[str, str] = stored["cookies"]  # A service worker's answers cannot set any.
        # The stored schema, not the present one: a migration is a change to store, like any other.
        self._stored = int.from_bytes(database[_SCHEMA_VERSION]), self._progress()[1]

    def answer(
        self, method: str, url: str, headers: list[tuple[str, str]], body: Buffer, refusal: str = ""
    ) -> tuple[int, list[tuple[str, str]], bytes]:
        address, sent = urlsplit(url), Headers(headers)
        cookies = [*(f"{name}={value}" for name, value in self._cookies.items()), sent.get("Cookie", "")]
        sent["Cookie"] = "; ".join(filter(None, cookies))
        environ = EnvironBuilder(
            address.path.removeprefix(urlsplit(self._base_url).path),
            self._base_url,
            address.query,
            method,
            headers=sent,
            data=bytes(body),
        ).get_environ()
        if "Content-Type" in sent:  # The builder would give a multipart body a boundary of its own.
            environ["CONTENT_TYPE"] = sent["Content-Type"]
        self._database.refusal = refusal
        chunks, status, received = run_wsgi_app(self.app, environ, buffered=True)
        self._keep_cookies(received)
        _allow_own_frame(received)
        return int(status[:3]), received.to_wsgi_list(), b"".join(chunks)

    def settings(self) -> str:
        return json.dumps({"keys": self._keys, "cookies": self._cookies})

    def changed_database(self) -> bytes | None:
        """The whole file, if it has changed since it was last asked for."""
        if self._stored == self._progress():
            return None
        self._stored = self._progress()
        return self._database.path.read_bytes()

    def close(self) -> None:
        self._database.db.close()

    def _progress(self) -> tuple[int, int]:
        schema = self._database.run("PRAGMA schema_version").fetchone()[0]
        return schema, self._database.db.conn.total_changes

    def _keep_cookies(self, headers: Headers) -> None:
        for line in headers.getlist("Set-Cookie"):
            for name, cookie in SimpleCookie(line).items():
                self._cookies[name] = cookie.coded_value
                if cookie["max-age"] == "0":
                    del self._cookies[name]
        headers.remove("Set-Cookie")


def _own_every_match() -> None:
    """Whoever holds the phone is its host."""
    if request.endpoint != "static" and not is_host():
        become_host(current_app.config["HOST_KEY"])


def _allow_own_frame(headers: Headers) -> None:
    """Pages are shown in a frame, so that the page around it can keep Python running."""
    if policy := headers.get("Content-Security-Policy"):
        headers["Content-Security-Policy"] = policy.replace(
            "frame-ancestors 'none'", "frame-ancestors 'self'"
        )
        headers["X-Frame-Options"] = "SAMEORIGIN"
