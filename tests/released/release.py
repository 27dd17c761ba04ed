"""What a released Scorekeeper stored, ready for today's to open."""

import json
import shutil
import time
from pathlib import Path

from flask import Flask
from flask.sessions import SecureCookieSessionInterface

from ..support.server import Server

FOLDER = Path(__file__).with_name("b51700d")
INDEX = json.loads((FOLDER / "index.json").read_text())
MATCHES = INDEX["matches"]
PHONES = sorted(path.stem for path in (FOLDER / "storage").glob("*.json"))


def copy_data(folder):
    return shutil.copytree(FOLDER / "data", folder / "data")


def released_server(folder):
    """Today's server on a copy of the release's data folder. Use it in a `with`."""
    copy_data(folder)
    return Server(folder)


def exported(match, ending):
    return FOLDER / "exports" / f"{match}.{ending}"


def renewed(cookie):
    """The same cookie under the same key, signed today so that it never grows too old."""
    app = Flask(__name__)
    app.secret_key = (FOLDER / "data" / "secret_key").read_text().strip()
    signer = SecureCookieSessionInterface().get_signing_serializer(app)
    return signer.dumps(signer.loads(cookie))


def stored_on(phone):
    """A file of storage/, as if the phone had been put down a moment ago."""
    dump = json.loads((FOLDER / "storage" / f"{phone}.json").read_text())
    now = {"at": int(time.time() * 1000)}
    storage = {key: json.dumps(json.loads(draft) | now) for key, draft in dump["localStorage"].items()}
    return dump | {"cookie": renewed(dump["cookie"]), "localStorage": storage}


def saved_entry(match_file, dump):
    """What a parsed match file holds in the place of the phone's entry, or None."""
    try:
        for step in dump["saved"]["at"]:
            match_file = match_file[step]
    except LookupError:
        return None
    return match_file
