"""What a request has to hand: the store, the browser, and the match that its link names."""

import logging
import secrets
import sqlite3
from functools import lru_cache
from typing import Any

from flask import Blueprint, abort, current_app, g, render_template, request, session
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from ..games import GAMES
from ..rules.game import Game
from ..sheets.printing import Printer
from ..store import history, phones
from ..store.database import Database
from ..store.edits import Editor
from ..store.matches import Author, Matches, MatchRow
from ..store.state import State
from ..words.language import language
from . import live
from .abilities import Abilities

ID = "int(min=1, max=999999999)"  # a URL converter for anything that reaches SQL


class Services:
    def __init__(self, database: Database, printer: Printer, abilities: Abilities) -> None:
        self.database = database
        self.matches = Matches(database)
        self.printer = printer
        self.abilities = abilities
        self._board = lru_cache(maxsize=256)(self._render_board)

    def board(self, row: MatchRow) -> Markup:
        """The grid and standings are the same for every phone: rendered once per revision and language."""
        return self._board(row, language())

    def _render_board(self, row: MatchRow, language: str) -> Markup:
        state = self.matches.state(row)
        undo = history.last_undoable(self.database, row.id, row.version)
        keys = list(history.written(self.database, row.id, undo.revision)) if undo else []
        return Markup(
            render_template("parts/board.html", state=state, sheet=state.sheet, undo=undo, undo_keys=keys)
        )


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


def editor() -> Editor:
    number, seat, _ = phone()
    return Editor(
        services().matches, row().id, Author("" if seat is None else state().setup.players[seat], number)
    )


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
        if row().deleted and request.method != "POST":
            return render_template("deleted.html"), 410
        live.tag_page(row())
        return None

    return blueprint
