"""One sheet of paper for each of the evening's tables."""

from dataclasses import dataclass

from flask import redirect, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from ...rules.match import Setup
from ...store import evenings
from ...words.language import long_date
from .. import clock
from ..context import services
from ..exports import paper_response
from .context import group, group_blueprint
from .tables import Seated, seated

bp = group_blueprint("printing")
blueprints = [bp]


@dataclass(frozen=True)
class TableSheet:
    number: int
    setup: Setup
    names: str
    code: Markup | None


@bp.get("/tables.<any(pdf, html):kind>")
def sheets(kind: str) -> ResponseReturnValue:
    """For the tables in play, or all of them once none is."""
    day = evenings.latest(services().database, group().id, clock.today())
    if not day:
        return redirect(url_for("group.show"))
    tables = seated(group().id, day)
    tables = [table for table in tables if table.is_playing] or tables
    pages = [
        TableSheet(table.number, table.state.setup, ", ".join(table.state.setup.lineup.names.values()), code)
        for table, code in zip(tables, _codes(tables), strict=True)
    ]
    back = url_for("group.show")
    return paper_response(
        kind, f"tables-{day}", "groups/paper_tables.html", back, pages=pages, day=long_date(day)
    )


def _codes(tables: list[Seated]) -> list[Markup | None]:
    if not services().abilities.network:
        return [None] * len(tables)
    from ..codes import address  # A lone phone goes without the libraries.

    here = address()
    return [here.code(url_for("sheet.show", token=table.row.token)).picture for table in tables]
