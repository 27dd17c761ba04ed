"""What the server prints as it starts."""

import sys
from itertools import zip_longest
from pathlib import Path

import click
import segno

from .network import origin, reachable_hosts

# From the fixed part of the 256 colours: a theme may redefine the first sixteen.
_BLACK, _WHITE = 16, 231
_HALVES = {(0, 0): " ", (1, 0): "▀", (0, 1): "▄", (1, 1): "█"}


def announce(host: str, port: int, host_key: str, data: Path) -> None:
    reachable = reachable_hosts(host)
    hosts = reachable or ["localhost" if host == "0.0.0.0" else host]
    address, *others = (origin(each, port) for each in hosts)
    link = f"{address}/host/{host_key}"
    click.echo(f"Scorekeeper is running at {address}" + ("" if reachable else " (this computer only)"))
    click.echo(f"Matches are kept in {data}. Stop with Ctrl+C.\n")
    click.echo(f"Open or scan the host link. It lists every match, so keep it in the family:\n{link}\n")
    click.echo(_qr_code(link), color=True)
    if others:
        click.echo("\nIf a phone cannot open it, try this computer's other addresses:")
        click.echo("\n".join(f"{other}/host/{host_key}" for other in others))


def _qr_code(link: str) -> str:
    """Black on white whatever the terminal's own colours are: many cameras cannot read it inverted."""
    rows = [list(row) for row in segno.make(link, micro=False).matrix_iter(border=2)]
    if (sys.stdout.encoding or "").lower() != "utf-8":  # No block characters, so twice the size.
        squares = [click.style("  ", bg=colour) for colour in (_WHITE, _BLACK)]
        return "\n".join("".join(squares[dark] for dark in row) for row in rows)
    lines = [
        "".join(_HALVES[pair] for pair in zip(upper, lower, strict=True))
        for upper, lower in zip_longest(rows[::2], rows[1::2], fillvalue=[0] * len(rows))
    ]
    return "\n".join(click.style(line, fg=_BLACK, bg=_WHITE) for line in lines)
