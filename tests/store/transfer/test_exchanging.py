"""Two stores play, correct, delete and exchange files in a random order, and must end up agreeing."""

import random
from contextlib import suppress
from datetime import date

import pytest

from scorekeeper.editing import edits, score_edits, setup_edits
from scorekeeper.editing.cells import Key
from scorekeeper.games import GAMES
from scorekeeper.matchfile import write_match
from scorekeeper.rules.decisions import SCORE, Adjustment, PlainScore
from scorekeeper.rules.entries import Slot
from scorekeeper.rules.match import Match, Setup
from scorekeeper.rules.people import Lineup
from scorekeeper.rules.problems import InputError
from scorekeeper.sheets.standings import standings
from scorekeeper.sheets.standings_files import as_json
from scorekeeper.store.database import Database
from scorekeeper.store.group.results import Selection, load_results
from scorekeeper.store.match.editor import Editor
from scorekeeper.store.match.matches import Author, Matches
from scorekeeper.store.transfer import all_matches
from scorekeeper.store.transfer.arrivals import FromMatchFile
from scorekeeper.store.transfer.copies import load_copy
from scorekeeper.store.transfer.intake import Answers, Importer, Intake

GAME, TODAY = GAMES["pentarex"], date(2026, 12, 24)


class Store:
    def __init__(self, path, rng):
        self.matches, self.rng = Matches(Database(path)), rng
        self.matches.database.run("PRAGMA synchronous = OFF")

    @property
    def rows(self):
        return {row.uid: row for row in self.matches.visible(None)}

    def start(self):
        setup = Setup(GAME, Lineup.of_players(["Al", "Bo"]))
        self.matches.create(Match(setup, played_on=TODAY), str(self.rng.random()))

    def play(self):
        """Makes one random change to a random match. The match may refuse it."""
        rng, row = self.rng, self.rng.choice(list(self.rows.values()))
        editor, state = Editor(self.matches, row.id, Author(phone=1)), self.matches.state(row)
        number, side = rng.randint(1, len(state.match.rounds) + 1), rng.randrange(2)
        round_id, hand, points = state.id_of(number), Slot("hand", side), rng.choice([0, 3, 4, 5])
        total = GAME.kind_of(hand).entry_class("points")(points)
        changes = [
            *[lambda now: edits.save_entry(now, round_id, hand, total, number)] * 4,
            *[lambda now: edits.save_entry(now, round_id, SCORE.slot(side), PlainScore(points), number)] * 4,
            lambda now: edits.take_back(now, round_id, hand),
            lambda now: edits.remove_round(now, round_id),
            lambda now: score_edits.adjust(now, round_id, Adjustment(side, points + 1)),
            lambda now: setup_edits.rename(now, now, side, rng.choice(["Cy", "Di", "Ed"]) + str(side)),
            edits.end_match,
            editor.reopening,
        ]
        with suppress(InputError):
            if row.deleted:
                editor.undelete()
            elif (roll := rng.random()) < 0.05:
                editor.delete(base_revision=row.revision)
            elif roll < 0.12 and (change := editor.undoable()):
                editor.undo(change.revision, base_revision=row.revision)
            else:
                editor.apply(rng.choice(changes), base_revision=row.revision)

    def file(self):
        return all_matches.save(self.matches.database, None, "sender")

    def take(self, file):
        """Imports a file. Both stores settle a difference by one rule, whichever version is whose."""
        is_match_file = not all_matches.is_database(file)
        intake = Intake(
            self.matches,
            Importer("browser", True, TODAY, lambda group: TODAY),
            [] if is_match_file else [all_matches.open_file(file)],
            [FromMatchFile.read(file, str(self.rng.random()))] if is_match_file else [],
        )
        intake.examine()
        compared = {place: each.comparison for place, each in enumerate(intake.findings) if each.comparison}
        use_file = {
            place: {keys: held(each.file, keys) > held(each.here, keys) for keys in each.differences}
            for place, each in compared.items()
        }
        intake.apply(Answers(use_file))
        for place, comparison in compared.items():
            self.check_nothing_went_unseen(intake.findings[place].row, comparison)
        return {finding.fate for finding in intake.findings}

    def check_nothing_went_unseen(self, row, comparison):
        """An entry may be lost only if the player was asked, or the other copy had it and replaced it."""
        result = load_copy(self.matches.database, self.matches.by_id(row.id)).bodies
        asked = {key for keys in comparison.differences for key in keys}
        for own, other in ((comparison.here, comparison.file), (comparison.file, comparison.here)):
            for key, body in own.bodies.items():
                removal = Key(key.round_id, "removed")
                is_newly_removed = result.get(removal) and not own.bodies.get(removal)
                if body and key.holds_entry and (result.get(key) != body or is_newly_removed):
                    assert {key, removal} & asked or other.times[key, body], key

    def sheets(self):
        return {uid: (row.deleted, shown(self.matches.state(row))) for uid, row in self.rows.items()}

    def standings(self):
        return as_json(standings(load_results(self.matches, Selection()).finished))

    def revisions(self):
        return [row.revision for row in self.rows.values()]


def held(copy, keys):
    return [copy.bodies.get(key) or "" for key in keys]


def shown(state):
    """The sheet's contents. Adjustments have no order."""
    rounds = [
        sorted(repr(entry if slot.kind == "adjustment" else (slot, entry)) for slot, entry in entries.items())
        for entries in state.match.rounds
    ]
    return state.setup, rounds, state.sheet.totals, state.sheet.finished


@pytest.mark.parametrize(
    "seed", [*range(2), *(pytest.param(n, marks=pytest.mark.long) for n in range(2, 20))]
)
def test_two_stores_agree_once_they_have_exchanged_both_ways(tmp_path, seed):
    rng = random.Random(seed)
    stores = phone, laptop = Store(tmp_path / "phone", rng), Store(tmp_path / "laptop", rng)
    files = []
    for store in stores:
        store.start()
    for _ in range(120):
        store, roll = rng.choice(stores), rng.random()
        if roll < 0.08:
            files.append(store.file())
        elif roll < 0.16 and files:
            store.take(rng.choice(files[-3:]))  # It may be old, or the store's own.
        else:
            store.play()

    laptop.take(phone.file())
    phone.take(laptop.file())
    assert phone.sheets() == laptop.sheets()
    assert phone.standings() == laptop.standings()

    before = phone.revisions(), laptop.revisions()
    for store, other in (stores, stores[::-1]):
        assert store.take(other.file()) == {"same"}
        for uid, row in other.rows.items():
            assert store.take(write_match(other.matches.state(row).match, uid).encode()) == {"same"}
    assert (phone.revisions(), laptop.revisions()) == before
