"""Every failure ends in a sentence: on a page, or as JSON for the keypad."""

import logging
import sqlite3

from flask import Flask, render_template, request
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException

from ..rules.problems import InputError, Problem
from ..sheets.printing import PrinterBusyError, PrintError
from ..words.language import _
from ..words.problems import problem_text

EXPIRED = Problem("stale", "form")
SAVE_ERRORS = (InputError, sqlite3.DatabaseError)
_STATUS = {"storage": 503, "limit": 429, "stale": 409}
_STORAGE_CAUSES = {"full": "full", "locked": "locked", "malformed": "damaged", "not a database": "damaged"}

_log = logging.getLogger(__name__)


def init_app(app: Flask) -> None:
    app.register_error_handler(Exception, _explain)


def wants_json() -> bool:
    return request.accept_mimetypes.best == "application/json"


def problems_of(error: Exception) -> tuple[Problem, ...]:
    """One of SAVE_ERRORS as problems."""
    if isinstance(error, InputError):
        return error.problems
    _log.error("The database refused: %s", error)
    cause = next((cause for word, cause in _STORAGE_CAUSES.items() if word in str(error)), "failed")
    return (Problem("storage", cause, {"reason": str(error)}),)


def status_of(problem: Problem) -> int:
    return 400 if problem == EXPIRED else _STATUS.get(problem.code, 422)


def _explain(error: Exception) -> ResponseReturnValue:
    message, status = _message(error)
    headers = dict(error.get_headers()) if isinstance(error, HTTPException) else {}
    headers.pop("Content-Type", None)
    if wants_json():
        return {"message": message}, status, headers
    return render_template("error.html", message=message), status, headers


def _message(error: Exception) -> tuple[str, int]:
    match error:
        case CSRFError():
            return problem_text(EXPIRED), 400
        case InputError() | sqlite3.DatabaseError():
            problem = problems_of(error)[0]
            return problem_text(problem), status_of(problem)
        case PrinterBusyError():
            return _("Several PDFs are being made already. Try again in a few seconds."), 429
        case PrintError():
            _log.error("No PDF: %s", error)
            return _("The PDF could not be made. Try again, or use the page for printing."), 503
        case HTTPException(code=404):
            return _("There is nothing at this address. Check the link, or scan the match’s code again."), 404
        case HTTPException(code=413):
            return problem_text(Problem("unreadable_file", "too_big")), 413
        case HTTPException(code=int(status)):
            return _("That request could not be understood."), status
    # The endpoint, not the path: a path holds a match's link.
    _log.error("Failed in %s", request.endpoint, exc_info=error)
    return _("Something went wrong on our side. What was saved before is safe."), 500
