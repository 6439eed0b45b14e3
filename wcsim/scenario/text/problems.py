"""Collects everything that is wrong with an input, so that one message can list it all."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from wcsim.errors import InputError, Problem
from wcsim.message import Message
from wcsim.scenario.text.names import without_controls
from wcsim.scenario.text.repeats import without_repeats

Warn = Callable[[Problem], None]

_BOUNDS = ("less_than_equal", "less_than", "greater_than_equal", "greater_than")
_LENGTHS = ("string_too_long", "string_too_short", "too_long", "too_short")


def python_warning(problem: Problem) -> None:
    warnings.warn(str(problem), stacklevel=2)


def causes(error: ValueError) -> list[str]:
    """The error in plain words, without pydantic's jargon."""
    if not isinstance(error, ValidationError):
        (cause, *_) = error.args or ("",)
        return [cause if isinstance(cause, Message) else str(error)]
    details = error.errors()
    # A list with a bad entry is also reported as too short, which only confuses.
    details = [each for each in details if each["type"] != "too_short"] or details
    return [cause for each in details for cause in _worded(each)]


def _worded(detail: ErrorDetails) -> list[str]:
    kind, values = detail["type"], {"input": detail["input"], **detail.get("ctx", {})}
    if kind == "value_error":
        return causes(values["error"])
    if kind in _BOUNDS:
        return [Message(f"cause.{kind}", **values)]
    return [Message(f"cause.length.{kind}", **values) if kind in _LENGTHS else detail["msg"]]


def _problem(place: str, cause: str) -> Problem:
    """A cause without control characters stays the message that it may be."""
    safe = without_controls(cause)
    return Problem(without_controls(place), cause if safe == cause else safe)


class Problems:
    """Errors and doubts are kept until `raise_errors`; warnings are passed on at once."""

    def __init__(self, warn: Warn = python_warning) -> None:
        self.errors: list[Problem] = []
        self._doubts: list[Problem] = []
        self._refused: set[str] = set()
        self._warn = warn

    def error(self, place: str, cause: str) -> None:
        if place not in self._refused:
            self.errors.append(_problem(place, cause))

    def refuse(self, place: str, cause: str) -> None:
        """An error from which any later one at the same place would only follow."""
        self.error(place, cause)
        self._refused.add(place)

    def warn(self, place: str, cause: str) -> None:
        self._warn(_problem(place, cause))

    def doubt(self, place: str, cause: str) -> None:
        """A warning that an error at the same place makes needless, and that may come often."""
        self._doubts.append(_problem(place, cause))

    def doubts_at(self, place: str) -> bool:
        return any(doubt.place == place for doubt in self._doubts)

    @contextmanager
    def at(self, place: str) -> Iterator[None]:
        """Note an error in the block as a problem at this place, and go on after the block."""
        try:
            yield
        except InputError as error:
            for problem in error.problems:
                self.error(problem.place, problem.cause)
        except ValueError as error:
            for cause in causes(error):
                self.error(place, cause)
        except OSError as error:
            self.error(
                str(error.filename or place), Message("cause.file.unreadable", why=error.strerror)
            )

    def raise_errors(self) -> None:
        failed = {error.place for error in self.errors}
        doubts, self._doubts = self._doubts, []
        for doubt in without_repeats(each for each in doubts if each.place not in failed):
            self._warn(doubt)
        if self.errors:
            raise InputError(*without_repeats(self.errors))
