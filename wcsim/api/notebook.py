"""Progress in a notebook, where a study would otherwise be silent for minutes."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from wcsim.message import Message
from wcsim.runner.progress import Progress


@contextmanager
def notebook_progress() -> Iterator[Progress]:
    """One line that rewrites itself, and goes when done. A script prints nothing."""
    in_notebook, shown = "ipykernel" in sys.modules, ""

    def rewrite(line: str) -> None:
        nonlocal shown
        if in_notebook and line != shown:
            print(line.ljust(len(shown)), end="\r", flush=True)
            shown = line

    def advance(done: int, total: int, stage: str) -> None:
        rewrite(f"{Message('terminal.playing')}: {done / max(total, 1):.0%} {stage}")

    try:
        yield advance
    finally:
        rewrite("")
