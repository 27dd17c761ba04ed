"""Starting, finding and loading matches."""

import secrets
import time
from collections.abc import Mapping
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from ..games import GAMES
from ..rules import limits
from ..rules.match import Match
from ..rules.problems import InputError, Problem
from .database import Database
from .state import SETUP, Cell, Key, State, encode_entry, encode_setup


class MatchRow(NamedTuple):
    id: int
    token: str
    watch_token: str
    game: str
    played_on: str
    version: int
    deleted: bool
    rematch_id: int | None


class Author(NamedTuple):
    name: str = ""  # the player that the phone says it is
    phone: int = 0


_SELECT = f"SELECT {', '.join(MatchRow._fields)} FROM matches"


class Matches:
    def __init__(self, database: Database) -> None:
        self.database = database
        # A revision never changes once committed, so each is replayed once for all phones.
        self._state_at = lru_cache(maxsize=256)(self._load)

    def by_token(self, token: str) -> MatchRow | None:
        return self._find("token", token)

    def by_watch_token(self, token: str) -> MatchRow | None:
        return self._find("watch_token", token)

    def by_id(self, match_id: int) -> MatchRow:
        row = self._find("id", match_id)
        assert row, match_id
        return row

    def rematch_of(self, row: MatchRow) -> MatchRow | None:
        rematch = self.by_id(row.rematch_id) if row.rematch_id else None
        return rematch if rematch and not rematch.deleted else None

    def recent(
        self, browser: str | None, *, most: int, skip: int = 0, deleted: bool = False
    ) -> list[MatchRow]:
        """A browser's matches, or with None everyone's, latest change first."""
        joined = "" if browser is None else "AND id IN (SELECT match_id FROM phones WHERE browser = :browser)"
        sql = f"{_SELECT} WHERE deleted = :deleted {joined} ORDER BY changed_at DESC LIMIT :most OFFSET :skip"
        params = {"browser": browser, "deleted": deleted, "most": most, "skip": skip}
        return [MatchRow(*row) for row in self.database.run(sql, params)]

    def state(self, row: MatchRow, revision: int | None = None) -> State:
        """The match as `row` found it, or at an earlier revision. Never ask for an uncommitted one."""
        return self._state_at(row.id, row.game, row.played_on, row.version if revision is None else revision)

    def create(
        self, match: Match, request_key: str, action: str = "start", author: Author | None = None
    ) -> MatchRow:
        """Stores a match whole. The same request again gives the same match."""
        bodies: dict[Key, str | None] = {SETUP: encode_setup(match.setup)}
        for round_id, entries in enumerate(match.rounds, 1):
            bodies |= {Key(round_id, str(slot)): encode_entry(entry) for slot, entry in entries.items()}
        with self.database.writing():
            if existing := self._find("request_key", request_key):
                return existing
            now = time.time()
            sql = "SELECT count(*) FROM matches WHERE created_at BETWEEN ? AND ?"
            if self.database.run(sql, (now - 60, now)).fetchone()[0] >= limits.NEW_MATCHES_A_MINUTE:
                raise InputError(Problem("limit", "new_matches", {"limit": limits.NEW_MATCHES_A_MINUTE}))
            tokens = secrets.token_hex(16), secrets.token_hex(16)
            played_on = (match.played_on or date.today()).isoformat()
            cursor = self.database.run(
                "INSERT INTO matches"
                " (token, watch_token, request_key, game, played_on, created_at, changed_at)"
                " VALUES (?, ?, ?, ?, ?, ?, ?)",
                (*tokens, request_key, match.setup.game.name, played_on, now, now),
            )
            row = self.by_id(cursor.lastrowid or 0)
            self.append(row, action, author or Author(phone=1), bodies)
            return self.by_id(row.id)

    def append(
        self,
        row: MatchRow,
        action: str,
        author: Author,
        bodies: Mapping[Key, str | None],
        *,
        round_number: int | None = None,
        target: int | None = None,
    ) -> None:
        """Records one change. Call it inside `writing()`, with a row that was read there."""
        if row.version >= limits.CHANGES and bodies:
            raise InputError(Problem("limit", "changes", {"limit": limits.CHANGES}))
        revision, now, run = row.version + 1, time.time(), self.database.run
        run(
            "INSERT INTO changes (match_id, revision, at, action, who, phone, round_number, target)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            (row.id, revision, now, action, *author, round_number, target),
        )
        for key, body in bodies.items():
            run(
                "INSERT INTO entries (match_id, revision, round_id, slot, body) VALUES (?, ?, ?, ?, ?)",
                (row.id, revision, *key, body),
            )
        run("UPDATE matches SET version = ?, changed_at = ? WHERE id = ?", (revision, now, row.id))

    def _find(self, column: str, value: str | int) -> MatchRow | None:
        rows = self.database.run(f"{_SELECT} WHERE {column} = ?", (value,)).fetchall()
        return MatchRow(*rows[0]) if rows else None

    def _load(self, match_id: int, game: str, played_on: str, revision: int) -> State:
        rows = self.database.run(
            "SELECT round_id, slot, revision, body FROM entries"
            " WHERE match_id = ? AND revision <= ? ORDER BY revision",
            (match_id, revision),
        )
        return State(
            GAMES[game], date.fromisoformat(played_on), {Key(*row[:2]): Cell(*row[2:]) for row in rows}
        )
