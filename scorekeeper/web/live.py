"""Keeping pages up to date. A page asks for itself with `?live=1`, and mostly hears "no change"."""

import secrets

from flask import Response, after_this_request, g, request

from ..store.matches import MatchRow
from ..words.language import language

# After a restart a revision may mean something else, as when a backup was restored.
_RUN = secrets.token_hex(4)


def is_poll() -> bool:
    return "live" in request.args


def answer_if_unchanged(row: MatchRow) -> Response | None:
    tag = f"{_RUN}-{row.version}-{language()}"
    g.etag = f'W/"{tag}"'
    if not is_poll():
        return None

    @after_this_request
    def add_tag(response: Response) -> Response:
        response.set_etag(tag, weak=True)
        return response

    return Response(status=304) if request.if_none_match.contains_weak(tag) else None
