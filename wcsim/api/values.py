"""The arguments that go by key: `set`, `vary` and `bound`, as Python values or as typed text."""

import reprlib
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from decimal import Decimal
from enum import Enum
from numbers import Integral, Real
from typing import Any, TypeVar

from wcsim.option_names import option_name
from wcsim.scenario.overrides.override import Override
from wcsim.scenario.text.catalog import plain
from wcsim.scenario.text.cells import Cell
from wcsim.scenario.text.names import quoted
from wcsim.scenario.text.problems import Problems
from wcsim.studies.keys import Axis, Bound

T = TypeVar("T")

Texts = str | Sequence[str]
Keyed = Texts | Mapping[str, object]


def wrong_type(needed: str, value: object) -> ValueError:
    kind = "text" if isinstance(value, str) else type(value).__name__
    given = "None" if value is None else f"the {kind} {reprlib.repr(value)}"
    return ValueError(f"needs {needed}, not {given}")


def texts_of(texts: Texts | None) -> list[str]:
    return [] if texts is None else [texts] if isinstance(texts, str) else list(texts)


def overrides_of(settings: Keyed | None) -> list[Override | str]:
    return _each("set", settings, _override, lambda key, value: Override(key, _cell(value)))


def axes_of(vary: Keyed) -> list[Axis]:
    return _each("vary", vary, Axis.parse, _axis)


def bounds_of(name: str, bounds: Keyed) -> list[Bound]:
    """A key with None has no bounds."""
    return _each(name, bounds, Bound.parse, _bound)


def _each(
    name: str, given: Any, from_text: Callable[[str], T], from_value: Callable[[str, object], T]
) -> list[T]:
    problems, found = Problems(), []
    # A pandas Series is no Mapping, but will do as one.
    is_keyed = hasattr(given, "items")
    for key, value in given.items() if is_keyed else ((text, None) for text in texts_of(given)):
        with problems.at(f"{option_name(name)} {quoted(key)}"):
            found.append(from_value(key, value) if is_keyed else from_text(key))
    problems.raise_errors()
    return found


def _override(text: str) -> Override | str:
    """A text that is no KEY=VALUE stays, to be reported along with the scenario's own errors."""
    try:
        return Override.parse(text)
    except ValueError:
        return text


def _axis(key: str, values: object) -> Axis:
    if isinstance(values, str):
        return Axis.parse(f"{key}={values}")
    if isinstance(values, Set):
        values = sorted(values, key=lambda each: each if isinstance(each, Real) else float("inf"))
    listed = tuple(map(_cell, values)) if _is_list(values) else (_cell(values),)  # type: ignore[call-overload]
    if not listed:
        raise ValueError("has no values to try")
    return Axis(key, listed)


def _bound(key: str, ends: object) -> Bound:
    if isinstance(ends, str):
        return Bound.parse(f"{key}={ends}")
    pair = _cell(ends)
    if ends is not None and not (isinstance(pair, tuple) and len(pair) == 2):
        raise wrong_type("a pair of the lowest and the highest, such as (1000, 2000)", ends)
    return Bound(key, pair)  # type: ignore[arg-type]


def _cell(value: Any) -> Cell:
    """In Python's own types. A notebook's 300.0 is a whole number, and a list of one its entry."""
    if _is_list(value):
        entries = tuple(map(_single, value))
        return entries[0] if len(entries) == 1 else entries
    return _single(value)


def _single(value: Any) -> Cell:
    if isinstance(value, Enum):
        return str(plain(value))
    if getattr(value, "ndim", None) == 0:
        value = value.item()
    if value is None or isinstance(value, bool | str):
        return value
    if isinstance(value, Integral):
        return int(value)
    if isinstance(value, Real | Decimal):
        return int(float(value)) if float(value).is_integer() else float(value)
    raise wrong_type("a number, a text, True, False, None or a list of these", value)


def _is_list(value: object) -> bool:
    if isinstance(value, str | bytes | Set | Mapping) or getattr(value, "ndim", None) == 0:
        return False
    return isinstance(value, Iterable)
