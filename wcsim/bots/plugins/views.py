"""The records as a plain Python bot sees them: read-only, printable, with checked indices."""

import ctypes
import operator
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from wcsim.bots.plugins.documented import (
    ENUMS,
    LENGTHS,
    MEMORY,
    OPTIONS,
    READ_ONLY,
    answers_text,
    no_such_field,
    readable_fields,
    shown_fields,
)
from wcsim.engine.state.choices import NONE, Topic
from wcsim.engine.state.game import Stream


def legal_answers(question: Any) -> Sequence[int]:
    """Of the engine's own record."""
    if question.is_range:
        return range(question.low, question.low + question.count)
    return list(question.options[: question.count])


class Row:
    """The part of an array that is in use. Index -1 is NONE or NOBODY, never the last item."""

    def __init__(self, holder: Any, name: str, array: Any) -> None:
        self._holder, self._name, self._items = holder, name, array
        self._key = (type(holder).__name__, name)
        self._length = LENGTHS.get(self._key)
        if isinstance(array[0], ctypes.Array):
            self._items = [Row(holder, f"{name}[{n}]", each) for n, each in enumerate(array)]
        elif isinstance(array[0], ctypes.Structure):
            self._items = [view_of(each) for each in array]

    def __len__(self) -> int:
        if self._length is None:
            return len(self._items)
        return int(getattr(self._holder, self._length[0]) + self._length[1])

    def _in_use(self) -> Any:
        return legal_answers(self._holder) if self._key == OPTIONS else self._items[: len(self)]

    def _checked(self, index: Any) -> int:
        if not hasattr(index, "__index__"):
            raise TypeError(f"an index must be a whole number, not {index!r}")
        number, length = operator.index(index), len(self)
        if not 0 <= number < length:
            valid = f"its indices are 0 to {length - 1}" if length else "it is empty"
            hint = " (-1 stands for NONE, NOBODY or ARMY: test for it first)" * (number == NONE)
            raise IndexError(f"{self._name}[{number}] does not exist: {valid}{hint}")
        return number

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return list(self._in_use()[index])
        return (self._in_use() if self._key == OPTIONS else self._items)[self._checked(index)]

    def __setitem__(self, index: Any, value: float) -> None:
        if self._key != MEMORY:
            raise TypeError(READ_ONLY)
        self._items[self._checked(index)] = value

    def __iter__(self) -> Iterator[Any]:
        yield from self._in_use()

    def __contains__(self, value: object) -> bool:
        return value in self._in_use()

    def __eq__(self, other: object) -> bool:
        raise TypeError(f"{self._name} is a list of values; compare one, as in {self._name}[0]")

    def __repr__(self) -> str:
        if self._key == OPTIONS:
            return f"[{answers_text(Topic(self._holder.topic), self._in_use())}]"
        return repr(list(self))


class Record:
    """Numbers are properties of the subclass. Records and arrays are wrapped on first use."""

    _raw: Any

    def __init__(self, raw: Any) -> None:
        vars(self)["_raw"] = raw

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        if name not in readable_fields(type(self._raw)):
            raise AttributeError(no_such_field(type(self._raw), name))
        value = getattr(self._raw, name)
        part = Row(self._raw, name, value) if isinstance(value, ctypes.Array) else view_of(value)
        vars(self)[name] = part
        return part

    def __setattr__(self, name: str, value: object) -> None:
        raise TypeError(READ_ONLY)

    def __eq__(self, other: object) -> bool:
        """`table.board[3] == NONE` would be false for ever, and nobody would notice."""
        raise TypeError(f"a {type(self).__name__} cannot be compared; compare one of its fields")

    def __repr__(self) -> str:
        parts = []
        for name in shown_fields(type(self._raw)):
            value = getattr(self, name)
            # A table prints as one line, without its board and players.
            is_large = isinstance(value, Row) and any(isinstance(x, Record) for x in value)
            if not is_large and not isinstance(value, Record | ctypes.Structure):
                is_enum = (type(self).__name__, name) in ENUMS
                parts.append(f"{name}={value.name if is_enum else value}")
        return f"{type(self).__name__}({', '.join(parts)})"


def view_of(raw: Any) -> Any:
    """A random stream stays as it is, since drawing changes it."""
    return raw if isinstance(raw, Stream) else _view_class(raw.__class__)(raw)


@cache
def _view_class(structure: Any) -> Any:
    numbers = {
        name: _number(structure.__name__, name)
        for name, ctype in structure._fields_
        if name in readable_fields(structure)
        and not issubclass(ctype, ctypes.Structure | ctypes.Array)
    }
    return type(structure.__name__, (Record,), numbers)


def _number(record: str, name: str) -> property:
    read = operator.attrgetter(f"_raw.{name}")
    if (record, name) not in ENUMS:
        return property(read)
    members = {int(each): each for each in ENUMS[record, name]}
    return property(lambda view: members[read(view)])
