"""The schema. Append a migration to change it, and never edit a released one."""

import json
from typing import Any

from sqlite_utils import Database, Migrations

migrations = Migrations("scorekeeper")


@migrations(name="001_matches")
def _matches(db: Database) -> None:
    for statement in (
        """CREATE TABLE matches (
            id INTEGER PRIMARY KEY,
            token TEXT NOT NULL UNIQUE,
            watch_token TEXT NOT NULL UNIQUE,
            request_key TEXT NOT NULL UNIQUE,  -- so that a double tap starts one match
            game TEXT NOT NULL,
            played_on TEXT NOT NULL,
            created_at REAL NOT NULL,
            changed_at REAL NOT NULL,
            version INTEGER NOT NULL DEFAULT 0,  -- its latest revision
            deleted INTEGER NOT NULL DEFAULT 0,
            rematch_id INTEGER REFERENCES matches
        )""",
        "CREATE INDEX matches_created_at ON matches (created_at)",
        "CREATE INDEX matches_changed_at ON matches (changed_at)",
        """CREATE TABLE changes (
            match_id INTEGER NOT NULL REFERENCES matches,
            revision INTEGER NOT NULL,
            at REAL NOT NULL,
            action TEXT NOT NULL,
            who TEXT NOT NULL,  -- the player that the phone said it was, or ''
            phone INTEGER NOT NULL,
            round_number INTEGER,  -- as it was at the time
            target INTEGER,  -- the revision that was undone or restored
            PRIMARY KEY (match_id, revision)
        ) WITHOUT ROWID""",
        """CREATE TABLE entries (
            match_id INTEGER NOT NULL,
            revision INTEGER NOT NULL,
            round_id INTEGER NOT NULL,  -- 0 for the set-up
            slot TEXT NOT NULL,
            body TEXT,  -- JSON; NULL takes the entry back
            PRIMARY KEY (match_id, revision, round_id, slot),
            FOREIGN KEY (match_id, revision) REFERENCES changes
        ) WITHOUT ROWID""",
        """CREATE TABLE phones (
            browser TEXT NOT NULL,
            match_id INTEGER NOT NULL REFERENCES matches,
            number INTEGER NOT NULL,  -- in order of joining
            seat INTEGER,
            introduced INTEGER NOT NULL,  -- it needs no asking whose it is
            PRIMARY KEY (browser, match_id)
        ) WITHOUT ROWID""",
        "CREATE INDEX phones_match ON phones (match_id)",
    ):
        db.execute(statement)


@migrations(name="002_people")
def _people(db: Database) -> None:
    """Seats become people with the same numbers, entries say their mode, and the date gets a history."""
    cells = db.execute("SELECT match_id, revision, round_id, slot, body FROM entries WHERE body IS NOT NULL")
    for *key, slot, body in cells.fetchall():
        if slot != "removed":
            upgrade = _setup_with_people if slot == "setup" else _entry_with_mode
            db.execute(
                "UPDATE entries SET body = ?"
                " WHERE match_id = ? AND revision = ? AND round_id = ? AND slot = ?",
                (json.dumps(upgrade(json.loads(body)), ensure_ascii=False), *key, slot),
            )
    db.execute("INSERT INTO entries SELECT id, 1, 0, 'date', json_quote(played_on) FROM matches")
    db.execute("ALTER TABLE phones RENAME COLUMN seat TO person")


def _setup_with_people(setup: dict[str, Any]) -> dict[str, Any]:
    sides = setup["sides"]
    for number, side in enumerate(sides):
        players = [
            {"id": number + row * len(sides), "name": name} for row, name in enumerate(side["players"])
        ]
        sides[number] = {"id": number, "name": side["name"], "players": players}
    return setup


def _entry_with_mode(fields: dict[str, Any]) -> dict[str, Any]:
    mode = next(
        (key for key in ("melds", "cards", "points", "five_kings", "left") if key in fields), "ending"
    )
    return {"mode": mode, "fields": fields}


@migrations(name="003_groups")
def _groups(db: Database) -> None:
    for statement in (
        """CREATE TABLE groups (
            id INTEGER PRIMARY KEY,
            token TEXT NOT NULL UNIQUE,
            wall_token TEXT NOT NULL UNIQUE,
            request_key TEXT NOT NULL UNIQUE,
            name TEXT NOT NULL,
            created_at REAL NOT NULL,
            version INTEGER NOT NULL DEFAULT 0  -- rises with every change to it or to one of its matches
        )""",
        """CREATE TABLE visits (
            browser TEXT NOT NULL,
            group_id INTEGER NOT NULL REFERENCES groups,
            PRIMARY KEY (browser, group_id)
        ) WITHOUT ROWID""",
        """CREATE TABLE members (
            id INTEGER PRIMARY KEY,
            group_id INTEGER NOT NULL REFERENCES groups,
            name TEXT NOT NULL,
            retired INTEGER NOT NULL DEFAULT 0,  -- no longer offered a seat
            guest INTEGER NOT NULL DEFAULT 0,  -- here only because a match names them
            merged_into INTEGER REFERENCES members
        )""",
        "CREATE INDEX members_group ON members (group_id)",
        """CREATE TABLE house_rules (
            group_id INTEGER NOT NULL REFERENCES groups,
            game TEXT NOT NULL,
            options TEXT NOT NULL,  -- JSON
            PRIMARY KEY (group_id, game)
        ) WITHOUT ROWID""",
        "ALTER TABLE matches ADD COLUMN group_id INTEGER REFERENCES groups",
        # The date on which its evening began, which a match started after midnight does not have itself.
        "ALTER TABLE matches ADD COLUMN evening TEXT",
        "ALTER TABLE matches ADD COLUMN table_number INTEGER",
        "CREATE INDEX matches_group ON matches (group_id, evening)",
        "CREATE INDEX matches_rematch ON matches (rematch_id)",
        """CREATE TABLE players (
            match_id INTEGER NOT NULL REFERENCES matches,
            person INTEGER NOT NULL,  -- as the match's set-up numbers them
            name TEXT NOT NULL,  -- in the match, when they were found to be this member
            member_id INTEGER NOT NULL REFERENCES members,
            PRIMARY KEY (match_id, person)
        ) WITHOUT ROWID""",
        "CREATE INDEX players_member ON players (member_id)",
        # Derived, and safe to empty. Its key is not marked NOT NULL, so a file of matches leaves it behind.
        """CREATE TABLE results (
            match_id INTEGER PRIMARY KEY REFERENCES matches,
            version INTEGER NOT NULL,  -- the match's
            scoring TEXT NOT NULL,  -- a fingerprint of the code that scored it
            body TEXT  -- JSON; NULL for a match that has no result
        )""",
    ):
        db.execute(statement)
