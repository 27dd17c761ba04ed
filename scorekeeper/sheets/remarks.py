"""What a row of figures cannot say by itself."""

from ..rules.decisions import Adjustment, Leave, by_owner
from ..rules.entries import Slot
from ..rules.match import Setup
from ..rules.rounds import Round
from ..rules.sheet import Sheet
from ..words.games import game_words
from ..words.language import _, all_of, number
from ..words.scores import caveat, entry_text


def comings_and_goings(setup: Setup, round_: Round) -> list[str]:
    """Who sat down or got up before the round."""
    leaving = [setup.lineup.names[person] for person in by_owner(round_.entries, Leave)]
    return _arrivals(setup, round_) + [_("%(name)s leaves", name=name) for name in leaving]


def remarks(setup: Setup, round_: Round, *, marked: bool = True) -> list[str]:
    """All in a round that departs from the printed rules; without `marked`, only what a mark cannot say."""
    found = comings_and_goings(setup, round_)
    for slot in sat_out(setup, round_) if marked else ():
        found.append(f"{setup.owner_name(slot)}: {entry_text(setup, slot, round_.entries[slot])}")
    if marked and (plain := [setup.lineup.side_names[side] for side in round_.plain]):
        found.append(_("Plain score, not checked") + ": " + all_of(plain))
    for slot, entry in sorted(round_.entries.items()):
        if isinstance(entry, Adjustment):
            found.append(_("Adjustment") + ": " + entry_text(setup, slot, entry))
    return found


def sat_out(setup: Setup, round_: Round) -> list[Slot]:
    """The entries that give a side no score of its own making."""
    return [
        slot
        for slot, reading in round_.readings.items()
        if not reading.lines and not reading.problems and setup.side_of(slot) is not None
    ]


def small_print(sheet: Sheet) -> str:
    """For a view that has the totals but not the rounds: what they leave out, and what they rest on."""
    words, parts = game_words(sheet.setup.game), [caveat(sheet)]
    for round_ in sheet.rounds:
        parts += [f"{words.round_name(round_.number)}: {each}." for each in _arrivals(sheet.setup, round_)]
    if any(round_.plain for round_ in sheet.counted):
        parts.append(_("Includes plain scores, not checked."))
    if any(by_owner(round_.entries, Adjustment) for round_ in sheet.counted):
        parts.append(_("Includes adjustments."))
    return " ".join(filter(None, parts))


def _arrivals(setup: Setup, round_: Round) -> list[str]:
    names = setup.lineup.side_names
    return [
        _("%(name)s joins with %(total)s", name=names[side], total=number(total))
        for side, total in round_.starts.items()
    ]
