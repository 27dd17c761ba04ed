"""Writes a match as its file."""

import json
from typing import Any

from ..rules.match import Match
from .rounds import write_round

TEAMS_WITHOUT_PLAYERS = 4  # the first format in which a team's list of players may be empty


def write_match(match: Match, match_id: str | None = None) -> str:
    """Returns JSON with everything that is needed to rebuild the sheet, and no link or secret."""
    setup, game, lineup = match.setup, match.setup.game, match.setup.lineup
    data: dict[str, Any] = {"format": _oldest_format(match), "game": game.name}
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


def _oldest_format(match: Match) -> int:
    """Returns the oldest format that can hold the match.

    An older Scorekeeper then opens every match that it would score correctly, and refuses the others.
    """
    game = match.setup.game
    options = [option.since_format for option in game.options if option.name in game.stated]
    entries = [entry.since_format for entries in match.rounds for entry in entries.values()]
    lineup = 1 if match.setup.lineup.people else TEAMS_WITHOUT_PLAYERS
    return max([2 if match.ended else 1, lineup, *options, *entries])
