"""Static files, cached for good under one fingerprint.

A script comes with the modules that it imports, and a stylesheet with its `@import`s and drawings, each
minified in one response: on slow Wi-Fi every further request is a wait.
"""

import gzip
import hashlib
from functools import cache
from pathlib import PurePosixPath

from flask import Flask, Response, abort, current_app, request
from markupsafe import Markup

from ..folders import STATIC
from .joining import join_script, join_styles

# Named here because Windows takes types from its registry, and a wrong one stops modules loading.
_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml", ".png": "image/png"}
_JOINERS = {".css": join_styles, ".js": join_script}


def init_app(app: Flask) -> None:
    paths = sorted(path for path in STATIC.rglob("*") if path.suffix in _TYPES)
    files = {path.relative_to(STATIC).as_posix(): path.read_bytes() for path in paths}
    current = hashlib.sha256(repr(files).encode()).hexdigest()[:8]

    @cache
    def content(name: str, zipped: bool) -> bytes:
        if zipped:
            return gzip.compress(content(name, False), mtime=0)
        join = _JOINERS.get(PurePosixPath(name).suffix)
        return join(name, lambda part: files[part].decode()).encode() if join else files[name]

    @app.get("/static/<fingerprint>/<path:name>")
    def static(fingerprint: str, name: str) -> Response:
        if name not in files:
            abort(404)
        suffix = PurePosixPath(name).suffix
        zipped = suffix in _JOINERS and bool(request.accept_encodings["gzip"])
        response = Response(content(name, zipped), mimetype=_TYPES[suffix])
        if zipped:
            response.content_encoding = "gzip"
        if fingerprint == current:
            response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
        return response

    app.config.update(FINGERPRINT=current, ASSETS=frozenset(files))
    for function in (asset, script, stylesheet):
        app.add_template_global(function)


def exists(name: str) -> bool:
    return name in current_app.config["ASSETS"]


def asset(name: str) -> str:
    return f"{request.script_root}/static/{current_app.config['FINGERPRINT']}/{name}"


def script(name: str) -> Markup:
    return Markup('<script type="module" src="{}"></script>').format(asset(name))


def stylesheet(name: str) -> Markup:
    return Markup('<link rel="stylesheet" href="{}">').format(asset(name))
