"""Runs the app under waitress."""

import errno
import logging
import os
import re
import socket
import sqlite3
import sys
from pathlib import Path
from typing import Any

import click
import segno
from waitress.server import create_server

from ..rules import limits
from ..store.database import NewerDatabaseError
from ..web import create_app
from .network import origin, reachable_host

_SECRET_IN_PATH = re.compile(r"(/(?:m|w|host)/)[\w-]{16,}")


class _WithoutSecrets(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return _SECRET_IN_PATH.sub(r"\1...", super().format(record))


def serve(host: str, port: int, data: Path, proxy: str | None) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_WithoutSecrets("%(asctime)s %(levelname)s %(message)s"))
    logging.basicConfig(handlers=[handler])
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # A short queue is normal.

    listener = _listen(host, port)
    try:
        app = create_app(data, listening_on=host)
    except NewerDatabaseError as error:
        raise click.ClickException(
            f"{error} is from a newer Scorekeeper and was left untouched. Upgrade."
        ) from None
    except (OSError, sqlite3.Error) as error:
        reason = getattr(error, "strerror", None) or error
        raise click.ClickException(
            f"Cannot keep data in {data}: {reason}. Choose a folder with --data."
        ) from None

    behind_proxy: dict[str, Any] = {
        "trusted_proxy": proxy,
        "trusted_proxy_headers": "x-forwarded-for x-forwarded-host x-forwarded-proto",
    }
    server = create_server(
        app,
        sockets=[listener],
        threads=limits.WAITING_PDFS + 5,  # Waiting PDFs each hold one.
        connection_limit=400 if os.name == "nt" else _allow_connections(2000),  # Each phone keeps some open.
        asyncore_use_poll=True,
        # Between our limit and this one, the app explains the refusal in the player's language.
        max_request_body_size=4 * limits.BYTES,
        ident="scorekeeper",
        **(behind_proxy if proxy else {}),
    )
    _announce(host, listener.getsockname()[1], app.config["HOST_KEY"], data)
    server.run()


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, dualstack_ipv6=host == "::", backlog=1024)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            message = f"Port {port} is busy. Is Scorekeeper running already? Choose another with --port."
        else:
            message = f"Cannot listen on {host}, port {port}: {error.strerror}. Check --host and --port."
        raise click.ClickException(message) from None


def _allow_connections(wanted: int) -> int:
    """Raises the open-file limit, which is as low as 256 on macOS, and keeps some for the database."""
    import resource

    spare = 100
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    files = wanted + spare if hard == resource.RLIM_INFINITY else min(wanted + spare, hard)
    if 0 <= soft < files:
        resource.setrlimit(resource.RLIMIT_NOFILE, (files, hard))
    return files - spare


def _announce(host: str, port: int, host_key: str, data: Path) -> None:
    reachable = reachable_host(host)
    address = origin(reachable or ("localhost" if host == "0.0.0.0" else host), port)
    link = f"{address}/host/{host_key}"
    click.echo(f"Scorekeeper is running at {address}" + ("" if reachable else " (this computer only)"))
    click.echo(f"Matches are kept in {data}. Stop with Ctrl+C.\n")
    click.echo(f"Open or scan the host link. It lists every match, so keep it in the family:\n{link}\n")
    segno.make(link, micro=False).terminal(compact=(sys.stdout.encoding or "").lower() == "utf-8", border=2)
    sys.stdout.flush()
