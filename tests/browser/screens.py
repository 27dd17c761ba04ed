"""Every screen, with awkward contents."""

import re

from ..support.matches import example, long_pendorcho, pendorcho, pentarex, seven_players
from ..support.server import Client


def entry_screens(server):
    """By name: a path, and the keys to tap there."""
    kings = server.add(seven_players(9) | {"options": {"runs": "one_suit"}})
    early, teams = server.add(example("pentarex")), server.add(example("pendorcho"))
    return {
        "leftovers": (f"{early}/r/5/hand-0?mode=left&typed=0", "9 9 9 K"),
        "melds": (f"{kings}/r/10/hand-0?mode=melds", "5 6 9 ♥ next 9 9 9 leftovers 4"),
        "whole hand": (f"{kings}/r/10/hand-6?mode=cards", "4 5 6 ♥ 8 9 J ★ Q 7 ♠ 7 10 ♣ K JK 4 ♦"),
        "total": (f"{early}/r/5/hand-0?mode=points", "9 + 1 3"),
        "ending": (f"{teams}/r/2/ending-0", ""),
        "table": (f"{teams}/r/2/table-0?mode=melds", "♥ 2 5 JK"),
        "open meld": (f"{teams}/r/3/table-0?mode=melds", "2 2"),
        "table total": (f"{teams}/r/1/table-0?mode=points", ""),
        "hand": (f"{teams}/r/2/hand-1?mode=left", ""),
    }


def other_screens(server):
    """By name: a path."""
    seven, teams = server.add(seven_players()), server.add(example("pendorcho"))
    faulty = server.add(
        pentarex(("9 9 9 K", 0, 5), ("JKx5", "JKx4", 0), ({"melds": ["5 6 9"], "left": "K K"},))
    )
    watch = re.search(r"/w/\w+", Client(server.port).get(f"{teams}/share").body.decode())[0]
    return {
        "finished sheet": seven,
        "sheet with errors": faulty,
        "long sheet": server.add(long_pendorcho(200)),
        "new sheet": server.add(pendorcho()),
        "sheet": teams,
        "round": f"{teams}/r/2",
        "round with errors": f"{faulty}/r/3",
        "typed entry": f"{teams}/r/2/table-0?typed=1",
        **{page: f"{teams}/{page}" for page in ("share", "export", "history", "setup", "sheet.html")},
        "watch": watch,
        "home": "/",
        **{page: f"/{page}" for page in ("matches", "records", "import", "nowhere")},
        **{
            f"{page} {game}": f"/{page}/{game}"
            for page in ("new", "rules", "blank")
            for game in ("pendorcho", "pentarex")
        },
    }
