"""Lets another thread end a call, by setting an event."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from wcsim.errors import Cancelled

# The longest that a wait goes on without a look at the event.
LOOK_SECONDS = 0.05


def check_cancel(cancel: threading.Event | None) -> None:
    if cancel is not None and cancel.is_set():
        raise Cancelled("the call was cancelled") from None


@contextmanager
def on_cancel(cancel: threading.Event | None, wake: Callable[[], None]) -> Iterator[None]:
    """For a block that waits, and cannot look at the event: another thread then calls `wake`."""
    if cancel is None:
        yield
        return
    left = threading.Event()

    def watch() -> None:
        while not left.wait(LOOK_SECONDS):
            if cancel.is_set():
                return wake()
        return None

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    try:
        yield
    finally:
        left.set()
        watcher.join()
