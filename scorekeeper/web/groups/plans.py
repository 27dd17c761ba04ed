"""A seating plan lives in its page's address until it is started, so Back and reloading keep it."""

import random
import re
import secrets
from collections.abc import Sequence

from flask import abort, request, session, url_for

from ...rules import limits
from ...rules.evening import Plan, Table, propose
from ...rules.game import Game
from ...store import evenings
from ...store.members import Roster
from ..context import services
from .context import group
from .periods import this_evening

MOST_REMEMBERED = 20  # of those who sit out, so that the cookie stays small
_ID = re.compile(r"[0-9]{1,9}")


def ticked() -> list[int]:
    return [int(text) for text in request.values.getlist("member") if _ID.fullmatch(text)]


def drawn_by_lot(game: Game, people: Sequence[int], tables: int | None = None) -> Plan:
    return propose(game, random.sample(people, len(people)), tables, sat_out=sat_out())


def sat_out() -> list[int]:
    """Who was left over when this phone last started tables tonight."""
    evening, people = session.get("sat out", ("", []))
    return list(people) if evening == _evening_key() else []


def remember_who_sits_out(plan: Plan) -> None:
    session["sat out"] = _evening_key(), plan.waiting[:MOST_REMEMBERED]


def _evening_key() -> str:
    return f"{group().id} {this_evening(group().id)}"


def first_proposal(game: Game, people: Sequence[int]) -> str:
    """The address of a new plan. One table sits in the order given."""
    plan = propose(game, people, sat_out=sat_out())
    if len(plan.tables) > 1:
        plan = drawn_by_lot(game, people)
    return plan_url(game, plan, secrets.token_hex(8), evenings.last_match(services().database, group().id))


def plan_url(game: Game, plan: Plan, nonce: str, seen: int, anchor: str | None = None) -> str:
    return url_for(
        "seating.show", game=game.name, plan=plan_text(plan), nonce=nonce, seen=seen, _anchor=anchor
    )


def plan_text(plan: Plan) -> str:
    """Tables with `_` between and then those who wait, as in `1.2.3.4-0_5.6.7.8.9.10-1_11`."""
    tables = [f"{'.'.join(map(str, table.people))}-{table.shape}" for table in plan.tables]
    return "_".join([*tables, ".".join(map(str, plan.waiting))])


def read_plan(text: str, roster: Roster) -> Plan:
    """Two entries that have been merged since are seated once."""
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
    tables = [Table(people(seats), int(shape) if _ID.fullmatch(shape) else 0) for seats, shape in pairs]
    return Plan(tuple(table for table in tables if table.people), people(waiting))
