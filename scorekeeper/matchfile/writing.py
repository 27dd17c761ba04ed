"""A match into its file."""

import json
from typing import Any

from ..rules.match import Match
from .decisions import write_decisions
from .rounds import write_round


def write_match(match: Match) -> str:
    """Everything needed to rebuild the sheet, and no link or secret."""
    setup, game, lineup = match.setup, match.setup.game, match.setup.lineup
    data: dict[str, Any] = {"format": _oldest_format(match), "game": game.name}
    if match.played_on:
        data["date"] = match.played_on.isoformat()
    if game.has_teams:
        data["teams"] = [
            {"name": side.name, "players": [person.name for person in side.players]} for side in lineup.sides
        ]
    else:
        data["players"] = list(lineup.names.values())
    data["first_dealer"] = lineup.names[setup.first_dealer]
    data["options"] = game.stated
    if match.ended:
        data["ended"] = True
    data["rounds"] = [write_decisions(each, lineup) | write_round(each, setup) for each in match.rounds]
    return json.dumps(data, ensure_ascii=False, indent=2) + "\n"


def _oldest_format(match: Match) -> int:
    """So that an older Scorekeeper opens all that it can read rightly, and refuses the rest."""
    game = match.setup.game
    house_values = any(option.is_house_value and option.name in game.stated for option in game.options)
    newer_entries = any(entry.since_format > 1 for entries in match.rounds for entry in entries.values())
    return 2 if match.ended or house_values or newer_entries else 1
