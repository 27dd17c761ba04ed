"""Replacing a link that has leaked. Only the browser that asks keeps what the link opened on its list."""

import secrets

from . import groups
from .database import Database
from .matches import Matches, MatchRow


def replace_for_match(matches: Matches, row: MatchRow, browser: str) -> None:
    """Does nothing if the link in `row` has been replaced already."""
    with matches.database.writing():
        if latest := matches.by_token(row.token):
            _renew(matches.database, latest.id, browser)


def replace_for_group(database: Database, token: str, browser: str, *, with_matches: bool) -> None:
    with database.writing():
        if not (group := groups.by_token(database, token)):
            return
        sql = "UPDATE groups SET token = ?, wall_token = ?, version = version + 1 WHERE id = ?"
        database.run(sql, (secrets.token_hex(16), secrets.token_hex(16), group.id))
        database.run("DELETE FROM visits WHERE group_id = ? AND browser != ?", (group.id, browser))
        if with_matches:
            for (match_id,) in database.run(
                "SELECT id FROM matches WHERE group_id = ?", (group.id,)
            ).fetchall():
                _renew(database, match_id, browser)


def _renew(database: Database, match_id: int, browser: str) -> None:
    sql = "UPDATE matches SET token = ?, watch_token = ? WHERE id = ?"
    database.run(sql, (secrets.token_hex(16), secrets.token_hex(16), match_id))
    database.run("DELETE FROM phones WHERE match_id = ? AND browser != ?", (match_id, browser))
    # The match before it leads to its rematch, and would hand the new links to whoever had the old.
    database.run("UPDATE matches SET rematch_id = NULL WHERE rematch_id = ?", (match_id,))
