"""From a notebook's values to the text that the command line's options take."""

from collections.abc import Iterable, Mapping, Sequence
from numbers import Integral, Real
from typing import TYPE_CHECKING

from wcsim.errors import InputError
from wcsim.option_names import option_name
from wcsim.scenario.text.bands import end_text
from wcsim.scenario.text.catalog import as_text
from wcsim.scenario.text.names import fold

if TYPE_CHECKING:
    from typing_extensions import TypeIs

Texts = str | Sequence[str]
Keyed = Texts | Mapping[str, object]


def whole(value: object, name: str) -> int | None:
    """A notebook's 1e5 or NumPy integer is as good as an int."""
    if value is None:
        return None
    if isinstance(value, Integral) or (isinstance(value, float) and value.is_integer()):
        return int(value)
    raise InputError.at(option_name(name), f"needs a whole number, not {value!r}")


def texts_of(texts: Texts | None) -> list[str]:
    return [] if texts is None else [texts] if isinstance(texts, str) else list(texts)


def overrides_of(settings: Keyed | None) -> list[str]:
    """A pair is a target's range. Any other list is a row of amounts, such as a city's fees."""
    if not _is_keyed(settings):
        return texts_of(settings)
    return [
        f"{key}={_range(value) if fold(key).startswith('target') else _joined(value, '; ')}"
        for key, value in settings.items()
    ]


def sweeps_of(vary: Keyed) -> list[str]:
    if not _is_keyed(vary):
        return texts_of(vary)
    return [f"{key}={_joined(values, ',')}" for key, values in vary.items()]


def bounds_of(bounds: Keyed) -> list[str]:
    """A key with None has no bounds."""
    if not _is_keyed(bounds):
        return texts_of(bounds)
    return [key if ends is None else f"{key}={_range(ends)}" for key, ends in bounds.items()]


def _is_keyed(given: object) -> "TypeIs[Mapping[str, object]]":
    """A pandas Series is no Mapping, but will do as one."""
    return hasattr(given, "items")


def _text(value: object) -> str:
    """A computed price of 265.625 must not be read as the German for 265,625."""
    if isinstance(value, Real) and not isinstance(value, Integral):
        return end_text(float(value))
    return as_text(value)


def _joined(values: object, separator: str) -> str:
    if isinstance(values, Iterable) and not isinstance(values, str):
        return separator.join(map(_text, values))
    return _text(values)


def _range(ends: object) -> str:
    """None is an open end."""
    if isinstance(ends, tuple | list) and len(ends) == 2:
        return "..".join("" if end is None else _text(end) for end in ends)
    return _text(ends)
