"""What a row of figures cannot say by itself."""

from ..rules.decisions import Adjustment, Leave, by_owner
from ..rules.entries import Slot
from ..rules.match import Setup
from ..rules.rounds import Round
from ..words.language import _, all_of, number
from ..words.scores import entry_text


def comings_and_goings(setup: Setup, round_: Round) -> list[str]:
    """Who sat down or got up before the round."""
    names = setup.lineup.side_names
    joins = [
        _("%(name)s joins with %(total)s", name=names[side], total=number(total))
        for side, total in round_.starts.items()
    ]
    return joins + [_("%(name)s leaves", name=names[person]) for person in by_owner(round_.entries, Leave)]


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
