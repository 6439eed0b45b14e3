"""The model's settings as a list, and how a typed value becomes one of them."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest
from typing import Annotated, Any, get_origin

from pydantic import TypeAdapter
from pydantic.fields import FieldInfo

from wcsim.message import Message
from wcsim.scenario.model.board import BoardField
from wcsim.scenario.model.scenario import Piles, Scenario
from wcsim.scenario.model.settings import (
    COUNTS_OF_PLAYERS,
    IN_BILLIONS,
    KINDS_OF_BOT,
    Model,
    Money,
    Pieces,
)
from wcsim.scenario.model.words import Source, Word
from wcsim.scenario.text import cells, times
from wcsim.scenario.text.bot_kinds import read_kinds
from wcsim.scenario.text.cells import Cell
from wcsim.scenario.text.changes import is_change, read_change
from wcsim.scenario.text.names import quoted
from wcsim.scenario.text.player_counts import counts_text, read_counts


@dataclass(frozen=True)
class ValueType:
    """Reads typed values into one field of the model, within that field's bounds."""

    info: FieldInfo
    unit: str = ""  # "percent", "minutes", "seconds" or "rounds", which may then be typed too

    @cached_property
    def _adapter(self) -> TypeAdapter[Any]:
        parts = (self.info.annotation, *self.info.metadata, None)
        return TypeAdapter(Annotated[parts])  # type: ignore[arg-type]

    @property
    def is_money(self) -> bool:
        return IN_BILLIONS in self.info.metadata or self.is_list

    @property
    def is_list(self) -> bool:
        """Of amounts."""
        return get_origin(self.info.annotation) is tuple and not (
            self.is_player_counts or self._is_kinds
        )

    @property
    def is_player_counts(self) -> bool:
        return COUNTS_OF_PLAYERS in self.info.metadata

    @property
    def _is_kinds(self) -> bool:
        return KINDS_OF_BOT in self.info.metadata

    @property
    def choices(self) -> list[str]:
        """The words that it accepts; none for a number."""
        kind = self.info.annotation
        if isinstance(kind, type) and issubclass(kind, Word):
            return [each.word for each in kind]
        return ["true", "false"] if kind is bool else []

    @property
    def bounds(self) -> tuple[int, int] | None:
        """The least and the most, for a whole number."""
        if self.info.annotation is not int:
            return None
        rules = self.info.metadata
        low = max(max(getattr(rule, "ge", 0), getattr(rule, "gt", -1) + 1) for rule in rules)
        high = min(
            min(getattr(rule, "le", 2**31), getattr(rule, "lt", 2**31) - 1) for rule in rules
        )
        return low, high

    def validate(self, value: object) -> Any:
        return self._adapter.validate_python(value)

    def read(self, cell: Cell, present: Any = None, step: int = 1) -> Any:
        """Given the `present` value, the cell may be a change of it, rounded to the step."""
        return self.validate(self._parse(cell, present, step))

    def _parse(self, cell: Cell, present: Any, step: int) -> object:
        kind = self.info.annotation
        if self.is_player_counts:
            return read_counts(cell)
        if self._is_kinds:
            return read_kinds(cell)
        if kind is str:
            if isinstance(cell, bool | tuple):
                raise ValueError(Message("cause.value.no_text", text=quoted(cell)))
            return cells.text_of(cell)
        if kind is bool:
            return cells.read_yes_no(cell)
        if isinstance(kind, type) and issubclass(kind, Word):
            return cells.read_word(cell, kind)
        if not self.is_list:
            return self._number(cell, present, step)
        text = cells.text_of(cell)
        is_one = len(_FIGURES.findall(text)) <= 1 and ";" not in text
        if present is not None and is_one and (is_change(cell) or _FACTOR.fullmatch(text)):
            return tuple(self._number(cell, each, step) for each in present)
        entries = cells.split_list(cell)
        pairs = zip_longest(entries, (present or ())[: len(entries)])
        return tuple(self._number(each, old, step) for each, old in pairs)

    def _number(self, cell: Cell, present: int | None, step: int) -> int:
        if present is not None:
            if change := read_change(cell, self.read_amount, counts_percent=self.counts_percent):
                return change.of(present, step)
            if _FACTOR.fullmatch(str(cell)):
                percent = f"{float(cells.read_decimal(cell)):.0%}"
                why = Message("cause.factor", percent=percent)
                raise cells.refused(cell, Message("cause.fraction") if self._is_time else why)
        return self.read_amount(cell)

    @property
    def counts_percent(self) -> bool:
        return self.unit == "percent"

    @property
    def _is_time(self) -> bool:
        return self.unit in ("minutes", "seconds")

    def read_amount(self, cell: Cell) -> int:
        """A whole number, with or without its unit."""
        text = cells.text_of(cell)
        if self.counts_percent and isinstance(cell, str):
            return cells.read_whole(cells.without_percent(text))
        if self.unit == "rounds" and isinstance(cell, str):
            return cells.read_whole(cells.without_rounds(text))
        if self.unit == "minutes" and times.has_unit(text):
            return round(times.read_duration(text))
        if self.unit == "seconds" and re.search("[0-9] ?[:a-zA-Z]", text):
            return round(times.read_seconds(text))
        return cells.read_whole(cell, money=self.is_money)


_FACTOR = re.compile(r"[0-9][.,][0-9]?[1-9]0?")
_FIGURES = re.compile(r"[0-9]+(?:[.,][0-9]+| [0-9]{3})?")
_UNITS = {"percent": "percent", "minutes": "minutes", "seconds": "seconds"}
_UNITS |= dict.fromkeys(("round", "rounds", "from", "every"), "rounds")


def _unit_of(name: str) -> str:
    """A setting's name says what it counts."""
    return next((_UNITS[word] for word in name.split("_") if word in _UNITS), "")


@dataclass(frozen=True)
class Setting:
    section: str
    name: str
    type: ValueType

    @property
    def key(self) -> str:
        return f"{self.section}.{self.name}"

    @property
    def default(self) -> Any:
        return self.type.info.default

    @property
    def help(self) -> str:
        return self.type.info.description or ""

    def value_in(self, scenario: Scenario) -> Any:
        return getattr(getattr(scenario, self.section), self.name)

    def shown(self, value: Any) -> Any:
        """As files and tables show it."""
        if self.type.is_player_counts:
            return counts_text(value)
        return (
            as_text(value) if isinstance(value, tuple) and not self.type.is_list else plain(value)
        )

    @property
    def source(self) -> Source:
        """Of its standard value."""
        marks = self.type.info.json_schema_extra
        return Source.parse(marks["source"]) if isinstance(marks, dict) else Source.DESIGNER

    def source_in(self, scenario: Scenario) -> Source:
        """A value that differs from the standard is the designer's."""
        return self.source if self.value_in(scenario) == self.default else Source.DESIGNER

    def read(self, cell: Cell, present: Any, step: int = 1) -> Any:
        text = cells.text_of(cell)
        if self.name.endswith("_cap") and self.default == 0 and text and cells.is_blank(text):
            return 0
        return self.type.read(cell, present, step)


def plain(value: Any) -> Any:
    """A value of the model as files and tables show it."""
    return value.word if isinstance(value, Word) else value


def as_text(value: Any) -> str:
    """A value as an override takes it."""
    if isinstance(value, tuple):
        return "; ".join(map(as_text, value))
    if isinstance(value, bool):
        return str(value).lower()
    return "none" if value is None else str(plain(value))


SECTIONS: dict[str, type[Model]] = {
    name: type(info.default)
    for name, info in Scenario.model_fields.items()
    if isinstance(info.default, Model) and not isinstance(info.default, Piles)
}
SETTINGS = {
    f"{section}.{name}": Setting(section, name, ValueType(info, _unit_of(name)))
    for section, model in SECTIONS.items()
    for name, info in model.model_fields.items()
}
FIELD_TYPES = {name: ValueType(info) for name, info in BoardField.model_fields.items()}
MONEY = ValueType(FieldInfo.from_annotation(Money))
PIECES = ValueType(FieldInfo.from_annotation(Pieces))
