"""What a request has to hand: the store, the browser, and the match that its link names."""

import logging
import secrets
import sqlite3
from typing import Any

from flask import Blueprint, abort, current_app, g, render_template, request, session
from flask.typing import ResponseReturnValue

from ..games import GAMES
from ..rules.game import Game
from ..sheets.printing import Printer
from ..store import phones
from ..store.database import Database
from ..store.editor import Editor
from ..store.matches import Author, Matches, MatchRow
from ..store.state import State
from . import live
from .abilities import Abilities

ID = "int(min=1, max=999999999)"  # a URL converter for anything that reaches SQL


class Services:
    def __init__(self, database: Database, printer: Printer, abilities: Abilities) -> None:
        self.database = database
        self.matches = Matches(database)
        self.printer = printer
        self.abilities = abilities


def services() -> Services:
    found: Services = current_app.extensions["scorekeeper"]
    return found


def game_named(name: str) -> Game:
    return GAMES.get(name) or abort(404)


def whole_number(name: str, default: int = 0) -> int:
    """From the query or the form, where only our own pages put it."""
    text = request.values.get(name, "")
    return int(text) if text.isascii() and text.isdigit() and len(text) < 10 else default


def browser() -> str:
    if "browser" not in session:
        session["browser"] = secrets.token_urlsafe(16)
    return str(session["browser"])


def row() -> MatchRow:
    found: MatchRow = g.row
    return found


def state() -> State:
    return services().matches.state(row())


def phone() -> phones.Phone:
    """This browser's place at the match. Opening a match is what lists it on the home page."""
    if "phone" not in g:
        database = services().database
        g.phone = phones.find(database, row().id, browser())
        if g.phone is None and not live.is_poll():
            try:
                phones.join(database, row().id, browser())
                g.phone = phones.find(database, row().id, browser())
            except sqlite3.OperationalError as error:  # The sheet can still be read.
                logging.getLogger(__name__).warning("Could not note a new phone: %s", error)
    return g.phone or phones.Phone(introduced=True)


def me() -> int | None:
    """The person that this phone says it is, if they are still named in the match."""
    return phone().person if phone().person in state().setup.lineup.names else None


def seen() -> int:
    """The revision that the page behind this request showed."""
    return whole_number("seen")


def reread() -> None:
    """After a write, or one that was refused because the match had moved on."""
    g.row = services().matches.by_id(row().id)


def editor() -> Editor:
    person = me()
    name = "" if person is None else state().setup.lineup.names[person]
    return Editor(services().matches, row().id, Author(name, phone().number))


def match_blueprint(name: str) -> Blueprint:
    """Routes under /m/TOKEN. The token is looked up for every view and filled into every link."""
    blueprint = Blueprint(name, __name__, url_prefix="/m/<token>")

    @blueprint.url_value_preprocessor
    def take_token(endpoint: str | None, values: dict[str, Any] | None) -> None:
        g.token = (values or {}).pop("token")

    @blueprint.url_defaults
    def give_token(endpoint: str, values: dict[str, Any]) -> None:
        if "token" not in values:
            values["token"] = g.token

    @blueprint.before_request
    def find_match() -> ResponseReturnValue | None:
        g.row = services().matches.by_token(g.token) or abort(404)
        live.tag_page(row())
        if row().deleted and request.method != "POST":
            return render_template("deleted.html"), 410
        return None

    return blueprint
