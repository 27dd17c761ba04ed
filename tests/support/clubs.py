"""Groups made straight in the store."""

import secrets
from datetime import date

from scorekeeper.rules.names import looks
from scorekeeper.store import groups, moving


def gather(matches, rows, name="Thursday club"):
    """A new group of these matches. Players are matched by name, and today's unfinished ones get tables."""
    group = groups.create(matches.database, name, secrets.token_hex())
    everyone = {looks(name): None for row in rows for name in matches.peek(row).setup.lineup.names.values()}
    moving.move_in(matches, group.id, rows, everyone, date.today(), seen=moving.revision(matches, rows))
    return group
