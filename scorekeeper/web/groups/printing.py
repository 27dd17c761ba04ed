"""Prints a blank score sheet for each of the evening's tables, with its names and QR code."""

from dataclasses import dataclass

from flask import redirect, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from ...rules.match import Setup
from ...store.group import evenings
from ...words.language import _, long_date
from ..core import clock
from ..core.context import services
from ..core.downloads import paper_response
from . import bp
from .context import group
from .evenings import EveningTable, evening_tables


@dataclass(frozen=True)
class TableSheet:
    number: int
    setup: Setup
    names: str
    code: Markup | None


@bp.get("/g/<group_token>/tables.<any(pdf, html):kind>")
def print_tables(kind: str) -> ResponseReturnValue:
    """Prints the tables that are still playing, or all of them if every match has finished."""
    evening = evenings.latest(services().database, group().id, clock.zone())
    if not evening or not (tables := evening_tables(group().id, evening.day)):
        return redirect(url_for("groups.overview"))
    tables = [table for table in tables if table.is_playing] or tables
    back = url_for("groups.overview")
    return paper_response(
        kind,
        _("Tables").lower() + f"-{evening.day}",
        "groups/paper_tables.html",
        back,
        pages=table_sheets(tables),
        day=long_date(evening.day),
    )


def table_sheets(tables: list[EveningTable]) -> list[TableSheet]:
    return [
        TableSheet(table.number, table.state.setup, ", ".join(table.state.setup.lineup.names.values()), code)
        for table, code in zip(tables, _codes(tables), strict=True)
    ]


def _codes(tables: list[EveningTable]) -> list[Markup | None]:
    if not services().abilities.network:
        return [None] * len(tables)
    from ..core.qr import address  # Without a network, its libraries may be missing.

    here = address()
    return [here.code(url_for("match.sheet", token=table.row.token)).picture for table in tables]
