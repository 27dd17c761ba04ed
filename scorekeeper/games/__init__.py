"""The games. They use only `rules` and the standard library, and never each other."""

from ..rules.game import Game
from .pendorcho.game import Pendorcho
from .pentarex.game import Pentarex

GAMES: dict[str, Game] = {game.name: game for game in (Pendorcho(), Pentarex())}
