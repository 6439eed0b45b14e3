"""A table as the text that people read. Terminal, Markdown, HTML and PDF all start here."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import median
from typing import Any

import pandas as pd

from wcsim.message import MISSING
from wcsim.report.columns import Column, ColumnKind, columns_of
from wcsim.report.language import MOST_DIGITS, Language, digits_for_width, outwards
from wcsim.report.values import as_text, is_number, records

Row = dict[str, Any]
MOST_KEYS = 3


@dataclass(frozen=True)
class Cell:
    text: str
    interval: str = ""
    number: float | None = None

    def __str__(self) -> str:
        return f"{self.text} ({self.interval})" if self.interval else self.text


@dataclass(frozen=True)
class GridColumn:
    """A `key` column tells the rows apart, so it is repeated when a wide table is split."""

    label: str
    cells: tuple[Cell, ...]
    key: bool = False
    term: str = ""

    @property
    def numeric(self) -> bool:
        return any(cell.number is not None for cell in self.cells)


@dataclass(frozen=True)
class Grid:
    """In a matrix, `spread` labels the values and what the columns stand for."""

    columns: tuple[GridColumn, ...]
    spread: tuple[str, str] | None = None

    @property
    def rows(self) -> list[tuple[Cell, ...]]:
        return list(zip(*(column.cells for column in self.columns), strict=True))


def build_grid(
    frame: pd.DataFrame, language: Language, columns: Sequence[Column] | None = None
) -> Grid:
    rows = records(frame)
    shown = {
        column.name: GridColumn(column.label, _cells(column, rows, language), term=column.term)
        for column in (columns_of(frame) if columns is None else columns)
    }
    if "pivot" in frame.attrs and (matrix := _matrix(shown, *frame.attrs["pivot"])):
        return matrix
    keys = _key_names(shown)
    return Grid(tuple(replace(column, key=name in keys) for name, column in shown.items()))


def column_digits(column: Column, rows: Sequence[Row]) -> list[int]:
    """The decimals of each row: one choice for a column, unless its rows are different things."""
    if column.digits is not None:
        return [column.digits] * len(rows)
    if rows and ("metric" in rows[0] or {"setting", "value_low"} <= rows[0].keys()):
        return [_digits(column, [row]) for row in rows]
    return [_digits(column, rows)] * len(rows)


def _digits(column: Column, rows: Sequence[Row]) -> int:
    rows = [row for row in rows if is_number(row[column.name]) and math.isfinite(row[column.name])]
    if not rows:
        return 0
    share = column.is_share(rows[0])
    intervals = [ends for row in rows if (ends := _interval(column, row))]
    if widths := [high - low for low, high in intervals if 0 < high - low < math.inf]:
        values = [value for row in rows for value in (row[column.name], *_interval(column, row))]
        if share or any(math.isfinite(value) and value % 1 for value in values):
            # One wide interval must not turn its neighbour's 0.3 into 0.
            small = not share and any(0.05 < abs(row[column.name]) < 1 for row in rows)
            digits = digits_for_width(median(widths) * (100 if share else 1))
            return max(digits, int(small and len(rows) > 1))
    if share:
        return 1
    sizes = [abs(row[column.name]) for row in rows if row[column.name]]
    if not sizes:
        return 0
    # Three significant digits for a typical value, but no zeros that every row would end in.
    enough = min(max(2 - math.floor(math.log10(median(sizes))), 0), MOST_DIGITS)
    exact = (n for n in range(enough) if all(math.isclose(round(x, n), x) for x in sizes))
    return next(exact, enough)


def _interval(column: Column, row: Row) -> tuple[float, ...]:
    ends = tuple(row.get(end, math.nan) for end in column.ends)
    return ends if all(is_number(end) and not math.isnan(end) for end in ends) else ()


def _cells(column: Column, rows: Sequence[Row], language: Language) -> tuple[Cell, ...]:
    decimals = column_digits(column, rows)
    return tuple(_cell(column, row, n, language) for row, n in zip(rows, decimals, strict=True))


def _cell(column: Column, row: Row, digits: int, language: Language) -> Cell:
    value = row[column.name]
    bounds = [row.get(end) for end in column.ends]
    if value is None:
        # Such as a length beyond the round cap.
        if is_number(low := bounds[0]) and bounds[1] is None:
            shown = language.percent(low, 0) if column.is_share(row) else language.number(low)
            return Cell(language.text("number.over", low=shown), number=low)
        if is_number(high := bounds[1]) and bounds[0] is None:
            shown = language.percent(high, 0) if column.is_share(row) else language.number(high)
            return Cell(language.text("number.at_most", high=shown), number=high)
        return Cell(MISSING)
    if isinstance(value, bool):
        return Cell(language.text("cell.yes" if value else "cell.no"))
    if column.kind is ColumnKind.TEXT or not is_number(value):
        return Cell(as_text(value))
    share = column.is_share(row)
    text = language.percent(value, digits) if share else language.number(value, digits)
    if ends := _interval(column, row):
        low, high = (end * (100 if share else 1) for end in ends)
        if share and low < 0:
            # A difference may well round to 0, unlike a chance.
            text = language.number(value * 100, digits) + language.text("number.percent")
        return Cell(text, language.span(*outwards(low, high, digits), digits), value)
    for key, bound in zip(("number.at_least", "number.at_most"), bounds, strict=True):
        if bound is not None and is_number(bound):
            end = language.number(bound * (100 if share else 1), digits)
            return Cell(text, language.text(key, low=end, high=end), value)
    # Open at both ends. Shown bare, the least certain estimate would look like an exact one.
    unbounded = all(end in row for end in column.ends)
    return Cell(text, language.text("number.unbounded") if unbounded else "", value)


def _key_names(columns: dict[str, GridColumn]) -> set[str]:
    """The leading columns that tell the rows apart, and the name if there is one."""
    keys: list[str] = []
    for name, column in list(columns.items())[:MOST_KEYS]:
        if keys and any(cell.interval for cell in column.cells):
            break
        keys.append(name)
        if len(set(zip(*(columns[key].cells for key in keys), strict=True))) == len(column.cells):
            break
    return {*keys, "name"}


def _matrix(
    columns: dict[str, GridColumn], down: str | Sequence[str], across: str, value: str
) -> Grid | None:
    """None if two rows would share a cell, since one of them would be lost."""
    keys = [columns[name] for name in ([down] if isinstance(down, str) else down)]
    row_keys = list(zip(*(key.cells for key in keys), strict=True))
    places = zip(row_keys, columns[across].cells, strict=True)
    cells = dict(zip(places, columns[value].cells, strict=True))
    if len(cells) < len(row_keys):
        return None
    rows = list(dict.fromkeys(row_keys))
    heads = list(dict.fromkeys(columns[across].cells))
    if all(head.number is not None for head in heads):
        heads.sort(key=lambda head: head.number or 0)
    left = [
        replace(key, cells=tuple(row[index] for row in rows), key=True)
        for index, key in enumerate(keys)
    ]
    right = [
        GridColumn(head.text, tuple(cells.get((row, head), Cell(MISSING)) for row in rows))
        for head in heads
    ]
    return Grid((*left, *right), (columns[value].label, columns[across].label))


def split_columns(grid: Grid, widths: Sequence[float], room: float) -> list[list[int]]:
    """The column numbers of each part of a table that is cut to fit, keys in every part."""
    keys = [index for index, column in enumerate(grid.columns) if column.key]
    parts = [list(keys)]
    for index, width in enumerate(widths):
        if index in keys:
            continue
        if parts[-1] != keys and sum(widths[taken] for taken in parts[-1]) + width > room:
            parts.append(list(keys))
        parts[-1].append(index)
    return [sorted(part) for part in parts]


def share_out(room: float, least: Sequence[float], *wishes: Sequence[float]) -> list[float]:
    """Column widths. Spare room grants each list of wishes in turn, the modest ones first.

    Equal wishes share what is left, so that a row of like columns stays even.
    """
    widths = list(least)
    for wished in wishes:
        for wish in sorted(set(wished)):
            alike = [index for index, each in enumerate(wished) if each == wish > widths[index]]
            for served, index in enumerate(sorted(alike, key=lambda index: -widths[index])):
                part = (room - sum(widths)) / (len(alike) - served)
                widths[index] += max(min(wish - widths[index], part), 0)
    return widths
