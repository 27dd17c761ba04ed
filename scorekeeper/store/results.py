"""Finished matches for the standings. Each result is kept until its match, or the scoring, changes."""

import hashlib
import json
import logging
import sqlite3
import time
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from functools import cache

from ..folders import PACKAGE
from ..rules.results import Finish, Result, result_of
from ..rules.season import Namesakes, Played, Player, identify
from .database import Database
from .matches import Matches
from .members import Member, Roster

IDLE = 3600  # seconds after which an unfinished match is worth noting as such


@dataclass(frozen=True)
class Selection:
    """A group's matches, or else those outside any group that a browser has opened (with None, all)."""

    group: int | None = None
    browser: str | None = None
    first: str | None = None  # dates, both included
    last: str | None = None
    since: float | None = None  # last changed at this time or later
    evening: str | None = None

    @property
    def where(self) -> str:
        """With this selection's fields as parameters."""
        conditions = {
            "browser": "id IN (SELECT match_id FROM phones WHERE browser = :browser)",
            "first": "played_on >= :first",
            "last": "played_on <= :last",
            "since": "changed_at >= :since",
            "evening": "evening = :evening",
        }
        own = [condition for name, condition in conditions.items() if getattr(self, name) is not None]
        return " AND ".join(["group_id IS :group", "NOT deleted", *own])


@dataclass(frozen=True)
class Season:
    finished: dict[str, list[Played]]  # by game
    unfinished: int


def stamp(database: Database, selection: Selection) -> tuple[object, ...]:
    """Changes whenever the selection's standings may have."""
    if selection.group is not None:
        return tuple(database.run("SELECT version FROM groups WHERE id = ?", (selection.group,)).fetchone())
    sql = f"SELECT count(*), total(version), total(id), max(changed_at) FROM matches WHERE {selection.where}"
    return tuple(database.run(sql, asdict(selection)).fetchone())


def season(matches: Matches, selection: Selection) -> Season:
    members, others = _members(matches.database, selection), Namesakes()
    finished: dict[str, list[Played]] = defaultdict(list)
    unfinished = 0
    for match_id, game, result in list(_results(matches, selection)):
        if result:
            finished[game].append(identify(result, members.get(match_id, {}), others))
        else:
            unfinished += 1
    return Season(finished, unfinished)


def player_of(member: Member) -> Player:
    return Player(str(member.id), member.name)


def _members(database: Database, selection: Selection) -> dict[int, dict[int, Player]]:
    """By match and person."""
    if selection.group is None:
        return {}
    roster = Roster(database, selection.group)
    players = {entry: player_of(member) for entry in roster.entries if (member := roster.person(entry))}
    found: dict[int, dict[int, Player]] = defaultdict(dict)
    sql = f"SELECT id, person, member_id FROM matches JOIN players ON match_id = id WHERE {selection.where}"
    for match_id, person, member in database.run(sql, asdict(selection)).fetchall():
        if member in players:
            found[match_id][person] = players[member]
    return found


def _results(matches: Matches, selection: Selection) -> Iterator[tuple[int, str, Result | None]]:
    rows = matches.database.run(
        "SELECT id, game, changed_at, match_id IS NOT NULL, body FROM matches"
        " LEFT JOIN results ON match_id = id AND results.version = matches.version AND scoring = :scoring"
        f" WHERE {selection.where} ORDER BY id",
        asdict(selection) | {"scoring": scoring()},
    ).fetchall()
    fresh = []
    for match_id, game, changed_at, is_kept, body in rows:
        if is_kept:
            yield match_id, game, _decode(body) if body else None
        elif row := matches.find(match_id):
            result = result_of(matches.peek(row).sheet)
            # Noting a match in play would cost a write for every score entered.
            if result or changed_at < time.time() - IDLE:
                fresh.append((row.version, scoring(), json.dumps(result) if result else None, row.token))
            yield match_id, game, result
    if fresh:
        _keep(matches.database, fresh)


def _keep(database: Database, results: list[tuple[int, str, str | None, str]]) -> None:
    """By token, since a match may have been erased meanwhile."""
    try:
        with database.writing():
            sql = "INSERT OR REPLACE INTO results SELECT id, ?, ?, ? FROM matches WHERE token = ?"
            database.db.conn.executemany(sql, results)
    except sqlite3.OperationalError as error:  # The standings can still be read.
        logging.getLogger(__name__).warning("Could not keep results: %s", error)


def _decode(body: str) -> Result:
    return tuple(Finish(tuple(map(tuple, players)), *figures) for players, *figures in json.loads(body))


@cache
def scoring() -> str:
    """A fingerprint of the rules' code, which the pocket edition has only compiled."""
    paths = [path for folder in ("rules", "games") for path in sorted((PACKAGE / folder).rglob("*.py*"))]
    code = [path.read_bytes() for path in paths if "__pycache__" not in path.parts]
    return hashlib.sha256(b"".join(code)).hexdigest()[:16]
