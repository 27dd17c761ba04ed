"""Groups: their people, evenings and standings."""

from flask import Blueprint

blueprints: list[Blueprint] = []
