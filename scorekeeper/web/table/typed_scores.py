"""What was typed or pasted in the grid of plain scores, as far as it differs from what its page showed."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import cache

from ...rules.numbers import read_number
from ...rules.problems import InputError, Problem
from ...store.score_edits import Box, Held, changed_since, held_in
from ...store.state import State
from ...words.games import game_words
from ...words.language import number
from .pasted import number_in, read_pasted

_FIELD = re.compile(r"score-([1-9][0-9]{0,8})-([0-9]{1,9})")


def field_name(box: Box) -> str:
    return f"score-{box.round_id}-{box.side}"


class TypedScores:
    def __init__(self, shown: State, form: Mapping[str, str]) -> None:
        self.shown = shown
        self.texts: dict[Box, str] = {}
        self._held_in = cache(lambda round_number: held_in(shown.sheet, round_number))
        for name, text in form.items():
            if found := _FIELD.fullmatch(name):
                self._put(Box(int(found[1]), int(found[2])), text.strip())

    def paste(self, text: str, first: int, from_side: int | None) -> list[Problem]:
        """Returns notes on how it was read. Pasted into a box, columns run on from that box's side."""
        names, most = self.shown.setup.lineup.side_names, self.shown.setup.game.most_rounds
        first, everyone = min(max(first, 1), most), list(names)
        orders = [everyone, [side for side in everyone if side in self._held_in(first)]]
        if from_side in everyone:
            rest = everyone[everyone.index(from_side) :]
            orders += [rest[:count] for count in range(len(rest), 0, -1)]
        pasted = read_pasted(text, names, orders, first)
        if max(pasted.rounds) > most:
            params = {"last": max(pasted.rounds), "limit": most}
            raise InputError(Problem("unreadable_paste", "past_the_end", params, part="pasted"))

        replaced = 0
        for round_number, figures in pasted.rounds.items():
            for side, figure in figures.items():
                box = Box(self.shown.id_of(round_number), side)
                if (held := self._held(box)) is None:
                    pasted.note("not_here", where=self._where(box), typed=figure)
                elif held.points is None or number_in(figure) != held.points + held.adjusted_by:
                    self._put(box, _bare(figure))  # Our own CSV has a round's adjustments in its points.
                    replaced += box in self.texts and (held.has_entries or held.plain is not None)
        if replaced:
            pasted.note("replaces", count=replaced)
        return sorted(pasted.notes, key=lambda note: note.cause == "not_here")

    def scores(self) -> dict[Box, int | None]:
        """Raises InputError naming every box that holds no number."""
        scores: dict[Box, int | None] = {}
        problems = []
        for box, text in self.texts.items():
            try:
                scores[box] = read_number(text) if text else None
            except InputError as error:
                problems.append(self._at(box, error.problems[0]))
        if problems:
            raise InputError(*problems)
        return scores

    def clashes(self, latest: State, since: int) -> list[Problem]:
        """With what other phones did after `since`, when the typing began."""
        changed, problems = changed_since(latest, since), []
        held_now = cache(lambda round_number: held_in(latest.sheet, round_number))
        for box, text in self.texts.items():
            round_number = latest.number_of(box.round_id)
            exists = round_number and round_number <= latest.setup.game.most_rounds
            held = held_now(round_number).get(box.side) if exists else None
            if held is None:
                problems.append(Problem("stale", "box_gone", {"where": self._where(box), "typed": text}))
            elif _says(text, held):
                continue
            elif round_number != self.shown.number_of(box.round_id):
                problems.append(self._at(box, Problem("stale", "round_moved", {"number": round_number})))
            elif box in changed:
                theirs = "…" if held.points is None else number(held.points)
                cause = "box_clash" if held.has_entries or held.plain is not None else "taken_back"
                problems.append(self._at(box, Problem("stale", cause, {"theirs": theirs})))
        return problems

    def _held(self, box: Box) -> Held | None:
        round_number = self.shown.number_of(box.round_id)
        if not round_number or round_number > self.shown.setup.game.most_rounds:
            return None
        return self._held_in(round_number).get(box.side)

    def _put(self, box: Box, text: str) -> None:
        self.texts.pop(box, None)
        if (held := self._held(box)) and not _says(text, held):
            self.texts[box] = text

    def _where(self, box: Box) -> str:
        setup = self.shown.setup
        round_name = game_words(setup.game).round_name(self.shown.number_of(box.round_id) or 1)
        return f"{round_name}, {setup.lineup.side_names[box.side]}"

    def _at(self, box: Box, problem: Problem) -> Problem:
        return replace(problem, params={**problem.params, "where": self._where(box)}, part=field_name(box))


def _says(text: str, held: Held) -> bool:
    """Whether a box with this text is as it is saved. Over checked entries, that is also an empty box."""
    return held.plain is None if not text else held.points is not None and number_in(text) == held.points


def _bare(figure: str) -> str:
    """Without thousands marks. A sum, or a date that could pass for one, stays as it is, to be seen."""
    points = number_in(figure)
    return figure if points is None or re.search(r"\d\s*[^\d\s.,]", figure) else str(points)
