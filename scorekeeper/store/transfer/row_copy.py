"""Copies matches and all their rows from one database to another, by following the schema's foreign keys.

A new table needs no code here if it follows the schema's habits:
- A table with a `token` holds things that have a link, as `matches` does. The caller picks among its rows.
- A table with a `browser` says who has opened what. It is not copied.
- Any other row is copied if every row that it must refer to is. An optional reference to a row that is not
  copied is cleared.
- Every `id` gets a new number, so never store one inside text or JSON, where it would not be updated.
"""

import sqlite3
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from graphlib import TopologicalSorter
from typing import Any, NamedTuple

from ..database import id_list

Ids = Mapping[str, Collection[int]]  # by table
NewIds = defaultdict[str, dict[int, int]]  # {table: {old id: new id}}


class Column(NamedTuple):
    name: str
    type: str
    required: bool
    ids_of: str | None  # the table whose ids it holds


@dataclass(frozen=True)
class SqlTable:
    name: str
    columns: tuple[Column, ...]

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    @property
    def has_link(self) -> bool:
        return "token" in self.names

    @property
    def is_visits(self) -> bool:
        return "browser" in self.names

    @property
    def select(self) -> str:
        return f"SELECT [{'], ['.join(self.names)}] FROM [{self.name}]"


def tables(connection: sqlite3.Connection) -> list[SqlTable]:
    """Describes the database's tables, each after the tables that it must refer to."""
    sql = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB '*sqlite_*' ORDER BY name"
    found = {name: _table(connection, name) for (name,) in connection.execute(sql).fetchall()}
    needs = {
        name: [column.ids_of for column in table.columns if column.ids_of and column.required]
        for name, table in found.items()
    }
    return [found[name] for name in TopologicalSorter(needs).static_order()]


def copy(source: sqlite3.Connection, target: sqlite3.Connection, wanted: Ids, new_ids: NewIds) -> None:
    """Copies the wanted rows and those that belong to them. Call it inside a transaction on `target`.

    It adds to `new_ids`, so that a later call can copy more rows that refer to these.
    """
    travelling, fresh = [table for table in tables(target) if not table.is_visits], dict(wanted)
    for table in travelling:
        if "id" in table.names:
            (last,) = target.execute(f"SELECT coalesce(max(id), 0) FROM [{table.name}]").fetchone()
            fresh[table.name] = sorted(row["id"] for row in _rows(source, table, fresh, new_ids))
            new_ids[table.name] |= {old: new for new, old in enumerate(fresh[table.name], last + 1)}

    target.execute("PRAGMA defer_foreign_keys = ON")  # A match refers to its rematch, which comes later.
    for table in travelling:
        rows = (_renumbered(row, table, new_ids) for row in _rows(source, table, fresh, new_ids))
        places = ", ".join("?" * len(table.columns))
        target.executemany(f"INSERT INTO [{table.name}] VALUES ({places})", rows)


def _rows(
    source: sqlite3.Connection, table: SqlTable, fresh: Ids, new_ids: NewIds
) -> Iterator[dict[str, Any]]:
    """Yields the rows that are wanted or belong to a `fresh` row, if all that they belong to is copied."""
    owners = [(column.name, column.ids_of) for column in table.columns if column.ids_of and column.required]
    keys = [("id", table.name)] if table.has_link else owners
    where = " OR ".join(f"[{name}] IN {id_list(fresh[owner])}" for name, owner in keys if fresh.get(owner))
    for values in source.execute(f"{table.select} WHERE {where or 0}"):
        row = dict(zip(table.names, values, strict=True))
        if all(row[name] in new_ids[owner] for name, owner in owners):
            yield row


def _renumbered(row: dict[str, Any], table: SqlTable, new_ids: NewIds) -> list[Any]:
    for column in table.columns:
        if owner := table.name if column.name == "id" else column.ids_of:
            row[column.name] = new_ids[owner].get(row[column.name])
    return list(row.values())


def _table(connection: sqlite3.Connection, name: str) -> SqlTable:
    described = connection.execute(
        'SELECT name, type, "notnull" FROM pragma_table_info(?)', (name,)
    ).fetchall()
    return SqlTable(
        name,
        tuple(
            Column(column, kind, bool(required), _ids_of(connection, name, column))
            for column, kind, required in described
        ),
    )


def _ids_of(connection: sqlite3.Connection, table: str, column: str) -> str | None:
    """Returns the table whose ids a column holds, if any.

    It follows foreign keys to their end: `entries.match_id` refers to a change, and that to a match.
    """
    sql = 'SELECT "table", "to", seq FROM pragma_foreign_key_list(?) WHERE "from" = ?'
    for other, other_column, place in connection.execute(sql, (table, column)).fetchall():
        key = "SELECT name FROM pragma_table_info(?) WHERE pk = ?"
        name = other_column or connection.execute(key, (other, place + 1)).fetchone()[0]
        if found := other if name == "id" else _ids_of(connection, other, name):
            return str(found)
    return None
