"""Serves the pages of a group: its people, evenings, settings and standings."""

from flask import Blueprint

bp = Blueprint("groups", __name__)
# inviting.py and wall.py need other devices, so create_app adds them only where there is a network.
network_bp = Blueprint("groups_network", __name__)

# Importing a module adds its views to the blueprint.
from . import create, evenings, moving, overview, people, questions, seating, settings, standings  # noqa: E402, F401
