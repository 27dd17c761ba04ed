"""Who has a phone at the table."""

from .database import Database


def people_with_phones(database: Database, match_id: int) -> set[int]:
    sql = "SELECT person FROM phones WHERE match_id = ? AND person IS NOT NULL"
    return {person for (person,) in database.run(sql, (match_id,))}
