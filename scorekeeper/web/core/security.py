"""Sets up the security headers, the session cookie, the CSRF check and the host key."""

import hashlib
import secrets

from flask import Flask, Response, current_app, request, session
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface, SessionMixin
from flask_wtf import CSRFProtect

# Every POST needs the CSRF token. `forms.form_route` checks it for its own views, and this for all others.
csrf = CSRFProtect()

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:;"
    " connect-src 'self';"
    " manifest-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
# The browser may keep these pages for its Back button, which then works while the server is away.
_KEPT_FOR_BACK = ("match.sheet", "round.edit")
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
        """Marks the cookie Secure only over HTTPS, since browsers would drop it on plain-http Wi-Fi."""
        return request.is_secure

    def save_session(self, app: Flask, session: SessionMixin, response: Response) -> None:
        """Leaves `Vary: Cookie` off the pages that a phone keeps for playing while the host is away.

        With it, the phone would stop finding them as soon as its cookie changed.
        """
        super().save_session(app, session, response)
        if response.cache_control.private:
            response.vary.discard("cookie")


def init_app(app: Flask) -> None:
    app.session_interface = _Sessions()
    csrf.init_app(app)
    app.after_request(_add_headers)
    app.add_template_global(is_host)


def become_host(key: str) -> bool:
    """Makes this browser a host if the key is right, and returns whether it was."""
    if secrets.compare_digest(key.encode(), current_app.config["HOST_KEY"].encode()):
        session["host"] = _host_mark()
        return True
    return False


def is_host() -> bool:
    """Says whether this browser has opened the host link. Being on the same computer is not enough."""
    return session.get("host") == _host_mark()


def _host_mark() -> str:
    """Returns what a host's session holds. It is a hash of the key, so a new key ends every host's access."""
    return hashlib.sha256(current_app.config["HOST_KEY"].encode()).hexdigest()[:16]


def _add_headers(response: Response) -> Response:
    response.headers["X-Content-Type-Options"] = "nosniff"
    if request.endpoint != "static":
        # By this, static/core/requests.js tells our answers from those of a proxy whose server is away.
        response.headers["X-Scorekeeper"] = "1"
    # Static files go without these headers, which would add a third to a page's weight.
    if request.endpoint not in ("static", "home.manifest") or response.status_code != 200:
        response.headers.update(_HEADERS)
        response.headers["Content-Security-Policy"] = _POLICY
    if response.mimetype == "application/pdf":  # Some versions of Safari apply it to their own viewer.
        response.headers.remove("Content-Security-Policy")
    if request.endpoint in _KEPT_FOR_BACK and response.status_code == 200 and "live" not in request.args:
        response.headers.setdefault("Cache-Control", "private, no-cache")
    response.headers.setdefault("Cache-Control", "no-store")
    if request.is_secure:
        response.headers["Strict-Transport-Security"] = "max-age=31536000"
    return response
