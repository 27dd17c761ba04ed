"""Standings as they were last drawn, so that a repeat visit does not go through the matches again."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable

from flask import current_app
from markupsafe import Markup

from ...words.language import language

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


def drawn(key: Hashable, version: object, draw: Callable[[], str]) -> Markup:
    """Draws again only if `version` differs from the last one with this key and language."""
    cache: Drawn = current_app.extensions.setdefault("standings", Drawn())
    return cache.get((key, language()), version, draw)


def forget_all() -> None:
    current_app.extensions.pop("standings", None)
