"""The screens for what a table decides: who plays, plain scores and adjustments."""

from . import players

blueprints = [players.bp]
