"""Reads a user's files again whenever they are saved."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

from wcsim.errors import InputError, Problem
from wcsim.inputs import guarding_inputs, noted_inputs
from wcsim.workbench.calls import call

T = TypeVar("T")
Stamps = dict[Path, tuple[int, int] | None]
# On Windows, another program may hold a file for some seconds after it has saved it.
_RETRIES = 20


@dataclass(frozen=True)
class Content(Generic[T]):
    """`value` is from the last time that the files had no errors."""

    value: T | None = None
    errors: tuple[Problem, ...] = ()
    doubts: tuple[Problem, ...] = ()


def _stamps(paths: Iterable[Path]) -> Stamps:
    def stamp(path: Path) -> tuple[int, int] | None:
        try:
            status = path.stat()
        except OSError:
            return None
        return status.st_mtime_ns, status.st_size

    return {path: stamp(path) for path in paths}


class Followed(Generic[T]):
    """It follows every file that `read` opens, and those `expected`, which may come later."""

    def __init__(self, read: Callable[[], T], expected: Iterable[Path] = ()) -> None:
        self.content = Content[T]()
        self._read, self._retries = read, 0
        self._read_at = self._seen = _stamps(path.absolute() for path in expected)
        self._load()

    def has_changed(self) -> bool:
        """Reads the files once two looks in a row find them alike, since Excel saves in steps."""
        earlier, self._seen = self._seen, _stamps(self._read_at)
        if self._seen != earlier:
            self._retries = _RETRIES
            return False
        is_held = any(each.cause.startswith("cannot be read") for each in self.content.errors)
        if self._seen == self._read_at and not (is_held and self._retries > 0):
            return False
        before, self._retries = self.content, self._retries - 1
        self._load()
        return self.content != before

    def _load(self) -> None:
        doubts, opened = list[Problem](), set[Path]()

        def read() -> T:
            with guarding_inputs():
                try:
                    return self._read()
                finally:
                    opened.update(noted_inputs())

        try:
            value = call(read, doubts.append)
            self.content = Content(value, (), tuple(dict.fromkeys(doubts)))
        except InputError as error:
            self.content = Content(self.content.value, error.problems)
        # The stamps from before the reading, so that a save during it is not missed.
        self._read_at = self._seen = _stamps(opened) | self._seen
