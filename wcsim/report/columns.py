"""What a table's columns mean: their labels, their kinds and their intervals."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

import pandas as pd

from wcsim.report.language import Language
from wcsim.scenario.model.targets import SHARES


class ColumnKind(StrEnum):
    NUMBER = "number"
    """Numbers are written in the reader's format; any text among them stays text."""
    SHARE = "share"
    """From 0 to 1, shown in percent."""
    TEXT = "text"
    """Shown as it is, such as a seed."""


@dataclass(frozen=True)
class Column:
    """Column `name` of a frame, shown with `name_low` and `name_high` if the frame has them.

    Without `digits`, the interval's width or else the values decide. `term` explains the label.
    """

    name: str
    label: str
    kind: ColumnKind = ColumnKind.NUMBER
    digits: int | None = None
    term: str = ""

    @property
    def ends(self) -> tuple[str, str]:
        return f"{self.name}_low", f"{self.name}_high"

    def has_interval(self, frame: pd.DataFrame) -> bool:
        return all(end in frame.columns for end in self.ends)

    def is_share(self, row: dict[str, Any]) -> bool:
        """A table of metrics mixes units, so there the row decides."""
        if self.kind is ColumnKind.NUMBER and isinstance(row[self.name], float | None):
            return row.get("metric") in SHARES
        return self.kind is ColumnKind.SHARE


def columns_of(frame: pd.DataFrame) -> tuple[Column, ...]:
    """Every column but the ends of intervals, as `wcsim.result.titled` described them."""
    shares = frame.attrs.get("shares", ())
    columns = []
    for name in map(str, frame.columns):
        kind = (
            ColumnKind.SHARE
            if name in shares
            else ColumnKind.TEXT
            if name == "seed"
            else ColumnKind.NUMBER
        )
        columns.append(Column(name, name.replace("_", " "), kind))
    ends = {end for column in columns if column.has_interval(frame) for end in column.ends}
    return tuple(column for column in columns if column.name not in ends)


@dataclass(frozen=True)
class Field:
    """A column of an export: `column` itself, or an end of its interval."""

    name: str
    label: str
    column: Column


def exported_fields(
    frame: pd.DataFrame, columns: Sequence[Column], language: Language
) -> list[Field]:
    fields = []
    for column in columns:
        fields.append(Field(column.name, column.label, column))
        if column.has_interval(frame):
            for name, key in zip(column.ends, ("table.low", "table.high"), strict=True):
                fields.append(Field(name, language.text(key, label=column.label), column))
    return fields
