"""Shows where two copies of a match differ, and reads which version the player chose."""

from dataclasses import dataclass

from flask import request

from ...editing.cells import DATE, ENDED, REMOVED, SETUP, Key, decode_date
from ...editing.merging import DELETED, Comparison, Copy, Difference
from ...editing.state import State
from ...rules.problems import InputError, Problem
from ...sheets.explanations import EntryView, show_entry
from ...words.games import game_words
from ...words.language import _, long_date, number
from ...words.scores import slot_name


@dataclass(frozen=True)
class Version:
    """What one copy holds where the two differ."""

    lines: list[str]
    entries: list[tuple[str, EntryView]]  # each under a heading


@dataclass(frozen=True)
class DifferenceView:
    field: str
    title: str
    here: Version
    file: Version
    chosen: str  # "here", "file", or "" until the player has chosen


def show_differences(comparison: Comparison, place: int, *, keep_choices: bool) -> list[DifferenceView]:
    """`place` tells this match's fields from those of others in the same form."""
    here, file = comparison.here.state(), comparison.file.state()
    return [
        DifferenceView(
            field,
            _title(here, keys),
            _version(here, keys),
            _version(file, keys),
            request.form.get(field, "") if keep_choices else "",
        )
        for field, keys in _fields(comparison, place).items()
    ]


def chosen_versions(comparison: Comparison, place: int) -> dict[Difference, bool]:
    """Says for each difference whether the file's version was chosen. Raises InputError if none was."""
    chosen = {keys: request.form.get(field) for field, keys in _fields(comparison, place).items()}
    if not set(chosen.values()) <= {"here", "file"}:
        raise InputError(Problem("nothing_entered", "version"))
    return {keys: version == "file" for keys, version in chosen.items()}


def totals_change(comparison: Comparison) -> list[str]:
    """Says what a merge would do to the totals and to the match's being deleted, unless it must ask."""
    if comparison.differences:
        return []
    before, after = comparison.here, comparison.merged({})
    was, becomes = _totals(before), _totals(after)
    lines = [
        f"{name}: {was.get(name, '–')} → {total}" for name, total in becomes.items() if was.get(name) != total
    ]
    if DELETED in comparison.taken:
        lines.append(_("It will be deleted.") if after.bodies[DELETED] else _("It will be brought back."))
    return lines


def _totals(copy: Copy) -> dict[str, str]:
    sheet = copy.state().sheet
    return {sheet.setup.lineup.side_names[side]: number(total) for side, total in sheet.totals.items()}


def _fields(comparison: Comparison, place: int) -> dict[str, Difference]:
    return {f"version-{place}-{count}": keys for count, keys in enumerate(comparison.differences)}


def _title(state: State, keys: Difference) -> str:
    if keys[0].round_id:
        return _round_name(state, keys[0])
    return _("The match")


def _round_name(state: State, key: Key) -> str:
    return game_words(state.setup.game).round_name(state.number_of(key.round_id) or key.round_id)


def _version(state: State, keys: Difference) -> Version:
    setup, lines, entries = state.setup, [], []
    for key in keys:
        round_number = state.number_of(key.round_id)
        if not key.holds_entry:
            lines.append(_marker_text(state, key))
        elif key in state.entries and round_number and setup.knows(*state.entries[key]):
            slot, entry = state.entries[key]
            in_round = "" if keys[0].round_id else _round_name(state, key)
            heading = " · ".join(filter(None, [slot_name(setup, slot), in_round]))
            entries.append((heading, show_entry(setup, state.sheet.deal(round_number), slot, entry)))
    return Version(lines or ([] if entries else [_("Not entered")]), entries)


def _marker_text(state: State, key: Key) -> str:
    """Describes a cell that holds no entry, such as the set-up or the mark of a removed round."""
    body, setup = state.cell(key).body, state.setup
    if key == SETUP:
        names = [
            ", ".join(dict.fromkeys([side.name, *(each.name for each in side.players)]))
            for side in setup.sides
        ]
        dealer = (
            _("%(name)s deals", name=setup.lineup.names[setup.first_dealer]) if setup.lineup.people else ""
        )
        return " · ".join(filter(None, [*names, dealer, *game_words(setup.game).house_rules]))
    if key == DATE:
        return long_date(decode_date(body or ""))
    if key.slot == REMOVED:
        name = _round_name(state, key)
        return _("%(round)s removed", round=name) if body else _("%(round)s stays", round=name)
    if key == ENDED:
        return _("Match ended early") if body else _("Play goes on")
    return _("Match deleted") if body else _("Not deleted")
