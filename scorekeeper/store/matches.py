"""Starting, finding and loading matches."""

import secrets
import time
from contextlib import AbstractContextManager
from datetime import date
from typing import NamedTuple

from ..games import GAMES
from ..rules import limits
from ..rules.match import Match
from ..rules.problems import InputError, Problem
from . import evenings, groups, players
from .cells import (
    DATE,
    ENDED,
    SETUP,
    YES,
    Bodies,
    Cell,
    Key,
    decode_date,
    decode_setup,
    encode_date,
    encode_entry,
    encode_setup,
)
from .database import Database
from .latest import Latest
from .members import Roster
from .state import State


class MatchRow(NamedTuple):
    id: int
    token: str
    watch_token: str
    game: str
    played_on: str
    version: int
    deleted: bool
    rematch_id: int | None
    group_id: int | None
    table_number: int | None


class Author(NamedTuple):
    name: str = ""  # the player that the phone says it is
    phone: int = 0


_SELECT = f"SELECT {', '.join(MatchRow._fields)} FROM matches"


def _opened_by(browser: str | None) -> str:
    return "" if browser is None else "AND id IN (SELECT match_id FROM phones WHERE browser = :browser)"


class Matches:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.latest = Latest()
        self._highest_erased = 0

    def turn(self, match_id: int) -> AbstractContextManager[object]:
        """One writer at a time in a match. Take it before the database's lock, never inside."""
        return self.latest.turn(match_id)

    def by_token(self, token: str) -> MatchRow | None:
        return self._find("token", token)

    def by_watch_token(self, token: str) -> MatchRow | None:
        return self._find("watch_token", token)

    def by_request(self, request_key: str) -> MatchRow | None:
        return self._find("request_key", request_key)

    def find(self, match_id: int) -> MatchRow | None:
        return self._find("id", match_id)

    def by_id(self, match_id: int) -> MatchRow:
        row = self.find(match_id)
        assert row, match_id
        return row

    def rematch_of(self, row: MatchRow) -> MatchRow | None:
        rematch = self.by_id(row.rematch_id) if row.rematch_id else None
        return rematch if rematch and not rematch.deleted else None

    def recent(
        self, browser: str | None, *, most: int, skip: int = 0, deleted: bool = False
    ) -> list[MatchRow]:
        """A browser's matches, or with None everyone's, latest change first."""
        joined = _opened_by(browser)
        sql = f"{_SELECT} WHERE deleted = :deleted {joined} ORDER BY changed_at DESC LIMIT :most OFFSET :skip"
        params = {"browser": browser, "deleted": deleted, "most": most, "skip": skip}
        return [MatchRow(*row) for row in self.database.run(sql, params)]

    def in_group(
        self, group_id: int | None, browser: str | None, *, most: int, skip: int = 0, deleted: bool = False
    ) -> list[MatchRow]:
        """A group's matches, or with None those outside any group. The latest played comes first."""
        sql = (
            f"{_SELECT} WHERE group_id IS :group AND deleted = :deleted {_opened_by(browser)}"
            " ORDER BY played_on DESC, id DESC LIMIT :most OFFSET :skip"
        )
        params = {"group": group_id, "browser": browser, "deleted": deleted, "most": most, "skip": skip}
        return [MatchRow(*row) for row in self.database.run(sql, params)]

    def played_on(self, day: date, game: str, browser: str | None) -> list[MatchRow]:
        sql = f"{_SELECT} WHERE NOT deleted AND played_on = :day AND game = :game {_opened_by(browser)}"
        params = {"day": day.isoformat(), "game": game, "browser": browser}
        return [MatchRow(*row) for row in self.database.run(sql, params)]

    def state(self, row: MatchRow, revision: int | None = None) -> State:
        """The match as `row` found it, or at an earlier revision. Never ask for an uncommitted one."""
        revision = row.version if revision is None else revision
        with self.turn(row.id):
            latest = self.latest.get(row.id) or State(GAMES[row.game])
            if latest.revision > revision:
                return self._load(row.id, State(latest.printed_game, earlier=latest.sheet), revision)
            if latest.revision < revision:
                latest = self._load(row.id, latest, revision)
                _ = latest.sheet  # Scored while the other phones of this match wait, not by each of them.
                self.latest.put(row.id, latest)
            return latest

    def peek(self, row: MatchRow) -> State:
        """Like `state`, for going through many old matches without pushing those in play out of memory."""
        if self.latest.get(row.id):
            return self.state(row)
        return self._load(row.id, State(GAMES[row.game]), row.version)

    def forget(self, match_id: int) -> None:
        """For an erased match. No new one takes its id while a request may still be holding it."""
        self.latest.forget(match_id)
        self._highest_erased = max(self._highest_erased, match_id)

    def create(
        self,
        match: Match,
        request_key: str,
        action: str = "start",
        author: Author | None = None,
        after: MatchRow | None = None,
    ) -> MatchRow:
        """Stores a match whole, perhaps as the rematch `after` another. A repeat gives the same match."""
        played_on = match.played_on or date.today()
        bodies: Bodies = {SETUP: encode_setup(match.setup), DATE: encode_date(played_on)}
        if match.ended:
            bodies[ENDED] = YES
        for round_id, entries in enumerate(match.rounds, 1):
            bodies |= {Key.of(round_id, slot): encode_entry(entry) for slot, entry in entries.items()}
        with self.database.writing():
            if existing := self.by_request(request_key):
                return existing
            now = time.time()
            sql = "SELECT count(*) FROM matches WHERE created_at BETWEEN ? AND ?"
            if self.database.run(sql, (now - 60, now)).fetchone()[0] >= limits.NEW_MATCHES_A_MINUTE:
                raise InputError(Problem("limit", "new_matches", {"limit": limits.NEW_MATCHES_A_MINUTE}))
            tokens = secrets.token_hex(16), secrets.token_hex(16)
            (highest,) = self.database.run("SELECT coalesce(max(id), 0) FROM matches").fetchone()
            match_id = max(highest, self._highest_erased) + 1
            self.database.run(
                "INSERT INTO matches"
                " (id, token, watch_token, request_key, game, played_on, created_at, changed_at)"
                " VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                (match_id, *tokens, request_key, match.setup.game.name, played_on.isoformat(), now, now),
            )
            if after and evenings.place_rematch(self.database, after.id, match_id, played_on):
                players.carry_over(self.database, after.id, match_id)
            row = self.by_id(match_id)
            self.append(row, action, author or Author(phone=1), bodies)
            return self.by_id(row.id)

    def append(
        self,
        row: MatchRow,
        action: str,
        author: Author,
        bodies: Bodies,
        *,
        round_number: int | None = None,
        target: int | None = None,
    ) -> None:
        """Records one change. Call it inside `writing()`, with the match's latest row."""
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
        if (body := bodies.get(DATE)) and (day := decode_date(body).isoformat()) != row.played_on:
            run("UPDATE matches SET played_on = ? WHERE id = ?", (day, row.id))
            run("UPDATE matches SET evening = ? WHERE id = ? AND group_id", (day, row.id))
        # Moving a match is no revision of it, so `row` may not know its group.
        (group_id,) = run("SELECT group_id FROM matches WHERE id = ?", (row.id,)).fetchone()
        if group_id:
            groups.touch(self.database, group_id)
            if setup := bodies.get(SETUP):
                lineup = decode_setup(GAMES[row.game], setup).lineup
                players.follow(Roster(self.database, group_id), row.id, lineup)

    def _find(self, column: str, value: str | int) -> MatchRow | None:
        rows = self.database.run(f"{_SELECT} WHERE {column} = ?", (value,)).fetchall()
        return MatchRow(*rows[0]) if rows else None

    def _load(self, match_id: int, start: State, revision: int) -> State:
        rows = self.database.run(
            "SELECT round_id, slot, revision, body FROM entries"
            " WHERE match_id = ? AND revision > ? AND revision <= ? ORDER BY revision",
            (match_id, start.revision, revision),
        )
        return start.with_cells(revision, {Key(*row[:2]): Cell(*row[2:]) for row in rows})
