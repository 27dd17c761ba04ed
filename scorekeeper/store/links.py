"""Replacing a link that has leaked. Only the browser that asks keeps what the link opened on its list."""

import secrets

from . import groups
from .database import Database


def replace_for_match(database: Database, token: str, browser: str) -> None:
    """With its rematches, to which the old link led. Does nothing if it has been replaced already."""
    chain = (
        "WITH RECURSIVE chain (id) AS (SELECT id FROM matches WHERE token = ?"
        " UNION SELECT rematch_id FROM matches JOIN chain USING (id) WHERE rematch_id) SELECT id FROM chain"
    )
    with database.writing():
        _renew(database, {match_id for (match_id,) in database.run(chain, (token,))}, browser)


def replace_for_group(database: Database, token: str, browser: str, *, with_matches: bool) -> None:
    with database.writing():
        if not (group := groups.by_token(database, token)):
            return
        sql = "UPDATE groups SET token = ?, wall_token = ?, version = version + 1 WHERE id = ?"
        database.run(sql, (secrets.token_hex(16), secrets.token_hex(16), group.id))
        database.run("DELETE FROM visits WHERE group_id = ? AND browser != ?", (group.id, browser))
        if with_matches:
            rows = database.run("SELECT id FROM matches WHERE group_id = ?", (group.id,))
            _renew(database, {match_id for (match_id,) in rows}, browser)


def _renew(database: Database, match_ids: set[int], browser: str) -> None:
    run = database.run
    for match_id in match_ids:
        sql = "UPDATE matches SET token = ?, watch_token = ? WHERE id = ?"
        run(sql, (secrets.token_hex(16), secrets.token_hex(16), match_id))
        run("DELETE FROM phones WHERE match_id = ? AND browser != ?", (match_id, browser))
        groups.touch(database, run("SELECT group_id FROM matches WHERE id = ?", (match_id,)).fetchone()[0])
        # The match before it leads to its rematch, and would hand the new links to whoever has its own.
        for (earlier,) in run("SELECT id FROM matches WHERE rematch_id = ?", (match_id,)).fetchall():
            if earlier not in match_ids:
                run("UPDATE matches SET rematch_id = NULL WHERE id = ?", (earlier,))
