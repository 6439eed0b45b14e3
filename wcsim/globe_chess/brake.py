"""Stops this computer's threads, and waits until they have left the machine code."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress


class Brake:
    """A program that exits while a thread still runs compiled code crashes, so `pull` waits."""

    def __init__(self) -> None:
        self.pulled = False
        # With one job this thread plays too, and must never wait for itself.
        self._owner = threading.current_thread()
        self._playing = 0
        self._changed = threading.Condition()

    @contextmanager
    def playing(self) -> Iterator[None]:
        """Inside, a thread must look at `pulled` before each call of compiled code."""
        if threading.current_thread() is self._owner:
            yield
            return
        with self._changed:
            self._playing += 1
        try:
            yield
        finally:
            with self._changed:
                self._playing -= 1
                self._changed.notify_all()

    def pull(self) -> None:
        self.pulled = True
        while self._playing:
            # The wait is short, and a second Ctrl-C must not end it.
            with suppress(KeyboardInterrupt), self._changed:
                self._changed.wait_for(lambda: self._playing == 0)
