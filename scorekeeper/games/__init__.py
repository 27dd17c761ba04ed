"""The games, under their printed rules. Their scoring uses only `rules`, and they never use each other."""

from ..rules.game import Game
from .pendorcho.game import Pendorcho
from .pentarex.game import Pentarex

GAMES: dict[str, Game] = {
    game.name: game
    for game in (
        Pendorcho(),
        Pentarex(),
    )
}
