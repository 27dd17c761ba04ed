"""Replays a match's entries into its sheet. Nothing derived is ever stored."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from .decisions import SCORE, PlainScore
from .entries import Entries, Entry, Slot
from .match import Match, Setup
from .people import Deal
from .problems import Problem
from .rounds import Checked, Round, Totals, check_round, score_round
from .seating import Seating, before_play, seat_next_round
from .setup_checks import check_setup


@dataclass(frozen=True)
class Sheet:
    match: Match
    rounds: Sequence[Round]
    totals: Totals  # of everyone named
    placed: Sequence[int]  # the sides that can win: still at the table, and with a round played
    winners: Sequence[int]
    setup_problems: Sequence[Problem] = ()
    checks: Sequence[Checked] = field(default=(), compare=False, repr=False)  # for the next replay to reuse

    @property
    def setup(self) -> Setup:
        return self.match.setup

    @property
    def finished(self) -> bool:
        return bool(self.winners)

    @property
    def ended_early(self) -> bool:
        return self.finished and not self.setup.game.is_over(
            self.counted[-1].number, [self.totals[side] for side in self.placed]
        )

    @property
    def counted(self) -> list[Round]:
        return [round_ for round_ in self.rounds if round_.counted]

    @property
    def played(self) -> Sequence[Round]:
        """The rounds up to the latest that has any score."""
        return self.rounds[: _last_begun(self.rounds)]

    @property
    def left_out(self) -> list[Round]:
        """The rounds that the totals leave out. The one that is still being entered goes without saying."""
        played = self.played
        if played and played[-1].missing and not played[-1].errors:
            played = played[:-1]
        return [round_ for round_ in played if not round_.counted]

    @property
    def has_errors(self) -> bool:
        return bool(self.setup_problems) or any(round_.errors for round_ in self.rounds)

    @property
    def current(self) -> Round | None:
        """The round to enter next: the latest if it lacks entries, else a new one, else an earlier gap."""
        if self.finished:
            return None
        played = self.played
        gaps = [round_ for round_ in played if round_.missing]
        if self.match.ended and gaps:
            return gaps[0]
        if gaps and gaps[-1] is played[-1]:
            return gaps[-1]
        return self.round(len(played) + 1) or next(iter(gaps), None)

    def round(self, number: int) -> Round | None:
        """A round on the sheet, or the empty one after them if play goes on."""
        if 1 <= number <= len(self.rounds):
            return self.rounds[number - 1]
        if number == len(self.rounds) + 1 <= self.setup.game.most_rounds and not self.finished:
            return score_round(self.setup, check_round(self.setup, self.seating(number), {}), self.totals)
        return None

    def seating(self, number: int) -> Seating:
        """Of any round, also one to come, if nobody moves until then."""
        known = self.rounds[:number]
        seating = known[-1].seating if known else before_play(self.setup, self.match.rounds)
        while seating.deal.number < number:
            seating = seat_next_round(self.setup, seating, {})
        return seating

    def deal(self, number: int) -> Deal:
        return self.seating(number).deal

    def has_left(self, side: int) -> bool:
        had_a_part = any(side in round_.lines for round_ in self.counted)
        return side not in self.placed and (had_a_part or side not in self.deal(len(self.rounds)).sides)

    def try_entry(self, round_: Round, slot: Slot, entry: Entry) -> Round:
        """The round as it would be with this entry saved. Cards take the place of a plain score."""
        entries = {**round_.entries, slot: entry}
        if (side := self.setup.side_of(slot)) is not None and not isinstance(entry, PlainScore):
            entries.pop(SCORE.slot(side), None)
        before = self.rounds[round_.number - 2].totals if round_.number > 1 else {}
        seated = [side for side in round_.deal.sides if side not in round_.starts]
        checked = check_round(self.setup, round_.seating, entries)
        return score_round(self.setup, checked, {**dict.fromkeys(seated, 0), **before})


def replay(match: Match, earlier: Sheet | None = None) -> Sheet:
    """With an `earlier` sheet of the same match, only the rounds that changed are checked again."""
    setup, game = match.setup, match.setup.game
    nothing = {side.id: 0 for side in setup.sides}
    if problems := check_setup(setup):
        return Sheet(match, (), nothing, (), (), problems)
    start = before_play(setup, match.rounds)
    checks = _check_rounds(match, start, earlier)

    totals: Totals = dict.fromkeys(start.deal.sides, 0)
    at_table, have_played = start.deal.sides, set[int]()
    rounds: list[Round] = []
    last_begun = _last_begun(checks)
    all_count, over = True, False
    for checked, entries in zip(checks, match.rounds, strict=True):
        round_ = score_round(setup, checked, {**nothing, **totals} if over else totals)
        if over or round_.number > (game.last_round or round_.number):
            rounds.append(_after_finish(setup, round_, entries, totals))
            continue
        totals, at_table = round_.totals, round_.deal.sides
        if round_.counted:
            have_played.update(at_table)
            # A match cannot finish while an earlier round does not count.
            over = all_count and game.is_over(round_.number, [totals[side] for side in at_table])
        elif match.ended and all_count and have_played and round_.number >= last_begun:
            round_ = _set_aside(round_)
        else:
            all_count = False
        rounds.append(round_)

    placed = [side for side in nothing if side in at_table and (side in have_played or not have_played)]
    winners = []
    if placed and (over or (match.ended and all_count and have_played)):
        best = game.best(totals[side] for side in placed)
        winners = [side for side in placed if totals[side] == best]
    return Sheet(match, rounds, {**nothing, **totals}, placed, winners, (), checks)


def _last_begun(rounds: Sequence[Checked]) -> int:
    return next((round_.number for round_ in reversed(rounds) if round_.begun), 0)


def _check_rounds(match: Match, seating: Seating, earlier: Sheet | None) -> list[Checked]:
    setup, checks = match.setup, []
    known = (
        {checked.number: checked for checked in earlier.checks} if earlier and earlier.setup == setup else {}
    )
    for number, entries in enumerate(match.rounds, 1):
        # A round that the game does not have cannot even be read.
        readable = entries if number <= (setup.game.last_round or number) else {}
        seating = seat_next_round(setup, seating, readable)
        checked = known.get(number)
        if not (checked and checked.seating == seating and checked.entries == readable):
            checked = check_round(setup, seating, readable)
        checks.append(checked)
    return checks


def _after_finish(setup: Setup, round_: Round, entries: Entries, totals: Totals) -> Round:
    """Kept, but not counted, and nobody joins in it."""
    exists = round_.number <= (setup.game.last_round or round_.number)
    kept = replace(round_, entries=entries, starts={}, totals=totals, exists=exists)
    return _uncounted(kept, Problem("after_finish", severity="warning"))


def _set_aside(round_: Round) -> Round:
    return _uncounted(round_, Problem("after_finish", "set_aside", severity="warning"))


def _uncounted(round_: Round, warning: Problem) -> Round:
    problems = [warning, *round_.problems] if round_.begun else round_.problems
    return replace(round_, missing=(), problems=problems, counted=False, after_finish=True)
