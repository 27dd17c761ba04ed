"""Keeping pages up to date. A page asks for itself with `?live=1`, and mostly hears "no change"."""

import re
import secrets
import sqlite3
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Response, after_this_request, g, request

from ..store.matches import Matches, MatchRow

# After a restart a revision may mean something else, as when a backup was restored.
RUN = secrets.token_hex(4)
_TOUCHES: Counter[int] = Counter()  # by match
_MATCH_PATH = re.compile(r"/([mw])/(\w+)")


def is_poll() -> bool:
    return "live" in request.args


def touch(row: MatchRow) -> None:
    """Has every page of a match refresh, for news that is no revision, such as whose phone is whose."""
    _TOUCHES[row.id] += 1


def tag_page(row: MatchRow) -> None:
    """Gives the page the tag that its next poll sends back."""
    g.etag = tag_of(row)

    @after_this_request
    def add_tag(response: Response) -> Response:
        if is_poll():
            response.headers["ETag"] = g.etag
        return response


def answer_quiet_polls(app: WSGIApplication, matches: Matches) -> WSGIApplication:
    """Most requests are polls with no news. One indexed read answers them, ahead of Flask."""

    def answer(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if environ.get("QUERY_STRING") == "live=1" and (path := _MATCH_PATH.match(environ["PATH_INFO"])):
            with suppress(sqlite3.Error):  # Flask will meet it too, and explain.
                row = matches.by_token(path[2]) if path[1] == "m" else matches.by_watch_token(path[2])
                if row and tag_of(row) == environ.get("HTTP_IF_NONE_MATCH"):
                    start_response("304 Not Modified", [("ETag", tag_of(row)), ("Cache-Control", "no-store")])
                    return []
        return app(environ, start_response)

    return answer


def tag_of(row: MatchRow) -> str:
    return f'W/"{RUN}-{row.version}-{_TOUCHES[row.id]}"'
