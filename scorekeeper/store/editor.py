"""The one way to change a match. Every write names the revision that its page showed."""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date

from ..rules.decisions import SCORE
from ..rules.entries import Entry, Slot
from . import edits, history, phones
from .cells import ENDED, REMOVED, SETUP, Bodies, Key
from .edits import Edit, StaleError
from .history import Change
from .matches import Author, Matches, MatchRow
from .rematches import next_match
from .state import State


class UnseenError(StaleError):
    """The edit would overwrite or hide something that was saved after the page was shown."""


@dataclass(frozen=True)
class Editor:
    """Each method is safe to repeat. Scoring happens before the database is locked."""

    matches: Matches
    match_id: int
    author: Author

    def apply(self, make: Callable[[State], Edit], *, seen: int) -> int:
        """Makes the edit from the latest state and stores it. Returns the revision that holds it."""
        with self._editing() as (row, state):
            edit = make(state)
            bodies = {key: body for key, body in edit.bodies.items() if state.cell(key).body != body}
            if not bodies:
                return row.version
            must_have_seen = () if edit.merged else (*_affected(state, bodies), *edit.rests_on)
            if any(state.cell(key).revision > seen for key in must_have_seen):
                raise UnseenError("unseen")
            if state.match.ended and state.cell(ENDED).revision > seen and not edit.merged:
                raise UnseenError("ended")  # More scores could change a result that has been announced.
            self._append(row, state, edit, bodies)
            return row.version + 1

    def save_entry(self, round_id: int, slot: Slot, entry: Entry, *, number: int, seen: int) -> int:
        """Returns the revision to name as seen when this slot is saved again."""
        with self._editing() as (_, state):
            try:
                revision = self.apply(
                    lambda now: edits.save_entry(now, round_id, slot, entry, number), seen=seen
                )
            except UnseenError as error:
                if error.cause == "ended":
                    raise
                keys = _affected(state, edits.entry_bodies(state, round_id, slot, entry))
                raise StaleError(
                    "clash" if any(state.cell(key).body for key in keys) else "taken_back"
                ) from None
            return revision if revision > state.revision else state.cell(Key.of(round_id, slot)).revision

    def undoable(self) -> Change | None:
        """This phone's latest change that stands as it was made."""
        row = self.matches.by_id(self.match_id)
        change = history.last_undoable(self.matches.database, row.id, self.author.phone, row.version)
        return change if change and self._stands(row, change) else None

    def undo(self, revision: int, *, seen: int) -> Change:
        """Takes back what this phone did at `revision`, unless someone has built on it since."""
        database = self.matches.database
        with self._editing() as (row, state):
            if history.is_undone(database, row.id, revision):
                return history.changes(database, row.id, up_to=revision, most=1)[0]
            change = self.undoable()
            if change is None or change.revision != revision:
                raise StaleError("undo")
            bodies = history.overwritten(database, row.id, revision)
            hidden = set(_affected(state, bodies)) - bodies.keys()
            if any(state.cell(key).revision > max(seen, revision) for key in hidden):
                raise StaleError("undo")
            self._append(row, state, Edit("undo", bodies, change.round_number, revision), bodies)
            return change

    def restoring(self, state: State, revision: int) -> Edit:
        """Puts the whole match back as it was just after `revision`."""
        then = self.matches.state(self.matches.by_id(self.match_id), min(revision, state.revision))
        return Edit("restore", {key: then.cell(key).body for key in state.cells}, target=revision)

    def reusing(self, state: State, revision: int) -> Edit:
        """Puts back the one entry that `revision` saved, leaving the rest as it is."""
        saved = history.saved_entry(self.matches.database, self.match_id, revision, state.printed_game)
        if saved is None:
            return Edit("reuse", {})
        round_id, slot, entry = saved
        if (round_ := state.round(round_id)) is None:
            raise StaleError("round_gone")
        if not state.setup.knows(slot, entry):
            raise StaleError("not_at_table")
        return Edit("reuse", edits.entry_bodies(state, round_id, slot, entry), round_.number, revision)

    def delete(self, *, seen: int) -> None:
        with self.matches.turn(self.match_id):
            row = self.matches.by_id(self.match_id)
            if row.deleted:
                return
            if any(cell.revision > seen for cell in self.matches.state(row).cells.values()):
                raise UnseenError("unseen")
            self._set_deleted(row, True)

    def undelete(self) -> None:
        with self.matches.turn(self.match_id):
            if (row := self.matches.by_id(self.match_id)).deleted:
                self._set_deleted(row, False)

    def rematch(self, today: date | None = None) -> MatchRow:
        """Every phone gets the same new match, and stays whose it was."""
        database = self.matches.database
        with self._editing() as (row, state):
            if existing := self.matches.rematch_of(row):
                return existing
            match = next_match(state.sheet, today)
            # It is stored with the rematch, whose link must not give this match's away.
            request_key = hashlib.sha256(f"rematch {row.token} {row.version}".encode()).hexdigest()
            with database.writing():
                new = self.matches.create(match, request_key, author=self.author, after=row)
                phones.carry_over(database, row.id, new.id)
                database.run("UPDATE matches SET rematch_id = ? WHERE id = ?", (new.id, row.id))
                self.matches.append(row, "rematch", self.author, {})
            return new

    @contextmanager
    def _editing(self) -> Iterator[tuple[MatchRow, State]]:
        with self.matches.turn(self.match_id):
            row = self.matches.by_id(self.match_id)
            if row.deleted:
                raise StaleError("deleted")
            yield row, self.matches.state(row)

    def _stands(self, row: MatchRow, change: Change) -> bool:
        database, state = self.matches.database, self.matches.state(row)
        written = history.written(database, row.id, change.revision)
        if any(state.cell(key).body != body for key, body in written.items()):
            return False
        if change.action == "save" and len(written) == 1:  # Nothing rests on one entry.
            return True
        key = "can undo", change.revision
        if key not in state.shared:
            bodies = history.overwritten(database, row.id, change.revision)
            state.shared[key] = not _is_built_on(state, bodies, change.revision)
        return bool(state.shared[key])

    def _append(self, row: MatchRow, state: State, edit: Edit, bodies: Bodies) -> None:
        if not _names_everyone(state.after(bodies), bodies):
            raise StaleError("has_entries" if SETUP in bodies else "not_at_table")
        with self.matches.database.writing():
            about = {"round_number": edit.round_number, "target": edit.target}
            self.matches.append(row, edit.action, self.author, bodies, **about)

    def _set_deleted(self, row: MatchRow, deleted: bool) -> None:
        with self.matches.database.writing():
            self.matches.database.run("UPDATE matches SET deleted = ? WHERE id = ?", (deleted, row.id))
            self.matches.append(row, "delete" if deleted else "undelete", self.author, {})


def _names_everyone(state: State, written: Bodies) -> bool:
    """No entry on the sheet may refer to someone who is not in the match."""
    moves_others = SETUP in written or any(key.slot == REMOVED for key in written)
    keys = state.entries.keys() if moves_others else state.entries.keys() & written.keys()
    return all(state.setup.knows(*state.entries[key]) for key in keys if state.number_of(key.round_id))


def _is_built_on(state: State, undoing: Bodies, revision: int) -> bool:
    """Whether scores saved after a change would stop counting without it, or go to other partners."""
    after = state.after(undoing)
    if not _names_everyone(after, undoing):
        return True
    since = {
        key.round_id for key in state.entries if state.cell(key).revision > revision and key not in undoing
    }
    was, is_ = after.setup.lineup, state.setup.lineup
    if since and any(was.side_of(person) != is_.side_of(person) for person in was.names.keys() & is_.names):
        return True
    rounds = [(state.round(round_id), after.round(round_id)) for round_id in since]
    return any(now and now.counted and then and not then.counted for now, then in rounds)


def _affected(state: State, bodies: Bodies) -> Iterator[Key]:
    """The cells that are written, and those that the writing takes out of the score."""
    yield from bodies
    removed = {key.round_id for key, body in bodies.items() if body and key.slot == REMOVED}
    plain = {key for key, body in bodies.items() if body and key.slot.startswith(f"{SCORE.name}-")}
    for key, (slot, entry) in state.entries.items() if removed or plain else ():
        side = state.setup.side_of(slot) if state.setup.knows(slot, entry) else None
        if key.round_id in removed or (side is not None and Key.of(key.round_id, SCORE.slot(side)) in plain):
            yield key
