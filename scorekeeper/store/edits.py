"""Every way to change a match. Each checks and writes in one transaction, and is safe to repeat."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace

from ..rules.entries import Entry, Slot
from ..rules.match import Match, Setup
from ..rules.problems import InputError, Problem, errors
from ..rules.sheet import read_entry, same_entry
from . import history, phones
from .matches import Author, Matches, MatchRow
from .state import REMOVED, SETUP, Key, State, encode_entry, encode_setup


class StaleError(InputError):
    """The match changed after the phone loaded its page."""

    def __init__(self, cause: str, **params: object) -> None:
        super().__init__(Problem("stale", cause, params))
        self.cause = cause


@dataclass(frozen=True)
class Editor:
    matches: Matches
    match_id: int
    author: Author

    def save_entry(self, round_id: int, slot: Slot, entry: Entry, *, number: int, revision: int) -> None:
        """`number` and `revision` are what the form was loaded with."""
        with self._editing() as (row, state):
            round_, key = state.round(round_id), Key(round_id, str(slot))
            if round_ is None or not round_.exists:
                raise StaleError("round_gone")
            if slot in round_.entries and same_entry(state.setup, round_.entries[slot], entry):
                return
            if round_.number != number:
                raise StaleError("round_moved", number=round_.number)
            if refused := errors(read_entry(state.setup, number, slot, entry).problems):
                raise InputError(*refused)
            if state.cell(key).revision != revision:
                raise StaleError("clash" if slot in round_.entries else "taken_back")
            self._write(row, state, "save", {key: encode_entry(entry)}, round_number=number)

    def change_setup(self, setup: Setup, *, revision: int) -> None:
        with self._editing() as (row, state):
            if setup != state.setup and state.cell(SETUP).revision != revision:
                raise StaleError("setup")
            self._write(row, state, "setup", {SETUP: encode_setup(setup)})

    def remove_round(self, round_id: int) -> None:
        """Later rounds move up."""
        with self._editing() as (row, state):
            if (number := state.number_of(round_id)) and number <= len(state.sheet.rounds):
                self._write(row, state, "remove", {Key(round_id, REMOVED): "true"}, round_number=number)

    def clear_round(self, round_id: int) -> None:
        """The round keeps its place, to be entered again."""
        with self._editing() as (row, state):
            if number := state.number_of(round_id):
                bodies = {key: None for key in state.cells if key.round_id == round_id and key != SETUP}
                self._write(row, state, "clear", bodies, round_number=number)

    def undo(self, revision: int) -> None:
        database = self.matches.database
        with self._editing() as (row, _):
            if history.is_undone(database, row.id, revision):
                return
            change = history.last_undoable(database, row.id, row.version)
            if change is None or change.revision != revision:
                raise StaleError("undo")
            before = self.matches.state(row, revision - 1)
            bodies = {key: before.cell(key).body for key in history.written(database, row.id, revision)}
            self.matches.append(
                row, "undo", self.author, bodies, round_number=change.round_number, target=revision
            )

    def restore(self, revision: int) -> None:
        """Puts the whole match back as it was just after `revision`."""
        with self._editing() as (row, state):
            if 1 <= revision <= row.version:
                then = self.matches.state(row, revision)
                self._write(
                    row, state, "restore", {key: then.cell(key).body for key in state.cells}, target=revision
                )

    def reuse(self, revision: int) -> None:
        """Puts back the one entry that `revision` saved, leaving the rest as it is."""
        with self._editing() as (row, state):
            change = history.changes(self.matches.database, row.id, up_to=revision, most=1)
            if not change or change[0].revision != revision or change[0].action != "save":
                return
            ((key, body),) = history.written(self.matches.database, row.id, revision).items()
            if (round_ := state.round(key.round_id)) is None:
                raise StaleError("round_gone")
            self._write(row, state, "reuse", {key: body}, round_number=round_.number, target=revision)

    def set_deleted(self, deleted: bool) -> None:
        with self.matches.database.writing():
            row = self.matches.by_id(self.match_id)
            if bool(row.deleted) != deleted:
                self.matches.database.run("UPDATE matches SET deleted = ? WHERE id = ?", (deleted, row.id))
                self.matches.append(row, "delete" if deleted else "undelete", self.author, {})

    def rematch(self) -> MatchRow:
        """The same seats, rules and phones, with the next dealer. Every phone gets the same new match."""
        with self._editing() as (row, state):
            if existing := self.matches.rematch_of(row):
                return existing
            setup = state.setup
            dealer = (setup.first_dealer + max(len(state.sheet.counted), 1)) % len(setup.players)
            match = Match(replace(setup, first_dealer=dealer))
            new = self.matches.create(match, f"rematch {row.id} {row.version}", author=self.author)
            phones.carry_over(self.matches.database, row.id, new.id)
            self.matches.database.run("UPDATE matches SET rematch_id = ? WHERE id = ?", (new.id, row.id))
            self.matches.append(row, "rematch", self.author, {})
            return new

    @contextmanager
    def _editing(self) -> Iterator[tuple[MatchRow, State]]:
        with self.matches.database.writing():
            row = self.matches.by_id(self.match_id)
            if row.deleted:
                raise StaleError("deleted")
            yield row, self.matches.state(row)

    def _write(
        self, row: MatchRow, state: State, action: str, bodies: Mapping[Key, str | None], **about: int | None
    ) -> None:
        if changed := {key: body for key, body in bodies.items() if state.cell(key).body != body}:
            self.matches.append(row, action, self.author, changed, **about)
