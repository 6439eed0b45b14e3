"""Text for people, by name: the code gives a key and its values, and a catalogue the words."""

import math
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from enum import StrEnum
from functools import cache, reduce
from importlib.resources import files
from string import Formatter
from typing import Any, Self

MISSING = "–"


class Judgement(StrEnum):
    """The values of a column of verdicts. Each has its word under `[word.verdict]`.

    Tables hold the plain `.value`. Programs read it, so it stays whatever a catalogue says.
    """


class Message(str):
    """A catalogue's entry. It is its English text, and can still be put into another language."""

    key: str
    values: Mapping[str, object]

    def __new__(cls, key: str, /, **values: object) -> Self:
        message = super().__new__(cls, fill(catalogue("en"), key, values))
        message.key, message.values = key, values
        return message

    def __deepcopy__(self, memo: object) -> Self:
        # pandas copies a table's title with every step.
        return self

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        # A pickled result must open with any later catalogue.
        return str, (str(self),)


class Alarm(Message):
    """A note that comes before the tables, since it changes what all of them mean."""


class Caution(Message):
    """A note that repeats a warning about the input, which the front end has shown already."""


class InLanguages(dict[str, str]):
    """A value for a message that has been worded in each language, by its code."""


def counted(key: str, count: int, /, **values: object) -> Message:
    """The entry `key.one` or `key.other`, with `{count}` filled in."""
    return Message(f"{key}.{'one' if count == 1 else 'other'}", count=count, **values)


def linked(key: str, parts: Iterable[Message]) -> Message:
    """Joined by an entry that has `{first}` and `{last}`."""
    return reduce(lambda first, last: Message(key, first=first, last=last), parts)


def joined(parts: Iterable[str], between: str = " ") -> str:
    """Like `str.join`, but messages stay messages. Empty parts are left out."""

    def pair(first: str, last: str) -> str:
        return Message("list.pair", first=first, between=between, last=last) if first else last

    return reduce(pair, filter(None, parts), "")


@cache
def catalogue(code: str) -> Mapping[str, str]:
    """The entries of one language, by `section.key`."""
    return dict(entries(code))


def entries(code: str) -> Iterator[tuple[str, str]]:
    """From a file for each topic. A section may go on in several of them."""
    folder = files("wcsim").joinpath("report", "wording", code)
    for source in sorted(folder.iterdir(), key=lambda each: each.name):
        if source.name.endswith(".toml"):
            yield from _flattened(tomllib.loads(source.read_text(encoding="utf-8")))


def _flattened(section: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, entry in section.items():
        if isinstance(entry, dict):
            yield from _flattened(entry, f"{prefix}{key}.")
        else:
            yield prefix + key, entry


def fill(wording: Mapping[str, str], key: str, values: Mapping[str, object]) -> str:
    """The entry with its placeholders filled in. The top of common.toml has their forms."""
    return "".join(
        literal + (_shown(wording, values[name], form or "") if name else "")
        for literal, name, form, _ in Formatter().parse(wording[key])
    )


def _shown(wording: Mapping[str, str], value: object, form: str) -> str:
    if isinstance(value, Message):
        return fill(wording, value.key, value.values)
    if isinstance(value, InLanguages):
        return value[wording["language.code"]]
    if isinstance(value, list | tuple):
        items = [_shown(wording, item, form) for item in value]
        return ("; " if any(", " in item for item in items) else ", ").join(items)
    if not form:
        return str(value)
    if isinstance(value, str):
        return wording.get(f"{form}.{value}", str(value))
    if isinstance(value, float) and math.isnan(value):
        return MISSING
    marks = {".": "decimal", ",": "thousands", "%": "percent"}
    return "".join(wording[f"number.{marks[x]}"] if x in marks else x for x in format(value, form))
