"""Each match's latest state, kept in memory so that it is scored once for all phones."""

import threading
from collections import OrderedDict
from weakref import WeakValueDictionary

from .state import State

ROOM = 800_000  # in `State.size`: some 200 ordinary matches, or 20 MB


class Latest:
    def __init__(self) -> None:
        self._states: OrderedDict[int, State] = OrderedDict()
        self._size = 0
        self._turns: WeakValueDictionary[int, threading.RLock] = WeakValueDictionary()
        self._lock = threading.Lock()

    def turn(self, match_id: int) -> "threading.RLock":
        """Held while a match is scored or changed. Other matches do not wait for it."""
        with self._lock:
            return self._turns.setdefault(match_id, threading.RLock())

    def get(self, match_id: int) -> State | None:
        with self._lock:
            if match_id in self._states:
                self._states.move_to_end(match_id)
            return self._states.get(match_id)

    def put(self, match_id: int, state: State) -> None:
        self.forget(match_id)
        with self._lock:
            self._states[match_id] = state
            self._size += state.size
            while self._size > ROOM and len(self._states) > 1:
                self._size -= self._states.popitem(last=False)[1].size

    def forget(self, match_id: int) -> None:
        with self._lock:
            if old := self._states.pop(match_id, None):
                self._size -= old.size
