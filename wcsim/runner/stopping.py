"""Stops the work on this computer's threads, which Ctrl-C does not reach."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

# A bot that never answers must not hold up the end, so its thread is then left behind.
_PATIENCE_SECONDS = 0.5


class StopSignal:
    """What work returns once the signal is set is never used."""

    def __init__(self) -> None:
        self.is_set = False
        self._working = 0
        self._halts: list[Callable[[], None]] = []
        self._changed = threading.Condition()

    @contextmanager
    def working(self) -> Iterator[None]:
        """Inside, this is the thread's `current_stop`."""
        with self._changed:
            self._working += 1
        token = _current.set(self)
        try:
            yield
        finally:
            _current.reset(token)
            with self._changed:
                self._working -= 1
                self._changed.notify_all()

    @contextmanager
    def halting(self, halt: Callable[[], None]) -> Iterator[None]:
        """For work that cannot look at `is_set`: inside, setting the signal calls `halt`."""
        with self._changed:
            self._halts.append(halt)
            if self.is_set:
                halt()
        try:
            yield
        finally:
            with self._changed:
                self._halts.remove(halt)

    def set(self) -> None:
        with self._changed:
            if self.is_set:
                return
            self.is_set = True
            for halt in self._halts:
                halt()
            self._changed.wait_for(lambda: self._working == 0, _PATIENCE_SECONDS)


_current = ContextVar[StopSignal | None]("stop", default=None)


def current_stop() -> StopSignal:
    """Outside a pool's threads, one that nobody sets."""
    return _current.get() or StopSignal()
