"""What a bot prints goes to stderr, since stdout carries the results."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from io import StringIO
from typing import Any

_lock = threading.Lock()
_targets: dict[int, Any] = {}  # by thread


class _Switch:
    """Stands in for stdout. Threads that run no bot still reach the real one."""

    def __init__(self, stdout: Any) -> None:
        self.stdout = stdout

    def __getattr__(self, name: str) -> Any:
        return getattr(_targets.get(threading.get_ident(), self.stdout), name)


@contextmanager
def prints_diverted(*, drop: bool = False) -> Iterator[None]:
    """For this thread. Inside another such block, it changes nothing."""
    thread = threading.get_ident()
    if thread in _targets:
        yield
        return
    with _lock:
        _targets[thread] = StringIO() if drop else sys.stderr
        if not isinstance(sys.stdout, _Switch):
            sys.stdout = _Switch(sys.stdout)
    try:
        yield
    finally:
        with _lock:
            del _targets[thread]
            if not _targets and isinstance(sys.stdout, _Switch):
                sys.stdout = sys.stdout.stdout
