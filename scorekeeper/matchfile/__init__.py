"""The match file: JSON, in and out. docs/interface.md describes the format."""

from .reading import read_match
from .writing import write_match

__all__ = ["read_match", "write_match"]
