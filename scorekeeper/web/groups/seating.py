"""The proposed tables: changing them, and starting their matches."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from itertools import count, islice

from flask import abort, redirect, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm

from ...rules.evening import Plan, Table, check_plan, side_counts, table_counts
from ...rules.game import Game
from ...rules.match import Match, Setup
from ...rules.people import Lineup
from ...rules.problems import InputError, Problem
from ...rules.setup_checks import check_setup
from ...store import evenings, players
from ...store.matches import MatchRow
from ...store.members import Roster
from ...store.team_names import named_after
from ...words.games import game_words
from ...words.language import _, language
from ...words.problems import lineup_text
from .. import clock
from ..context import game_named, seen, services, whole_number
from ..errors import SAVE_ERRORS, problems_of
from ..security import csrf
from ..starting import form_page, submitted
from .context import group, group_blueprint, own_rules, roster
from .periods import this_evening
from .plans import drawn_by_lot, plan_text, plan_url, read_plan, remember_who_sits_out, ticked
from .tables import seated

bp = group_blueprint("seating")
blueprints = [bp]

Names = list[tuple[int, str]]  # members' ids and names


@dataclass(frozen=True)
class ProposedTable:
    index: int
    number: int
    teams: list[tuple[str, Names]]  # one without a heading, where there are no teams
    other_shape: str
    problems: list[Problem]


@dataclass(frozen=True)
class Proposal:
    title: str
    house_rules: str
    tables: list[ProposedTable]
    waiting: Names
    fewer: int | None  # numbers of tables to offer
    more: int | None
    hidden: dict[str, object]  # what both forms send back
    back: str
    rules_url: str


@bp.route("/tables/<game>", methods=["GET", "POST"])
@csrf.exempt  # type: ignore[untyped-decorator]
def show(game: str) -> ResponseReturnValue:
    rules, members, evening = own_rules(game_named(game)), roster(), this_evening(group().id)
    plan, nonce = read_plan(request.values.get("plan", ""), members), request.values.get("nonce", "")
    if not (plan.people and nonce):
        return redirect(url_for("group.show"), 303)
    newest, shown = evenings.last_match(services().database, group().id), seen()
    numbers = _free_numbers(evening, len(plan.tables))
    problems: Sequence[Problem] = ()
    try:
        if submitted(FlaskForm()):
            return _start(rules, plan, numbers, evening, nonce)
        if (changed := _changed(rules, plan)) is not None:
            anchor = f"at-{whole_number('move')}" if request.args.get("move", "").isdigit() else None
            return redirect(plan_url(rules, changed, nonce, shown, anchor), 303)
    except SAVE_ERRORS as error:
        problems = problems_of(error)
        shown = newest if problems[0].cause == "tables" else shown
    hidden: dict[str, object] = {"plan": plan_text(plan), "nonce": nonce, "seen": shown}
    page = _proposal(rules, plan, numbers, members, hidden)
    return form_page("groups/seating.html", problems, page=page, ticked=ticked())


def _free_numbers(evening: date, wanted: int) -> list[int]:
    busy = {table.number for table in seated(group().id, evening) if table.is_playing}
    return list(islice((number for number in count(1) if number not in busy), wanted))


def _changed(game: Game, plan: Plan) -> Plan | None:
    """By the button that was pressed, if any."""
    if "swap" in request.args:
        return plan.swapped(ticked())
    if "move" in request.args:
        return plan.moved(ticked(), None if request.args["move"] == "out" else whole_number("move"))
    if "shape" in request.args:
        return plan.reshaped(whole_number("shape"))
    if "draw" in request.args:
        return drawn_by_lot(game, plan.people, whole_number("draw"))
    return None


def _start(game: Game, plan: Plan, numbers: list[int], evening: date, nonce: str) -> ResponseReturnValue:
    """Every table or none. A second tap finds the matches of the first."""
    database, matches = services().database, services().matches
    key = hashlib.sha256(f"{group().token} {nonce} {game.name} {plan_text(plan)}".encode()).hexdigest()
    with database.writing():
        first = matches.by_request(f"{key} 0")
        if first is None:
            if seen() != evenings.last_match(database, group().id):
                raise InputError(Problem("stale", "tables"))
            if problems := list(check_plan(game, plan, numbers)):
                raise InputError(*problems)
            members = roster()
            tables = enumerate(zip(plan.tables, numbers, strict=True))
            first, *_rest = [
                _seat(game, table, members, evening, at, f"{key} {n}") for n, (table, at) in tables
            ]
    if first.group_id != group().id:  # It has been taken out since.
        abort(404)
    remember_who_sits_out(plan)
    return redirect(
        url_for("group.show") if plan.tables[1:] else url_for("sheet.show", token=first.token), 303
    )


def _seat(game: Game, table: Table, members: Roster, evening: date, number: int, key: str) -> MatchRow:
    if not members.entries.keys() >= set(table.people):
        raise InputError(Problem("stale", "people"))
    names = [[members.entries[member].name for member in side] for side in table.sides(game)]
    titles = [named_after(side, language()) for side in names]
    if len({title.casefold() for title in titles}) < len(titles):  # Long names, shortened alike.
        titles = [_("Team %(number)s", number=side) for side in range(1, len(names) + 1)]
    setup = Setup(game, Lineup.of_teams(list(zip(titles, names, strict=True))))
    if problems := check_setup(setup):
        raise InputError(*problems)
    row = services().matches.create(Match(setup, played_on=clock.today()), key)
    evenings.place(members.database, row.id, group().id, evening.isoformat(), number)
    players.link(members.database, row.id, setup.lineup, dict(enumerate(table.people)))
    return services().matches.by_id(row.id)


def _proposal(
    game: Game, plan: Plan, numbers: list[int], members: Roster, hidden: dict[str, object]
) -> Proposal:
    def named(people: Sequence[int]) -> Names:
        return [(member, members.entries[member].name) for member in people]

    faults, tables = list(check_plan(game, plan, numbers)), []
    for index, (table, number) in enumerate(zip(plan.tables, numbers, strict=True)):
        sides = table.sides(game) if game.has_teams else []
        teams = [(_("Team %(number)s", number=n), named(side)) for n, side in enumerate(sides, 1)]
        own = [fault for fault in faults if fault.part == f"table-{number}"]
        tables.append(
            ProposedTable(index, number, teams or [("", named(table.people))], _other_shape(game, table), own)
        )
    counts, words = table_counts(game, len(plan.people)), game_words(game)
    return Proposal(
        words.title,
        " · ".join(words.house_rules),
        tables,
        named(plan.waiting),
        len(tables) - 1 if len(tables) - 1 in counts else None,
        len(tables) + 1 if len(tables) + 1 in counts else None,
        hidden,
        url_for("group.show", member=plan.people),
        url_for("settings.rules", game=game.name, **hidden),  # type: ignore[arg-type]
    )


def _other_shape(game: Game, table: Table) -> str:
    choices = side_counts(game, len(table.people))
    if len(choices) < 2:
        return ""
    sides = choices[(table.shape + 1) % len(choices)]
    return lineup_text(sides, len(table.people) // sides)
