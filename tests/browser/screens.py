"""Every screen, with awkward contents."""

import re
from collections.abc import Callable
from typing import NamedTuple

from ..support.matches import eventful, example, long_pendorcho, pendorcho, pentarex, seven_players
from ..support.server import Client


class Screen(NamedTuple):
    make: Callable  # stores what it needs on a server, and returns its path
    keys: str = ""  # to tap there
    opens: str = ""  # what to unfold there


def at(path):
    return Screen(lambda server: path)


def of(match, page="", keys="", opens=""):
    return Screen(lambda server: server.add(match) + page, keys, opens)


def watching(match):
    def make(server):
        return re.search(r"/w/\w+", Client(server.port).get(f"{server.add(match)}/share").body.decode())[0]

    return Screen(make)


def corrected(page):
    def make(server):
        sheet, phone = server.add(EARLY), Client(server.port)
        phone.get(sheet)
        for revision, left in enumerate(("9", "Q"), 1):
            phone.post(f"{sheet}/r/1/hand-0", mode="left", left=left, number=1, revision=revision)
        if not page:
            phone.post(f"{sheet}/delete?seen=3")
        return sheet + page

    return Screen(make)


EARLY, TEAMS = example("pentarex"), example("pendorcho")
KINGS = seven_players(9) | {"options": {"runs": "one_suit"}}
FAULTY = pentarex(("9 9 9 K", 0, 5), ("JKx5", "JKx4", 0), ({"melds": ["5 6 9"], "left": "K K"},))

ENTRY_SCREENS = {
    "leftovers": of(EARLY, "/r/5/hand-0?mode=left&typed=0", "9 9 9 K"),
    "last hand": of(pentarex((0, 5)), "/r/1/hand-2?mode=left"),
    "melds": of(KINGS, "/r/10/hand-0?mode=melds", "5 6 9 ♥ next 9 9 9 leftovers 4"),
    "whole hand": of(KINGS, "/r/10/hand-6?mode=cards", "4 5 6 ♥ 8 9 J ★ Q 7 ♠ 7 10 ♣ K JK 4 ♦"),
    "total": of(EARLY, "/r/5/hand-0?mode=points", "9 + 1 3"),
    "ending": of(TEAMS, "/r/2/ending-0"),
    "table": of(TEAMS, "/r/2/table-0?mode=melds", "♥ 2 5 JK"),
    "open meld": of(TEAMS, "/r/3/table-0?mode=melds", "2 2"),
    "which ace": of(TEAMS, "/r/3/table-0?mode=melds", "♥ A Q"),
    "table total": of(TEAMS, "/r/1/table-0?mode=points"),
    "hand": of(TEAMS, "/r/2/hand-1?mode=left"),
}
OTHER_SCREENS = {
    "finished sheet": of(seven_players()),
    "sheet with errors": of(FAULTY),
    "sheet with decisions": of(eventful()),
    "sheet in round ten": of(KINGS),
    "long sheet": of(long_pendorcho(200)),
    "new sheet": of(pendorcho()),
    "sheet": of(TEAMS),
    "menu": of(TEAMS, opens=".menu summary"),
    "round": of(TEAMS, "/r/2"),
    "round with errors": of(FAULTY, "/r/3"),
    "round with decisions": of(eventful(), "/r/2"),
    "ways to enter": of(EARLY, "/r/5/hand-0?mode=left&typed=0", opens="#ways summary"),
    "typed entry": of(TEAMS, "/r/2/table-0?typed=1"),
    "history": corrected("/history"),
    "deleted": corrected(""),
    **{page: of(TEAMS, f"/{page}") for page in ("share", "export", "setup", "sheet.html", "check", "rules")},
    **{page: of(eventful(), f"/{page}") for page in ("players", "remove/2", "end", "delete")},
    "watch": watching(TEAMS),
    "watch the result": watching(seven_players()),
    "home": at("/"),
    **{page: at(f"/{page}") for page in ("matches", "records", "import", "all-matches", "nowhere")},
    **{
        f"{page} {game}": at(f"/{page}/{game}")
        for page in ("new", "rules", "blank", "check")
        for game in ("pendorcho", "pentarex")
    },
}
SCREENS = ENTRY_SCREENS | OTHER_SCREENS


def entry_screens(server):
    """By name: a path, and the keys to tap there."""
    return {name: (screen.make(server), screen.keys) for name, screen in ENTRY_SCREENS.items()}


def other_screens(server):
    """By name: a path."""
    return {name: screen.make(server) for name, screen in OTHER_SCREENS.items()}
