"""What starting a match takes, from a form or from a file."""

import hashlib
import secrets
from collections.abc import Sequence
from dataclasses import replace

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm
from wtforms import HiddenField

from ..rules.match import Match
from ..rules.problems import InputError, Problem
from ..store import phones
from .clock import today
from .context import browser, services
from .errors import EXPIRED, status_of


class NewMatchForm(FlaskForm):  # type: ignore[misc]
    nonce = HiddenField(default=lambda: secrets.token_urlsafe(12))

    def request_key(self, content: bytes) -> str:
        """The same for a double tap, and different once anything in the form has changed."""
        nonce = self.nonce.data if self.nonce.raw_data and self.nonce.data else secrets.token_urlsafe(12)
        return hashlib.sha256(nonce.encode() + content).hexdigest()


def submitted(form: FlaskForm) -> bool:
    """For a view that checks the CSRF token itself, so that an expired page keeps what was typed."""
    if request.method == "POST" and not form.validate():
        raise InputError(EXPIRED)
    return request.method == "POST"


def open_new(match: Match, request_key: str, action: str) -> ResponseReturnValue:
    match = replace(match, played_on=match.played_on or today())
    with services().database.writing():
        row = services().matches.create(match, request_key, action)
        phones.join(services().database, row.id, browser())
    return redirect(url_for("sheet.show", token=row.token), 303)


def form_page(template: str, problems: Sequence[Problem], **context: object) -> ResponseReturnValue:
    status = status_of(problems[0]) if problems else 200
    return render_template(template, problems=problems, **context), status
