"""The screens for what a table decides: who plays, plain scores and adjustments."""

from . import adjustments, players, scores

blueprints = [players.bp, scores.bp, adjustments.bp]
