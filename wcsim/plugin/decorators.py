"""How a bot's author marks a function. `bots.plugins.loading` reads the marks."""

from collections.abc import Callable
from functools import update_wrapper
from types import FunctionType
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])


def compiled(function: F) -> F:
    """Run this bot as machine code. It plays the same games, at about a built-in bot's speed."""
    return _marked(function, wcsim_compiled=True)


def based_on(profile: str) -> Callable[[F], F]:
    """Leave the questions that this bot does not answer to a style or profile, not `balanced`."""
    if not isinstance(profile, str):
        raise TypeError('based_on needs a name, as in @based_on("warlord")')
    return lambda function: _marked(function, wcsim_profile=profile)


def _marked(function: F, **marks: object) -> F:
    """A copy, so that `fast = compiled(slow)` leaves `slow` as it is."""
    if not isinstance(function, FunctionType):
        raise TypeError("only a function made with def can be a bot")
    parts = function.__globals__, None, function.__defaults__, function.__closure__
    copy = FunctionType(function.__code__, *parts)
    copy.__kwdefaults__ = function.__kwdefaults__
    vars(update_wrapper(copy, function)).update(marks)
    return cast(F, copy)
