"""How the workbench calls the library: each call on its own, and slow ones on a thread."""

import logging
import threading
from collections.abc import Callable
from contextvars import Context
from typing import TypeVar

from wcsim.api.options import FEEDBACK, Feedback
from wcsim.command_line import as_flag
from wcsim.errors import Cancelled, InputError, WcsimError
from wcsim.message import Message, joined
from wcsim.option_names import options_named
from wcsim.runner.progress import Progress, no_progress
from wcsim.scenario.text.problems import Warn, causes
from wcsim.workbench.words import as_option

log = logging.getLogger("wcsim")

T = TypeVar("T")
Work = Callable[[threading.Event], None]


def call(work: Callable[[], T], warn: Warn = lambda _: None, progress: Progress = no_progress) -> T:
    """In a context of its own, so that no call counts another's files among its inputs."""

    def inside() -> T:
        FEEDBACK.set(Feedback(warn, progress))
        with options_named(lambda name, value: as_option(as_flag(name, value), name)):
            return work()

    return Context().run(inside)


def causes_of(error: Exception) -> list[str]:
    """Without their places, since the page shows them where they arose."""
    if isinstance(error, InputError):
        return list(dict.fromkeys(each.cause for each in error.problems))
    if isinstance(error, ValueError):
        return causes(error)
    return [next((each for each in error.args if isinstance(each, Message)), str(error))]


def explained(error: Exception) -> str:
    """For the page. An error in wcsim itself leaves its trace in the terminal."""
    if isinstance(error, WcsimError | OSError):
        return joined(causes_of(error), "\n")
    log.error("The workbench met an error in wcsim.", exc_info=error)
    return Message("workbench.notice.failed", error=repr(error))


class Lane:
    """Does one piece of work at a time. New work cancels the old, and only the latest waits."""

    def __init__(self, name: str) -> None:
        self._name, self._lock = f"wcsim-{name}", threading.Lock()
        self._cancel = threading.Event()
        self._waiting: Work | None = None
        self._thread: threading.Thread | None = None

    def submit(self, work: Work) -> None:
        with self._lock:
            self._cancel.set()
            self._waiting = work
            if self._thread is None:
                self._thread = threading.Thread(target=self._run, name=self._name, daemon=True)
                self._thread.start()

    def cancel(self) -> None:
        with self._lock:
            self._cancel.set()
            self._waiting = None

    def join(self, seconds: float) -> None:
        if thread := self._thread:
            thread.join(seconds)

    def _run(self) -> None:
        while True:
            with self._lock:
                work, self._waiting = self._waiting, None
                if work is None:
                    self._thread = None
                    return
                self._cancel = cancel = threading.Event()
            try:
                work(cancel)
            except Cancelled:
                continue
            except Exception as error:
                log.error("error: %s", explained(error))
