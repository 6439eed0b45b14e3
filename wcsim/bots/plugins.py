"""Loading a bot that is a Python function."""

import inspect
import sys
import traceback
from collections.abc import Callable
from functools import lru_cache
from importlib import import_module
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any, TypeVar

from wcsim.bots.spec import Plugin
from wcsim.errors import InputError
from wcsim.scenario.files.text import read_text
from wcsim.scenario.names import advice

F = TypeVar("F", bound=Callable[..., Any])


def compiled(function: F) -> F:
    """Run this bot as machine code. It plays the same games, at about a built-in bot's speed."""
    vars(function)["wcsim_compiled"] = True
    return function


def based_on(profile: str) -> Callable[[F], F]:
    """Leave the questions that this bot does not answer to a style or profile, not `balanced`."""

    def mark(function: F) -> F:
        vars(function)["wcsim_profile"] = profile
        return function

    return mark


def describe_plugin(origin: str, name: str, *, installed: bool) -> tuple[Plugin, str, str]:
    """The plug-in, the profile that it is based on, and the first line of its docstring."""
    source = None if installed else read_text(Path(origin))[0]
    function = load_function(origin, name, source)
    marks = vars(function)
    plugin = Plugin(origin=origin, function=name, source=source, compiled="wcsim_compiled" in marks)
    summary = (inspect.getdoc(function) or "").partition("\n")[0]
    return plugin, marks.get("wcsim_profile", "balanced"), summary


@lru_cache(maxsize=32)
def load_function(origin: str, name: str, source: str | None) -> FunctionType:
    try:
        module = import_module(origin) if source is None else _run_file(origin, source)
    except (Exception, SystemExit) as error:
        raise InputError.at(place_of(error, origin), describe_error(error)) from error
    function = getattr(module, name, None)
    if not isinstance(function, FunctionType):
        own = [
            key
            for key, value in vars(module).items()
            if isinstance(value, FunctionType) and value.__module__ == module.__name__
        ]
        hint = advice(name, own) if own else "it defines none"
        raise InputError.at(origin, f"has no function '{name}'; {hint}")
    try:
        inspect.signature(function).bind("table", "me")
    except TypeError:
        raise InputError.at(f"{origin}:{name}", "a bot takes two arguments: (table, me)") from None
    return function


def _run_file(origin: str, source: str) -> ModuleType:
    module = ModuleType(f"wcsim_plugin_{Path(origin).stem}")
    module.__file__ = origin
    sys.modules[module.__name__] = module
    exec(compile(source, origin, "exec"), vars(module))
    return module


def describe_error(error: BaseException) -> str:
    detail = error.msg if isinstance(error, SyntaxError) else str(error)
    return f"{type(error).__name__}: {detail}" if detail else type(error).__name__


def place_of(error: BaseException, origin: str) -> str:
    """The last line of the plug-in's own file that the error passed through."""
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if frame.filename == origin]
    if isinstance(error, SyntaxError):
        lines.append(error.lineno)
    return f"{origin}, line {lines[-1]}" if lines else origin
