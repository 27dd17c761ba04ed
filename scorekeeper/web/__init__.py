"""The web app."""

from datetime import timedelta
from pathlib import Path

from flask import Flask

from ..hosting.data import DATABASE, read_secret
from ..rules import limits
from ..sheets.printing import Printer
from ..sheets.templating import prepare_templates
from ..store.database import Database
from . import (
    assets,
    changes,
    entry,
    errors,
    exports,
    groups,
    history,
    home,
    importing,
    introducing,
    live,
    locale,
    rules,
    security,
    setup,
    sheet,
    table,
    transfer,
)
from .abilities import Abilities
from .context import Services

_JOBS = (
    home,
    rules,
    setup,
    importing,
    transfer,
    sheet,
    introducing,
    entry,
    table,
    changes,
    history,
    exports,
    groups,
)


def create_app(
    data: Path,
    listening_on: str = "127.0.0.1",
    *,
    database: Database | None = None,
    printer: Printer | None = None,
    abilities: Abilities | None = None,
) -> Flask:
    """`data` holds the keys, and the database unless one is given."""
    abilities = abilities or Abilities()
    data.mkdir(mode=0o700, parents=True, exist_ok=True)
    database = database or Database(data / DATABASE)
    with database.writing():  # Find out now, not mid-match, if the file is read-only.
        database.run("UPDATE matches SET version = version WHERE 0")

    app = prepare_templates(Flask("scorekeeper", static_folder=None))
    app.config.update(
        SECRET_KEY=read_secret(data, "secret_key"),
        HOST_KEY=read_secret(data, "host_key"),
        LISTENING_ON=listening_on,
        MAX_CONTENT_LENGTH=limits.BYTES,
        MAX_FORM_MEMORY_SIZE=limits.BYTES,
        PERMANENT_SESSION_LIFETIME=timedelta(days=400),
        SESSION_COOKIE_NAME="scorekeeper",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        WTF_CSRF_TIME_LIMIT=None,  # A page left open overnight still saves.
        WTF_I18N_ENABLED=False,
        COMPRESS_ALGORITHM=["br", "gzip"],
    )
    app.extensions["scorekeeper"] = services = Services(database, printer or Printer(), abilities)
    app.wsgi_app = live.answer_quiet_polls(app.wsgi_app, services.matches)  # type: ignore[method-assign, assignment]
    app.jinja_env.globals["abilities"] = abilities
    if abilities.network:
        from flask_compress import Compress  # Its native code is not to be had everywhere.

        Compress(app)
    for concern in (locale, security, assets, errors):
        concern.init_app(app)
    jobs = list(_JOBS)
    if abilities.network:
        from . import share, watch

        jobs += [share, watch]
    for job in jobs:
        for blueprint in job.blueprints:
            app.register_blueprint(blueprint)
    return app
