"""Static files, cached for good under one fingerprint.

On slow Wi-Fi every request is a wait. So a script comes with the modules that it imports, and a stylesheet
with its `@import`s and drawings, minified. A phone's very first page, when it can have nothing cached,
carries them within itself.
"""

import gzip
import hashlib
from base64 import b64encode
from functools import cache
from pathlib import PurePosixPath

from flask import Flask, Response, abort, current_app, g, request
from markupsafe import Markup

from ..folders import STATIC
from .joining import join_script, join_styles

# Named here because Windows takes types from its registry, and a wrong one stops modules loading.
_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml", ".png": "image/png"}
_JOINERS = {".css": join_styles, ".js": join_script}


class _Files:
    """Each is joined when it is first asked for."""

    def __init__(self) -> None:
        paths = sorted(path for path in STATIC.rglob("*") if path.suffix in _TYPES)
        self.sources = {path.relative_to(STATIC).as_posix(): path.read_bytes() for path in paths}
        self.fingerprint = hashlib.sha256(repr(self.sources).encode()).hexdigest()[:8]
        self.content = cache(self._content)
        self.zipped = cache(lambda name: gzip.compress(self.content(name), mtime=0))

    def _content(self, name: str) -> bytes:
        join = _JOINERS.get(PurePosixPath(name).suffix)
        return join(name, lambda part: self.sources[part].decode()).encode() if join else self.sources[name]


def init_app(app: Flask) -> None:
    app.extensions["assets"] = _Files()
    app.add_url_rule("/static/<fingerprint>/<path:name>", "static", _serve)
    for function in (asset, script, stylesheet):
        app.add_template_global(function)


def exists(name: str) -> bool:
    return name in _files().sources


def asset(name: str) -> str:
    return f"{request.script_root}/static/{_files().fingerprint}/{name}"


def script(name: str, *, first: bool = False) -> Markup:
    """A `first` script runs before the page is drawn, and in browsers that have no modules."""
    kind = Markup("" if first else ' type="module"')
    if code := _carried(name, "script-src"):
        return Markup("<script{}>{}</script>").format(kind, code)
    return Markup('<script{} src="{}"></script>').format(kind, asset(name))


def stylesheet(name: str) -> Markup:
    if styles := _carried(name, "style-src"):
        return Markup("<style>{}</style>").format(styles)
    return Markup('<link rel="stylesheet" href="{}">').format(asset(name))


def allow_carried(policy: str) -> str:
    """A content security policy that also admits exactly the files that this page carries."""
    for directive, digest in g.get("carried", ()):
        policy = policy.replace(f"{directive} ", f"{directive} 'sha256-{digest}' ")
    return policy


def _files() -> _Files:
    found: _Files = current_app.extensions["assets"]
    return found


def _serve(fingerprint: str, name: str) -> Response:
    if not exists(name):
        abort(404)
    files, suffix = _files(), PurePosixPath(name).suffix
    zipped = suffix in _JOINERS and bool(request.accept_encodings["gzip"])
    response = Response(files.zipped(name) if zipped else files.content(name), mimetype=_TYPES[suffix])
    if zipped:
        response.content_encoding = "gzip"
    if fingerprint == files.fingerprint:
        response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
    return response


def _carried(name: str, directive: str) -> Markup | None:
    """The file's text, if the page is to carry it. Every page leaves a cookie, so the first comes without."""
    is_first_page = not request.cookies and "text/html" in request.headers.get("Accept", "")
    if not (is_first_page and current_app.extensions["scorekeeper"].abilities.network):
        return None
    content = _files().content(name).replace(b"</s", rb"<\/s")  # It must not end its own element.
    g.setdefault("carried", []).append((directive, b64encode(hashlib.sha256(content).digest()).decode()))
    return Markup(content.decode())
