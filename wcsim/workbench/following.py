"""Reads a user's files again whenever they are saved."""

import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

from wcsim.errors import InputError, Problem
from wcsim.inputs import guarding_inputs, noted_inputs
from wcsim.message import Message
from wcsim.workbench.calls import call

T = TypeVar("T")
Stamp = tuple[int, int, int] | None
# Excel or a sync client may hold a file for any time, and lets go of it without a sign.
RETRY_SECONDS = 1.5


@dataclass(frozen=True)
class Content(Generic[T]):
    """`value` is from the last time that the files had no errors."""

    value: T | None = None
    errors: tuple[Problem, ...] = ()
    doubts: tuple[Problem, ...] = ()
    lacks_files: bool = False  # the rest is sound, but would be another scenario


def stamp_of(path: Path) -> Stamp:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


def _stamps(paths: Iterable[Path]) -> dict[Path, Stamp]:
    return {path: stamp_of(path) for path in paths}


class Followed(Generic[T]):
    """It follows every file that `read` opens, and those `expected`, which may come later.

    A file that it has `needed` once must be there again, or a default would take its place.
    """

    def __init__(
        self, read: Callable[[], T], expected: Iterable[Path] = (), needed: Iterable[Path] = ()
    ) -> None:
        self.content, self.needed = Content[T](), frozenset(needed)
        self._read, self._retry_at = read, 0.0
        self._read_at = self._seen = _stamps(path.absolute() for path in (*expected, *self.needed))
        self.content = self._load()

    def do_without(self) -> None:
        """The files that are missing now were removed on purpose."""
        self.needed, self._retry_at = frozenset(filter(Path.exists, self.needed)), 0.0

    def has_changed(self) -> bool:
        """Reads the files once two looks in a row find them alike, since Excel saves in steps."""
        earlier, self._seen = self._seen, _stamps(self._read_at)
        is_due = self.content.errors and time.monotonic() >= self._retry_at
        if self._seen != earlier or (self._seen == self._read_at and not is_due):
            return False
        before, self.content = self.content, self._load()
        return self.content != before

    def _load(self) -> Content[T]:
        content, opened = self._once()
        if not content.errors and not self.needed <= opened:
            content, opened = self._once()  # one may have been away for just that moment
        # The stamps from before the reading, so that a save during it is not missed.
        self._read_at = self._seen = _stamps(opened) | self._seen
        self._retry_at = time.monotonic() + RETRY_SECONDS
        if content.errors:
            return content
        if missing := sorted(each for each in self.needed - opened if not self._seen.get(each)):
            errors = (Problem(str(each), Message("workbench.file.missing")) for each in missing)
            return Content(self.content.value or content.value, tuple(errors), lacks_files=True)
        self.needed = frozenset(opened)
        return content

    def _once(self) -> tuple[Content[T], set[Path]]:
        doubts, opened = list[Problem](), set[Path]()

        def read() -> T:
            with guarding_inputs():
                try:
                    return self._read()
                finally:
                    opened.update(noted_inputs())

        try:
            value = call(read, doubts.append)
        except InputError as error:
            return Content(self.content.value, error.problems), opened
        return Content(value, (), tuple(dict.fromkeys(doubts))), opened
