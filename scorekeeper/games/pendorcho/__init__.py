"""Pendorcho: teams, melds score, and the first to the target wins."""

from .melds import read_meld

__all__ = ["read_meld"]
