"""A match into its file."""

import json
from dataclasses import asdict
from typing import Any

from ..rules.entries import ENDING
from ..rules.match import Entries, Match, Setup
from .values import FORMAT


def write_match(match: Match) -> str:
    """Everything needed to rebuild the sheet, and no link or secret."""
    setup = match.setup
    data: dict[str, Any] = {"format": FORMAT, "game": setup.game.name}
    if match.played_on:
        data["date"] = match.played_on.isoformat()
    if setup.game.has_teams:
        data["teams"] = [asdict(side) for side in setup.sides]
    else:
        data["players"] = setup.players
    data["first_dealer"] = setup.players[setup.first_dealer]
    data["options"] = dict(setup.options)
    data["rounds"] = [_write_round(entries, setup) for entries in match.rounds]
    return json.dumps(data, ensure_ascii=False, indent=2) + "\n"


def _write_round(entries: Entries, setup: Setup) -> dict[str, Any]:
    data: dict[str, Any] = {}
    for slot in filter(entries.__contains__, setup.game.slots(setup)):
        entry = asdict(entries[slot])
        if slot == ENDING:
            data[slot.kind] = {
                "closed_by": None if entry["closed_by"] is None else setup.players[entry["closed_by"]],
                "took_pendorcho": [setup.sides[side].name for side in entry["took_pendorcho"]],
            }
        else:
            data.setdefault(f"{slot.kind}s", {})[setup.owner_name(slot)] = entry
    return data
