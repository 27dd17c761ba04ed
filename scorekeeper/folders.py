"""Where the app's own files and the players' data live."""

import secrets
from pathlib import Path

from platformdirs import user_data_path

PACKAGE = Path(__file__).resolve().parent
# A wheel carries templates/ and static/ inside the package; a checkout has them beside it.
INSTALLED = (PACKAGE / "templates").is_dir()
_ROOT = PACKAGE if INSTALLED else PACKAGE.parent
TEMPLATES, STATIC = _ROOT / "templates", _ROOT / "static"
DATABASE = "scorekeeper.db"


def default_data_folder() -> Path:
    """Never inside a virtual environment, which an upgrade may delete."""
    return user_data_path("scorekeeper", appauthor=False) if INSTALLED else _ROOT / "instance"


def read_secret(folder: Path, name: str) -> str:
    """A random key, made on first use, that only this user can read."""
    path = folder / name
    if not path.exists() or not path.read_text().strip():
        path.touch(mode=0o600)
        path.write_text(secrets.token_hex(16) + "\n")
    return path.read_text().strip()
