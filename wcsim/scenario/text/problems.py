"""Collects everything that is wrong with an input, so that one message can list it all."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from pydantic import ValidationError

from wcsim.errors import InputError, Problem
from wcsim.scenario.text.names import without_controls
from wcsim.scenario.text.repeats import without_repeats

Warn = Callable[[Problem], None]

_BOUNDS = {
    "less_than_equal": "{input} is above the limit of {le:,}",
    "less_than": "{input} is not below the limit of {lt:,}",
    "greater_than_equal": "{input} is below the minimum of {ge:,}",
    "greater_than": "{input} must be above {gt:,}",
    "string_too_long": "is longer than the limit of {max_length} characters",
    "string_too_short": "is empty",
    "too_long": "has {actual_length} entries; the limit is {max_length}",
    "too_short": "has {actual_length} entries; the minimum is {min_length}",
    "value_error": "{error}",
}


def python_warning(problem: Problem) -> None:
    warnings.warn(str(problem), stacklevel=2)


def causes(error: ValueError) -> list[str]:
    """The error in plain words, without pydantic's jargon."""
    if not isinstance(error, ValidationError):
        return [str(error)]
    details = error.errors()
    # A list with a bad entry is also reported as too short, which only confuses.
    details = [each for each in details if each["type"] != "too_short"] or details
    return [
        _BOUNDS[each["type"]].format(input=each["input"], **each.get("ctx", {}))
        if each["type"] in _BOUNDS
        else each["msg"]
        for each in details
    ]


class Problems:
    """Errors and doubts are kept until `raise_errors`; warnings are passed on at once."""

    def __init__(self, warn: Warn = python_warning) -> None:
        self.errors: list[Problem] = []
        self._doubts: list[Problem] = []
        self._warn = warn

    def error(self, place: str, cause: str) -> None:
        self.errors.append(Problem(without_controls(place), without_controls(cause)))

    def warn(self, place: str, cause: str) -> None:
        self._warn(Problem(without_controls(place), without_controls(cause)))

    def doubt(self, place: str, cause: str) -> None:
        """A warning that an error at the same place makes needless, and that may come often."""
        self._doubts.append(Problem(without_controls(place), without_controls(cause)))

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
            self.error(str(error.filename or place), f"cannot be read: {error.strerror}")

    def raise_errors(self) -> None:
        failed = {error.place for error in self.errors}
        doubts, self._doubts = self._doubts, []
        for doubt in without_repeats(each for each in doubts if each.place not in failed):
            self._warn(doubt)
        if self.errors:
            raise InputError(*without_repeats(self.errors))
