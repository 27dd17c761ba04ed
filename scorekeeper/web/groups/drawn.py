"""Standings as they were last drawn, so that a repeat visit does not go through the matches again."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable

from flask import current_app
from markupsafe import Markup

from ...store.results import Season, Selection, season, stamp
from ...words.language import language
from ..context import services

ROOM = 2_000_000  # characters


class Drawn:
    def __init__(self) -> None:
        self._pages: OrderedDict[Hashable, tuple[object, Markup]] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: Hashable, version: object, draw: Callable[[], str]) -> Markup:
        with self._lock:
            kept = self._pages.get(key)
        if not kept or kept[0] != version:
            kept = version, Markup(draw())
        with self._lock:
            self._pages[key] = kept
            self._pages.move_to_end(key)
            while sum(1000 + len(page) for _, page in self._pages.values()) > ROOM:
                self._pages.popitem(last=False)
        return kept[1]


def drawn(key: Hashable, selection: Selection, draw: Callable[[Season], str]) -> Markup:
    """`key` stands for all that `draw` depends on besides the matches and the language."""
    cache: Drawn = current_app.extensions.setdefault("standings", Drawn())
    version = stamp(services().database, selection)
    return cache.get(
        (key, selection, language()), version, lambda: draw(season(services().matches, selection))
    )


def forget_all() -> None:
    current_app.extensions.pop("standings", None)
