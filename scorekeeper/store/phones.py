"""Which browsers have opened a match, and whose each one says it is."""

from typing import NamedTuple

from .database import Database


class Phone(NamedTuple):
    number: int = 0
    person: int | None = None
    introduced: bool = False


def find(database: Database, match_id: int, browser: str) -> Phone | None:
    sql = "SELECT number, person, introduced FROM phones WHERE browser = ? AND match_id = ?"
    rows = database.run(sql, (browser, match_id)).fetchall()
    return Phone(*rows[0]) if rows else None


def join(database: Database, match_id: int, browser: str) -> None:
    """The phone that starts a match is taken to keep score for everyone.

    A phone that lost its place when the link was replaced keeps its number, which the history names.
    """
    with database.writing():
        database.run(
            "INSERT OR IGNORE INTO phones (browser, match_id, number, introduced)"
            " SELECT :browser, :match, 1 + coalesce(max(max(number), ("
            "   SELECT max(phone) FROM changes WHERE match_id = :match"
            " )), 0), count(*) = 0 FROM phones WHERE match_id = :match",
            {"browser": browser, "match": match_id},
        )


def introduce(database: Database, match_id: int, browser: str, person: int | None) -> None:
    with database.writing():
        join(database, match_id, browser)
        sql = "UPDATE phones SET person = ?, introduced = 1 WHERE browser = ? AND match_id = ?"
        database.run(sql, (person, browser, match_id))


def carry_over(database: Database, from_match: int, to_match: int) -> None:
    database.run(
        "INSERT OR IGNORE INTO phones (browser, match_id, number, person, introduced)"
        " SELECT browser, ?, number, person, introduced FROM phones WHERE match_id = ?",
        (to_match, from_match),
    )
