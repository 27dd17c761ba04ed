"""Replays a match's entries into its sheet. Nothing derived is ever stored."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass, replace

from . import limits
from .copies import check_copies, check_copies_between
from .entries import Entry, Slot
from .game import Line, Reading, Readings
from .match import Entries, Match, Setup
from .notation import read_cards
from .problems import Problem, errors, placed
from .setup_checks import check_setup


@dataclass(frozen=True)
class Round:
    number: int
    entries: Entries
    readings: Readings
    missing: Sequence[Slot]
    problems: Sequence[Problem]
    lines: Sequence[Sequence[Line]]  # by side; provisional unless the round counts
    counted: bool
    totals: Sequence[int]  # running totals after this round
    after_finish: bool = False
    exists: bool = True  # False for a round beyond the game's last, which only a file can hold

    @property
    def points(self) -> list[int]:
        return [sum(line.points for line in lines) for lines in self.lines]

    @property
    def errors(self) -> list[Problem]:
        return errors(self.problems)

    @property
    def feats(self) -> list[Slot]:
        return [slot for slot, reading in self.readings.items() if reading.feat]

    def problems_of(self, setup: Setup, side: int) -> list[Problem]:
        return [problem for problem in self.problems if setup.slots_of(side, problem.slots)]


@dataclass(frozen=True)
class Sheet:
    match: Match
    rounds: Sequence[Round]
    totals: Sequence[int]
    winners: Sequence[int]  # sides
    setup_problems: Sequence[Problem] = ()

    @property
    def setup(self) -> Setup:
        return self.match.setup

    @property
    def finished(self) -> bool:
        return bool(self.winners)

    @property
    def counted(self) -> list[Round]:
        return [round_ for round_ in self.rounds if round_.counted]

    @property
    def has_errors(self) -> bool:
        return bool(self.setup_problems) or any(round_.errors for round_ in self.rounds)

    @property
    def current(self) -> Round | None:
        """The round to enter next: the latest if it lacks entries, else a new one, else an earlier gap."""
        if self.finished:
            return None
        gaps = [round_ for round_ in self.rounds if round_.missing]
        if gaps and gaps[-1] is self.rounds[-1]:
            return gaps[-1]
        return self.round(len(self.rounds) + 1) or next(iter(gaps), None)

    def round(self, number: int) -> Round | None:
        """A round on the sheet, or the empty one after them if play goes on."""
        if 1 <= number <= len(self.rounds):
            return self.rounds[number - 1]
        if (
            number == len(self.rounds) + 1 <= (self.setup.game.last_round or limits.ROUNDS)
            and not self.finished
        ):
            return score_round(self.setup, number, {}, self.totals)
        return None

    def try_entry(self, round_: Round, slot: Slot, entry: Entry) -> Round:
        """The round as it would be with this entry saved."""
        before = self.rounds[round_.number - 2].totals if round_.number > 1 else [0] * len(self.totals)
        return score_round(self.setup, round_.number, {**round_.entries, slot: entry}, before)


def read_entry(setup: Setup, number: int, slot: Slot, entry: Entry) -> Reading:
    """The one validator. An error here is the entry's own, whatever else is on the table."""
    reading = setup.game.read(setup, number, slot, entry)
    problems = [*reading.problems, *check_copies(reading.cards, setup.game.deck(setup))]
    return replace(reading, problems=placed(problems, slots=(slot,))) if problems else reading


def same_entry(setup: Setup, one: Entry, other: Entry) -> bool:
    """Whether two entries say the same, in whatever order or spelling."""

    def meaning(value: object) -> object:
        if isinstance(value, tuple):
            return sorted(map(repr, map(meaning, value)))
        if isinstance(value, str):
            cards, problems = read_cards(value, setup.game.deck(setup))
            return value if problems else sorted(cards)
        return value

    return type(one) is type(other) and list(map(meaning, astuple(one))) == list(map(meaning, astuple(other)))


def score_round(setup: Setup, number: int, entries: Entries, totals: Sequence[int]) -> Round:
    game = setup.game
    slots = game.slots(setup)
    readings = {slot: read_entry(setup, number, slot, entries[slot]) for slot in slots if slot in entries}
    problems = [
        *(problem for reading in readings.values() for problem in reading.problems),
        *check_copies_between({slot: reading.cards for slot, reading in readings.items()}, game.deck(setup)),
        *game.check_round(setup, entries, readings),
    ]
    lines = [
        [
            *(line for slot in setup.slots_of(side, readings) for line in readings[slot].lines),
            *game.round_lines(setup, entries, readings, side, total),
        ]
        for side, total in enumerate(totals)
    ]
    missing = [slot for slot in slots if slot not in entries and slot not in game.excused(entries)]
    counted = not missing and not errors(problems)
    if counted:
        totals = [total + sum(line.points for line in own) for total, own in zip(totals, lines, strict=True)]
    return Round(number, entries, readings, missing, problems, lines, counted, totals)


def replay(match: Match) -> Sheet:
    setup, game = match.setup, match.setup.game
    totals: Sequence[int] = [0] * len(setup.sides)
    if problems := check_setup(setup):
        return Sheet(match, (), totals, (), problems)
    rounds: list[Round] = []
    winners: list[int] = []
    all_count = True
    for number, entries in enumerate(match.rounds, 1):
        if winners or number > (game.last_round or number):
            rounds.append(_after_finish(setup, number, entries, totals))
            continue
        rounds.append(score_round(setup, number, entries, totals))
        totals = rounds[-1].totals
        # A match cannot finish while an earlier round does not count.
        all_count = all_count and rounds[-1].counted
        winners = game.winners(setup, number, totals) if all_count else []
    return Sheet(match, rounds, totals, winners)


def _after_finish(setup: Setup, number: int, entries: Entries, totals: Sequence[int]) -> Round:
    """Kept, but not counted. A round that the game does not have cannot even be read."""
    exists = number <= (setup.game.last_round or number)
    kept = score_round(setup, number, entries if exists else {}, totals)
    warnings = [Problem("after_finish", severity="warning")] if entries else []
    return replace(
        kept,
        entries=entries,
        missing=(),
        problems=[*warnings, *kept.problems],
        counted=False,
        totals=totals,
        after_finish=True,
        exists=exists,
    )
