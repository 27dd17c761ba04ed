"""What the server says about an entry in progress. The keypad only draws it."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from ..rules.entries import Entry, Slot
from ..rules.game import Game
from ..rules.match import Setup
from ..rules.melds import Meld
from ..rules.problems import Problem
from ..rules.rounds import Round, read_entry
from ..rules.sheet import Sheet
from ..words.games import game_words
from ..words.language import _, all_of, number
from ..words.problems import problem_text
from ..words.scores import entry_text, line_text, meld_tags, slot_name, wild_reading


def describe(sheet: Sheet, round_: Round, slot: Slot, entry: Entry) -> dict[str, Any]:
    tried = sheet.try_entry(round_, slot, entry)
    reading = tried.readings[slot]
    notes = []
    for problem in tried.problems:
        if slot in problem.slots:
            note = _note(problem)
            if others := [slot_name(sheet.setup, other) for other in problem.slots if other != slot]:
                note["text"] += " " + _("Check also: %(names)s.", names=all_of(others))
            notes.append(note)
    return {
        "points": number(reading.points),
        "notes": notes,
        "melds": [_meld(sheet.setup.game, meld) for meld in reading.melds],
        "left": [str(card) for card in reading.left],
        "feat": game_words(sheet.setup.game).feat + "!" if reading.feat else "",
        "offer": reading.offer and _offer(sheet, round_, slot, reading.offer),
    }


def receipt(setup: Setup, round_: Round, slot: Slot, entry: Entry) -> str:
    """A saved entry in a few words."""
    reading = read_entry(setup.game, round_.deal, slot, entry)
    if not reading.lines:
        return _("Saved") + ": " + entry_text(setup, slot, entry)
    result = line_text(setup.game, reading.lines[0]) if reading.feat else number(reading.points)
    return _("Saved") + f": {slot_name(setup, slot)} · {result}"


def refusal(problems: Sequence[Problem]) -> dict[str, Any]:
    """For fields that cannot be read as an entry at all."""
    return {"points": "–", "notes": [_note(problem) for problem in problems], "melds": [], "left": []}


def _note(problem: Problem) -> dict[str, Any]:
    return {
        "text": problem_text(problem),
        "code": problem.code,
        "severity": problem.severity,
        "meld": problem.meld,
        "unfinished": problem.unfinished,
    }


def _meld(game: Game, meld: Meld) -> dict[str, Any]:
    return {
        "cards": [str(card) for card in meld.cards],
        "tags": meld_tags(game, meld),
        "wild": wild_reading(meld),
        "points": "" if meld.problems or meld.points is None else number(meld.points),
    }


def _offer(sheet: Sheet, round_: Round, slot: Slot, offer: Entry) -> dict[str, Any]:
    points = read_entry(sheet.setup.game, round_.deal, slot, offer).points
    values = asdict(offer)
    fields = {"melds": "\n".join(values.get("melds", ())), "left": values["left"]}
    return {
        "label": _("Save as %(points)s", points=number(points)),
        "fields": fields if any(fields.values()) else fields | {"nothing": "1"},
    }
