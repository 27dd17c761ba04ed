"""The history: what changed, who did it and when."""

from dataclasses import dataclass

from flask import render_template

from ..rules.entries import Entry, Slot
from ..sheets.explanations import Shown, show_entry
from ..store import history
from ..store.cells import DATE, SETUP, Bodies, Key, decode_date, decode_entry, decode_setup
from ..store.history import Change
from ..words.games import game_words
from ..words.language import _, long_date, moment
from ..words.scores import entry_text, slot_name
from . import clock
from .context import match_blueprint, row, services, state, whole_number

bp = match_blueprint("history")
blueprints = [bp]

PER_PAGE = 30
MOST_ENTRIES = 8  # shown of one change
_SHOWS_NO_CONTENT = ("start", "import", "undo", "restore", "remove")


@dataclass(frozen=True)
class Told:
    """A change, read by today's names and rules."""

    revision: int
    title: str
    who_and_when: str
    entries: list[tuple[str, Shown]]  # each with a name, where the title does not give it
    more: int
    setup: str
    reusable: bool


@bp.get("/history")
def listing() -> str:
    up_to = whole_number("from", row().version)
    changes = history.changes(services().database, row().id, up_to=up_to, most=PER_PAGE)
    older = changes[-1].revision - 1 if changes else 0
    return render_template(
        "history.html", changes=list(map(_tell, changes)), latest=row().version, older=older
    )


def told_since(revision: int) -> list[Told]:
    changes = history.changes(services().database, row().id, up_to=row().version, most=PER_PAGE)
    return [_tell(change) for change in changes if change.revision > revision]


def title_of(change: Change) -> str:
    return _title(change, _entries(_written(change)))


def _written(change: Change) -> Bodies:
    if change.action in _SHOWS_NO_CONTENT:
        return {}
    return history.written(services().database, row().id, change.revision)


def _entries(written: Bodies) -> dict[Key, tuple[Slot, Entry]]:
    """Those of a player who has since been taken out of the match cannot be named."""
    setup, found = state().setup, {}
    for key, body in written.items():
        if body and key.holds_entry:
            slot = Slot.parse(key.slot)
            if setup.knows(slot, entry := decode_entry(setup.game, slot, body)):
                found[key] = slot, entry
    return found


def _tell(change: Change) -> Told:
    setup, written = state().setup, _written(change)
    entries, shown = _entries(written), []
    for key, (slot, entry) in list(entries.items())[:MOST_ENTRIES]:
        number = change.round_number or state().number_of(key.round_id) or 1
        name = f"{slot_name(setup, slot)} · {game_words(setup.game).round_name(number)}"
        if len(entries) > 1 or not entry_text(setup, slot, entry) or change.action in ("save", "reuse"):
            shown.append(
                (name if len(entries) > 1 else "", show_entry(setup, state().sheet.deal(number), slot, entry))
            )
    who = change.who or (_("Phone %(number)s", number=change.phone) if services().abilities.network else "")
    return Told(
        change.revision,
        _title(change, entries),
        " · ".join(filter(None, [who, moment(change.at, clock.zone())])),
        shown,
        more=max(len(entries) - MOST_ENTRIES, 0),
        setup=_setup_text(written) if not entries else "",
        reusable=change.action == "save"
        and any(state().cell(key).body != written[key] and state().round(key.round_id) for key in entries),
    )


def _setup_text(written: Bodies) -> str:
    parts = []
    if body := written.get(SETUP):
        setup = decode_setup(state().printed_game, body)
        parts += [", ".join(setup.lineup.side_names.values()), *game_words(setup.game).house_rules]
    if body := written.get(DATE):
        parts.append(long_date(decode_date(body)))
    return " · ".join(parts)


def _title(change: Change, entries: dict[Key, tuple[Slot, Entry]]) -> str:
    setup = state().setup
    round_name = game_words(setup.game).round_name(change.round_number) if change.round_number else ""
    if len(entries) == 1:
        ((slot, entry),) = entries.values()
        saved = change.action in ("save", "reuse")
        deal = state().sheet.deal(change.round_number or 1)
        what = (not saved and entry_text(setup, slot, entry, deal)) or slot_name(setup, slot)
        return " · ".join(filter(None, [what, round_name]))
    titles = {
        "start": _("Match started"),
        "import": _("Match imported"),
        "setup": _("Names or rules changed"),
        "scores": _("Plain scores"),
        "seating": _("Players changed"),
        "take_back": _("Taken back in %(round)s", round=round_name),
        "remove": _("%(round)s removed", round=round_name),
        "clear": _("%(round)s cleared", round=round_name),
        "undo": _("Change %(number)s undone", number=change.target),
        "restore": _("Went back to change %(number)s", number=change.target),
        "end": _("Match ended early"),
        "reopen": _("Match reopened"),
        "delete": _("Match deleted"),
        "undelete": _("Match brought back"),
        "rematch": _("Rematch started"),
    }
    return titles.get(change.action) or round_name or _("Changed")
