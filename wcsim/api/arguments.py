"""The type that each argument of a public function takes. An argument has one name everywhere."""

import inspect
import os
from collections.abc import Callable, Iterable, Mapping
from functools import partial, wraps
from numbers import Integral, Real
from pathlib import Path
from typing import Any, ParamSpec, TypeVar, cast

from wcsim.api.loaded import Scenario
from wcsim.api.options import PlayOptions, noting_warnings, with_warnings
from wcsim.api.values import wrong_type
from wcsim.inputs import guarding_inputs, with_kept
from wcsim.option_names import option_name
from wcsim.paths import user_path, with_home
from wcsim.result import Result
from wcsim.scenario.text.problems import Problems

P = ParamSpec("P")
R = TypeVar("R")

# Returns the value in the form that the function works with, or raises ValueError.
Check = Callable[[Any], object]


def _is_number(value: object) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)


def _whole(value: Any) -> int:
    """A notebook's 1e5 or NumPy integer is as good as an int."""
    if _is_number(value) and (isinstance(value, Integral) or float(value).is_integer()):
        return int(value)
    raise wrong_type("a whole number", value)


def _number(value: Any) -> float:
    if _is_number(value):
        return float(value)
    raise wrong_type("a number", value)


def _flag(value: Any) -> bool:
    """Also NumPy's, and None, 0 and 1, which nobody can mean otherwise."""
    plain = value.item() if getattr(value, "ndim", None) == 0 else value
    if plain is None or (isinstance(plain, int) and plain in (0, 1)):
        return bool(plain)
    raise wrong_type("True or False", value)


def _text(value: object) -> str:
    if isinstance(value, str):
        return value
    raise wrong_type("a text", value)


def _path(value: object, needed: str = "a path") -> str | Path:
    """Text stays text, because only that can be a shipped name."""
    name = os.fspath(value) if isinstance(value, os.PathLike) else value
    if not isinstance(name, str) or "\0" in name:
        raise wrong_type(needed, value)
    return with_home(name) if isinstance(value, str) else Path(with_home(name))


def _file(value: object) -> Path:
    return user_path(_path(value))


def _scenario(value: object) -> object:
    if isinstance(value, Scenario):
        return value
    return _path(value, "a name, a path or a scenario from wcsim.load")


def _one_or_more(check: Check, value: Any) -> object:
    is_list = isinstance(value, Iterable) and getattr(value, "ndim", 1) == 1
    if is_list and not isinstance(value, str | bytes | Mapping):
        return [check(each) for each in value]
    return check(value)


def _keyed(value: Any) -> object:
    """The values are checked with their keys, in `values`."""
    if hasattr(value, "items"):
        for key, _ in value.items():
            if not isinstance(key, str):
                raise wrong_type("texts as its keys", key)
        return value
    try:
        return _one_or_more(_text, value)
    except ValueError:
        raise wrong_type("a dictionary, or a list of KEY=VALUE texts", value) from None


def _bot(value: object) -> object:
    """Where the names are looked up, a function is told how to become a bot."""
    return value if callable(value) else _path(value, "the name or the file of a bot")


def _bots(value: object) -> object:
    """A dictionary or a set would lose its counts or its order."""
    if isinstance(value, Mapping | set | frozenset):
        example = "['balanced'] * 3 + ['warlord']"
        raise wrong_type(f"one name, or a list with a name per player, such as {example}", value)
    return _one_or_more(_bot, value)


def _whole_or_text(value: object) -> object:
    return value if isinstance(value, str) else _whole(value)


def _number_or_text(value: object) -> object:
    return value if isinstance(value, str) else _number(value)


def _progress(value: Any) -> object:
    needed = "a function of two arguments, the games done and the games expected"
    if not callable(value):
        raise wrong_type(needed, value)
    try:
        signature = inspect.signature(value)
    except (TypeError, ValueError):
        return value  # some built-in functions do not tell
    try:
        signature.bind(0, 0)
    except TypeError:
        raise ValueError(f"needs {needed}, but this one takes {signature}") from None
    return value


def _event(value: object) -> object:
    if isinstance(value, type) or not callable(getattr(value, "is_set", None)):
        raise wrong_type("a threading.Event", value)
    return value


_NAMES: dict[Check, str] = {
    _whole: "games game players seed jobs max_cards max_rules corpz_value circles twist"
    " move_limit port",
    _number: "precision",
    _flag: "force resume robust quick thorough xlsx csv_de head_must_move checks board learn"
    " play_on browser",
    _text: "lang pick topic cluster",
    _file: "out html report games_csv folder file run playtests",
    _scenario: "scenario a b baseline",
    _keyed: "set vary bound",
    _bots: "bots",
    _progress: "progress",
    _event: "cancel",
    partial(_one_or_more, _scenario): "scenarios",
    partial(_one_or_more, _text): "metrics lock",
    partial(_one_or_more, _whole_or_text): "general defender_general depth",
    partial(_one_or_more, _number_or_text): "runner_value",
}
_CHECKS = {name: check for check, names in _NAMES.items() for name in names.split()}


def checked(function: Callable[P, R]) -> Callable[P, R]:
    """Raises InputError for all arguments of a wrong type, before the function does anything.

    Nothing that the call writes replaces a file that it has read. Its warnings end up in its notes.
    """
    signature = inspect.signature(function)
    own = {x.name: x.default for x in signature.parameters.values() if x.kind != x.VAR_KEYWORD}
    defaults = own | dict.fromkeys(
        PlayOptions.__annotations__ if "options" in signature.parameters else ()
    )
    # Looked up now, so that an argument without a check fails at import.
    checks = {name: _CHECKS[name] for name in defaults}

    @wraps(function)
    def call(*arguments: P.args, **keywords: P.kwargs) -> R:
        given = signature.bind(*arguments, **keywords).arguments
        given |= given.pop("options", {})
        if unknown := given.keys() - checks.keys():
            name = function.__name__
            raise TypeError(f"{name}() got an unexpected keyword argument '{min(unknown)}'")
        problems = Problems()
        for name, value in given.items():
            if value is not None or defaults[name] not in (None, ()):
                with problems.at(option_name(name)):
                    given[name] = checks[name](value)
        problems.raise_errors()
        with guarding_inputs(), noting_warnings():
            result = with_warnings(function(**given))  # type: ignore[call-arg]
            return cast(R, with_kept(result)) if isinstance(result, Result) else result

    return call
