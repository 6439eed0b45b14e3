"""Stops the work on this computer's threads, which Ctrl-C does not reach."""

import logging
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from contextvars import ContextVar
from multiprocessing.pool import ThreadPool
from typing import Any, Protocol, Self

log = logging.getLogger("wcsim")

# A bot that never answers must not hold up the end, so its thread is then left behind.
_PATIENCE_SECONDS = 0.5


class Watched(Protocol):
    """Work that runs a user's code, which may never return."""

    def position(self) -> object: ...

    def abandon(self) -> str | None:
        """Called if the position stays the same after the signal. Returns a warning."""


class StopSignal:
    """What work returns once the signal is set is never used."""

    def __init__(self) -> None:
        self.is_set = False
        self._working = 0
        self._halts: list[Callable[[], None]] = []
        self._watched: list[Watched] = []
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

    @contextmanager
    def watching(self, work: Watched) -> Iterator[None]:
        with self._changed:
            self._watched.append(work)
        try:
            yield
        finally:
            with self._changed:
                self._watched.remove(work)

    def set(self) -> None:
        with self._changed:
            if self.is_set:
                return
            self.is_set = True
            for halt in self._halts:
                halt()
            before = {work: work.position() for work in self._watched}
            self._changed.wait_for(lambda: self._working == 0, _PATIENCE_SECONDS)
            stuck = [work for work in self._watched if work.position() == before.get(work)]
            if warnings := [warning for work in stuck if (warning := work.abandon())]:
                log.warning("warning: %s", warnings[0])


_current = ContextVar[StopSignal | None]("stop", default=None)


def current_stop() -> StopSignal:
    """Outside a pool's threads, one that nobody sets."""
    return _current.get() or StopSignal()


class StoppableThreads:
    """For calls too short for a `Pool`. Unlike an executor, it leaves a stuck thread behind."""

    def __init__(self, count: int) -> None:
        self._threads, self._stop = ThreadPool(count), StopSignal()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._threads.close()
        self._stop.set()

    def submit(self, work: Callable[..., object], *arguments: object) -> Future[Any]:
        future: Future[Any] = Future()

        def run() -> None:
            with self._stop.working():
                try:
                    future.set_result(None if self._stop.is_set else work(*arguments))
                except BaseException as error:
                    future.set_exception(error)

        self._threads.apply_async(run)
        return future
