"""The errors and warnings that users see."""

from dataclasses import dataclass
from typing import TypeVar

from wcsim.result import Result

E = TypeVar("E", bound=BaseException)


@dataclass(frozen=True)
class Problem:
    """A fault in the user's input: where it is, and what is wrong there."""

    place: str
    cause: str

    def __str__(self) -> str:
        return f"{self.place}: {self.cause}"


class WcsimError(Exception):
    """The work failed although the input was acceptable. Exit status 1."""


class InputError(WcsimError):
    """Bad input, with every problem that was found. Exit status 2."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))

    @classmethod
    def at(cls, place: str, cause: str) -> "InputError":
        return cls(Problem(place, cause))


class Cancelled(WcsimError):
    """The event `cancel` was set. `simulate`, `batch` and `design` leave a `result`."""

    result: Result | None = None


def with_result(error: E, result: Result) -> E:
    """Keeps what was done before the error, so that it can still be shown."""
    vars(error)["result"] = result
    return error


def result_so_far(error: BaseException) -> Result | None:
    return vars(error).get("result")
