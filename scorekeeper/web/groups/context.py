"""The group that a request's link names."""

import logging
import sqlite3
from collections.abc import Callable
from typing import Any

from flask import Blueprint, Response, abort, g, make_response, request

from ...rules.game import Game
from ...store import groups
from ...store.groups import GroupRow
from ...store.members import Roster
from .. import live
from ..context import browser, services


def group() -> GroupRow:
    found: GroupRow = g.group
    return found


def roster() -> Roster:
    return Roster(services().database, group().id)


def own_rules(game: Game) -> Game:
    return groups.house_rules(services().database, group().id, game)


def live_page(tag: str, draw: Callable[[], str]) -> Response:
    """A page that polls for itself, and is drawn again only when `tag` has changed."""
    g.etag = f'W/"{live.RUN}-{tag}"'
    if not live.is_poll():
        return make_response(draw())
    is_known = request.headers.get("If-None-Match") == g.etag
    return make_response("" if is_known else draw(), 304 if is_known else 200, {"ETag": g.etag})


def group_blueprint(name: str) -> Blueprint:
    """Routes under /g/TOKEN. The token is looked up for every view and filled into every link."""
    blueprint = Blueprint(name, __name__, url_prefix="/g/<group_token>")

    @blueprint.url_value_preprocessor
    def take_token(endpoint: str | None, values: dict[str, Any] | None) -> None:
        g.group_token = (values or {}).pop("group_token")

    @blueprint.url_defaults
    def give_token(endpoint: str, values: dict[str, Any]) -> None:
        if "group_token" not in values:
            values["group_token"] = g.group_token

    @blueprint.before_request
    def find_group() -> None:
        """Opening a group is what lists it on the home page."""
        g.group = groups.by_token(services().database, g.group_token) or abort(404)
        try:
            if not live.is_poll():
                groups.visit(services().database, group().id, group().token, browser())
        except sqlite3.OperationalError as error:  # The group can still be read.
            logging.getLogger(__name__).warning("Could not note a visit: %s", error)

    return blueprint
