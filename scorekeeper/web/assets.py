"""Static files, cached for good under one fingerprint, so that modules can import each other by name."""

import hashlib
from urllib.parse import quote

from flask import Flask, Response, abort, current_app, request

from ..folders import STATIC

# Named here because Windows takes types from its registry, and a wrong one stops modules loading.
_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml", ".png": "image/png"}


def init_app(app: Flask) -> None:
    paths = sorted(path for path in STATIC.rglob("*") if path.suffix in _TYPES)
    files = {path.relative_to(STATIC).as_posix(): (path.read_bytes(), _TYPES[path.suffix]) for path in paths}
    files["app.css"] = _screen_styles(), _TYPES[".css"]
    current = hashlib.sha256(repr(files).encode()).hexdigest()[:8]

    @app.get("/static/<fingerprint>/<path:name>")
    def static(fingerprint: str, name: str) -> Response:
        content, mimetype = files.get(name) or abort(404)
        response = Response(content, mimetype=mimetype)
        if fingerprint == current:
            response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
        return response

    app.config["FINGERPRINT"] = current
    app.add_template_global(asset)


def _screen_styles() -> bytes:
    """Both stylesheets and the suits in one request: on slow Wi-Fi each further one is a wait."""
    styles = "".join((STATIC / name).read_text(encoding="utf-8") for name in ("app.css", "entry.css"))
    for suit in (STATIC / "suits").iterdir():
        drawing = quote(suit.read_text(encoding="utf-8").strip(), safe=" =/:")
        styles = styles.replace(f"url(suits/{suit.name})", f'url("data:image/svg+xml,{drawing}")')
    return styles.encode()


def asset(name: str) -> str:
    return f"{request.script_root}/static/{current_app.config['FINGERPRINT']}/{name}"
