"""Runs the app under waitress."""

import errno
import logging
import os
import re
import socket
import sqlite3
from ipaddress import IPv4Address, IPv6Address, ip_address
from pathlib import Path
from typing import Any

import click
from flask import Flask
from waitress.server import create_server

from ..rules import limits
from ..store import transfer
from ..store.copies import DamagedDatabaseError
from ..store.database import NewerDatabaseError, UpgradeError
from ..web import create_app
from .data import DATABASE, HOW_TO_RESTORE
from .terminal import announce

_SECRET_IN_PATH = re.compile(r"(/(?:m|w|g|wall|host)/)[\w-]{16,}")


class _WithoutSecrets(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return _SECRET_IN_PATH.sub(r"\1...", super().format(record))


def serve(host: str, port: int, data: Path, proxy: str | None) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_WithoutSecrets("%(asctime)s %(levelname)s %(message)s"))
    logging.basicConfig(handlers=[handler])
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # A short queue is normal.

    behind_proxy: dict[str, Any] = {
        "trusted_proxy": proxy and _as_peer(proxy, host),
        "trusted_proxy_headers": "x-forwarded-for x-forwarded-host x-forwarded-proto",
    }
    listener = _listen(host, port)
    app = _open(data, host)
    server = create_server(
        app,
        sockets=[listener],
        threads=limits.WAITING_PDFS + 5,  # Waiting PDFs each hold one.
        connection_limit=400 if os.name == "nt" else _allow_connections(2000),  # Each phone keeps some open.
        asyncore_use_poll=True,
        # Between our limits and this one, the app explains the refusal in the player's language.
        max_request_body_size=2 * transfer.MOST_BYTES,
        ident=None,  # No Server header: it would ride on every poll.
        **(behind_proxy if proxy else {}),
    )
    announce(host, listener.getsockname()[1], app.config["HOST_KEY"], data)
    server.run()


def _open(data: Path, host: str) -> Flask:
    try:
        return create_app(data, listening_on=host)
    except NewerDatabaseError as error:
        message = f"{error} is from a newer Scorekeeper and was left untouched. Upgrade."
    except DamagedDatabaseError:
        message = f"{data / DATABASE} is damaged and was left untouched. {HOW_TO_RESTORE}"
    except UpgradeError as error:
        message = f"Cannot upgrade {data / DATABASE}: {error}. The earlier Scorekeeper can still open it."
    except (OSError, sqlite3.Error) as error:
        reason = getattr(error, "strerror", None) or error
        message = f"Cannot keep data in {data}: {reason}. Choose a folder with --data."
    raise click.ClickException(message)


def _as_peer(proxy: str, host: str) -> str:
    """The proxy's address as a socket on `host` will spell it, since waitress compares the text."""
    if proxy == "*":
        return proxy
    listens_on = (4, 6) if host == "::" else (6,) if ":" in host else (4,)
    if proxy.lower() == "localhost":
        if len(listens_on) > 1:
            raise click.ClickException(
                "With --host ::, localhost is two addresses. Give --proxy 127.0.0.1 or ::1."
            )
        proxy = "::1" if 6 in listens_on else "127.0.0.1"
    try:
        address: IPv4Address | IPv6Address = ip_address(proxy)
    except ValueError:
        raise click.ClickException(f"--proxy takes one IP address, or localhost, not {proxy}.") from None
    if isinstance(address, IPv6Address) and address.ipv4_mapped:
        address = address.ipv4_mapped
    if address.is_unspecified or address.version not in listens_on:
        raise click.ClickException(f"No proxy can reach --host {host} from {proxy}. Check --proxy.")
    return f"::ffff:{address}" if host == "::" and address.version == 4 else str(address)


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
