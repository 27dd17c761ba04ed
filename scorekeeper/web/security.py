"""Headers, cookies, CSRF and the host key."""

import hashlib
import secrets

from flask import Flask, Response, current_app, request, session
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface
from flask_wtf import CSRFProtect

from . import assets

# Views that show a form again are exempt here and check the token through the form, so that an
# expired page keeps what was typed.
csrf = CSRFProtect()

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:;"
    " connect-src 'self';"
    " manifest-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "Referrer-Policy": "same-origin",  # Over HTTPS the CSRF check needs our own referrer.
    "X-Frame-Options": "DENY",
    "X-Robots-Tag": "noindex",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Permissions-Policy": "camera=(), microphone=(), geolocation=()",
}


class _Session(SecureCookieSession):
    permanent = True


class _Sessions(SecureCookieSessionInterface):
    session_class = _Session

    def get_cookie_secure(self, app: Flask) -> bool:
        """Browsers drop a Secure cookie on plain-http Wi-Fi."""
        return request.is_secure


def init_app(app: Flask) -> None:
    app.session_interface = _Sessions()
    csrf.init_app(app)
    app.after_request(_add_headers)


def become_host(key: str) -> bool:
    if secrets.compare_digest(key.encode(), current_app.config["HOST_KEY"].encode()):
        session["host"] = _host_mark()
        return True
    return False


def is_host() -> bool:
    """Only the key makes a host; where a request comes from counts for nothing."""
    return session.get("host") == _host_mark()


def _host_mark() -> str:
    """Tied to the key, so that replacing the key ends every host's access."""
    return hashlib.sha256(current_app.config["HOST_KEY"].encode()).hexdigest()[:16]


def _add_headers(response: Response) -> Response:
    response.headers["X-Content-Type-Options"] = "nosniff"
    # On the files that a page loads, they would add a third to its weight.
    if request.endpoint not in ("static", "home.manifest") or response.status_code != 200:
        response.headers.update(_HEADERS)
        response.headers["Content-Security-Policy"] = assets.allow_carried(_POLICY)
    if response.mimetype == "application/pdf":  # Some versions of Safari apply it to their own viewer.
        response.headers.remove("Content-Security-Policy")
    response.headers.setdefault("Cache-Control", "no-store")
    if request.is_secure:
        response.headers["Strict-Transport-Security"] = "max-age=31536000"
    return response
