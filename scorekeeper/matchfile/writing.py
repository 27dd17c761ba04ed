"""Writes a match as its file."""

import json
from typing import Any

from ..rules.match import Match
from .rounds import write_round

FORMAT = 4  # the newest, in which every file is written


def write_match(match: Match, match_id: str | None = None) -> str:
    """Returns JSON with everything that is needed to rebuild the sheet, and no link or secret."""
    setup, game, lineup = match.setup, match.setup.game, match.setup.lineup
    data: dict[str, Any] = {"format": FORMAT, "game": game.name}
    if match_id:
        data["id"] = match_id
    if match.played_on:
        data["date"] = match.played_on.isoformat()
    if game.has_teams:
        data["teams"] = [
            {"name": side.name, "players": [person.name for person in side.players]} for side in lineup.sides
        ]
    else:
        data["players"] = list(lineup.names.values())
    if lineup.people:
        data["first_dealer"] = lineup.names[setup.first_dealer]
    data["options"] = game.stated
    if match.ended:
        data["ended"] = True
    data["rounds"] = [write_round(each, setup) for each in match.rounds]
    return json.dumps(data, ensure_ascii=False, indent=2) + "\n"
