"""Draws seating plans, and writes them into the page's address and reads them back.

A plan is not stored until its tables are started. Being in the address, it survives Back and a reload.
"""

import random
import re
import secrets
from collections.abc import Sequence

from flask import abort, request, url_for

from ...club.draws import Plan, PlannedTable, propose
from ...club.mixing import Memory, Method, draw, methods
from ...games import GAMES
from ...rules import limits
from ...rules.game import Game
from ...store.group import draws, evenings
from ...store.group.members import Roster
from ..core.context import services
from .context import group, roster, tonight_date
from .evenings import evening_standings, season_standings

_ID = re.compile(r"[0-9]{1,9}")


def ticked() -> list[int]:
    """Returns the ids of the members who are ticked in the form."""
    return [int(text) for text in request.values.getlist("member") if _ID.fullmatch(text)]


def chosen_method(game: Game) -> Method:
    """Returns the way to draw that the page asks for, or else the one that the group used last."""
    asked = request.values.get("method") or request.values.get("how") or group().draw
    return Method(asked) if asked in methods(game) else Method.MIX


def memory_of(game: Game) -> Memory:
    memory = draws.load_memory(roster(), GAMES[game.name])
    if chosen_method(game) is Method.STANDINGS:
        memory.ranked = _ranked(game)
    return memory


def drawn(game: Game, plan: Plan, tables: int, *, by_lot: bool = True) -> Plan:
    """Draws a plan again in the chosen way. Where the past makes no difference, lots or its order decide."""
    lots = random.Random()
    people = lots.sample(plan.people, len(plan.people)) if by_lot else plan.people
    return draw(game, people, chosen_method(game), memory_of(game), lots, tables, plan.tables)


def _ranked(game: Game) -> list[int]:
    """Lists members by tonight's ranking, followed by the others as they stand this year and last."""
    day = tonight_date()
    periods = [evening_standings(group(), day), *(season_standings(group(), day.year - n) for n in (0, 1))]
    tables = (each for period in periods for each in period if each.game.name == game.name)
    keys = (record.team[0].key for each in tables for record in (*each.ranking, *each.unranked))
    return [int(key) for key in dict.fromkeys(keys) if _ID.fullmatch(key)]


def new_plan_url(game: Game, people: Sequence[int]) -> str:
    """Returns the address of a new plan. Lots are drawn, unless everyone fits at one table."""
    plan = propose(game, people)
    plan = drawn(game, plan, len(plan.tables), by_lot=len(plan.tables) > 1)
    return plan_url(game, plan, secrets.token_hex(8), evenings.last_match(services().database, group().id))


def plan_url(game: Game, plan: Plan, nonce: str, seen: int, anchor: str | None = None) -> str:
    """Returns the address of a plan.

    `nonce` makes a double tap on Start harmless. `seen` is the id of the group's newest match when the plan
    was made, which shows whether another phone has started tables since.
    """
    text, how = plan_text(plan), chosen_method(game).value
    return url_for(
        "groups.seating", game=game.name, plan=text, nonce=nonce, seen=seen, how=how, _anchor=anchor
    )


def plan_text(plan: Plan) -> str:
    """Writes a plan as text, such as `1.2.3.4-0_5.6.7.8.9.10-1_11`.

    Each table is its members' ids, a hyphen, and the index of its way of forming teams. Underscores separate
    the tables, and the last part lists those who sit out.
    """
    tables = [f"{'.'.join(map(str, table.people))}-{table.shape}" for table in plan.tables]
    return "_".join([*tables, ".".join(map(str, plan.waiting))])


def read_plan(text: str, roster: Roster) -> Plan:
    """Reads what `plan_text` wrote. Two members who have since been merged get one seat."""
    seen: set[int] = set()

    def people(part: str) -> tuple[int, ...]:
        members = filter(None, (roster.person(int(each)) for each in _ID.findall(part)))
        found = tuple(dict.fromkeys(member.id for member in members if member.id not in seen))
        seen.update(found)
        return found

    *parts, waiting = text.split("_")
    if len(parts) > limits.TABLES:
        abort(400)
    pairs = (part.partition("-")[::2] for part in parts)
    tables = [
        PlannedTable(people(seats), int(shape) if _ID.fullmatch(shape) else 0) for seats, shape in pairs
    ]
    return Plan(tuple(table for table in tables if table.people), people(waiting))
