"""The screens for what a table decides: who plays, plain scores and adjustments."""

from flask import Blueprint

blueprints: list[Blueprint] = []
