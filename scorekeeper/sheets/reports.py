"""A sheet as plain text, as a chat message, as CSV and as the command's JSON."""

import csv
from collections.abc import Iterator
from io import StringIO
from typing import Any

from tabulate import SEPARATING_LINE, tabulate

from ..rules.problems import Problem
from ..rules.sheet import Round, Sheet
from ..rules.standings import standings
from ..words.games import game_words, house_rules
from ..words.language import _, all_of, language, long_date, number
from ..words.problems import problem_text
from ..words.scores import headline, slot_name


def as_json(sheet: Sheet) -> dict[str, Any]:
    names = [side.name for side in sheet.setup.sides]
    return {
        "finished": sheet.finished,
        "winners": [names[side] for side in sheet.winners],
        "totals": dict(zip(names, sheet.totals, strict=True)),
        "rounds": [
            {"counted": r.counted, "points": dict(zip(names, r.points, strict=True)) if r.counted else {}}
            for r in sheet.rounds
        ],
        "problems": [
            {
                "code": problem.code,
                "severity": problem.severity,
                "round": round_.number if round_ else None,
                "message": problem_text(problem),
                "entries": [
                    {"kind": s.kind, "name": sheet.setup.owner_name(s) or None} for s in problem.slots
                ],
                "cards": [str(card) for card in problem.cards],
            }
            for round_, problem in _problems(sheet)
        ],
    }


def as_text(sheet: Sheet) -> str:
    words = game_words(sheet.setup.game)
    notes = []
    for round_, problem in _problems(sheet):
        where = [words.round_name(round_.number)] if round_ else []
        where += [slot_name(sheet.setup, slot) for slot in problem.slots]
        notes.append(": ".join(filter(None, [problem.severity, ", ".join(where), problem_text(problem)])))
    if sheet.setup_problems:
        return "\n".join(notes)
    rows: list[Any] = []
    for r in sheet.rounds:
        cells = [
            f"{number(p)} ({number(t)})" if r.counted else "–"
            for p, t in zip(r.points, r.totals, strict=True)
        ]
        rows.append([str(r.number), *cells])
        if r.missing:
            names = all_of(slot_name(sheet.setup, slot) for slot in r.missing)
            notes.append(words.round_name(r.number) + ": " + _("Still to enter: %(names)s", names=names))
    rows += [*([SEPARATING_LINE] if rows else []), [_("Total"), *map(number, sheet.totals)]]
    headers = [words.round_heading, *(side.name for side in sheet.setup.sides)]
    table = tabulate(rows, headers, disable_numparse=True, stralign="right")
    title = " · ".join([words.title, *house_rules(sheet.setup)])
    return "\n".join([title, "", table, "", headline(sheet), *notes])


def as_message(sheet: Sheet) -> str:
    """A few lines to paste into a chat."""
    words = game_words(sheet.setup.game)
    title = [words.title, long_date(sheet.match.played_on)] if sheet.match.played_on else [words.title]
    if sheet.counted and not sheet.finished:
        title.append(words.round_name(sheet.counted[-1].number))
    places = [f"{row.place}. {row.name}: {number(row.total)}" for row in standings(sheet)]
    return "\n".join([" · ".join(title), headline(sheet), *places])


def as_csv(sheet: Sheet) -> bytes:
    """With the BOM that Excel needs for accents, and semicolons where the comma is the decimal sign."""
    # A leading apostrophe keeps a spreadsheet from running a name as a formula.
    names = [f"'{side.name}" if side.name[0] in "=+-@＝＋－＠" else side.name for side in sheet.setup.sides]  # noqa: RUF001
    out = StringIO()
    writer = csv.writer(out, delimiter="," if language() == "en" else ";", quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(
        [
            game_words(sheet.setup.game).round_heading,
            *(f"{name} ({figure})" for figure in (_("points"), _("running total")) for name in names),
        ]
    )
    for round_ in sheet.rounds:
        writer.writerow(
            [round_.number, *([*round_.points, *round_.totals] if round_.counted else [""] * 2 * len(names))]
        )
    writer.writerow([_("Total"), *sheet.totals, *sheet.totals])
    return out.getvalue().encode("utf-8-sig")


def _problems(sheet: Sheet) -> Iterator[tuple[Round | None, Problem]]:
    yield from ((None, problem) for problem in sheet.setup_problems)
    yield from ((round_, problem) for round_ in sheet.rounds for problem in round_.problems)
