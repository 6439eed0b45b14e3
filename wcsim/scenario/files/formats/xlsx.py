"""The sheets of an xlsx file, by their saved values. openpyxl is imported only if needed."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

from wcsim.errors import InputError, Problem
from wcsim.message import Message
from wcsim.scenario.files.formats.grid import (
    FORMULA_TEXT,
    MAX_COLUMNS,
    MAX_ROWS,
    Mark,
    Sheet,
    column_letters,
)
from wcsim.scenario.files.formats.xlsx_package import Package, open_package
from wcsim.scenario.text.cells import Cell, text_of
from wcsim.scenario.text.names import without_controls

MAX_SHEETS = 100
_MAX_CELLS = 2_000_000
_LAST_ROW = 1_048_576
_MERGED = re.compile(rb'mergeCell ref="([A-Z]{1,3})([0-9]{1,7}):[A-Z]{1,3}([0-9]{1,7})"')
# openpyxl drops the formats of a text that stands in the sheet itself, not in the shared list.
_STRUCK_INLINE = re.compile(
    rb'<c r="([A-Z]{1,3})([0-9]{1,7})"[^<>]*><is>(?:(?!</is>).){0,5000}?'
    rb'<strike(?: val="(?:1|true)")? ?/>'
)
_INDICES = {column_letters(index).encode(): index for index in range(MAX_COLUMNS)}
_UNSEEN = rb'\s(?:hidden="(?:1|true)"|(?:ht|width)="0(?:\.0*)?")'
# How Excel writes a line break or a tab in a text.
_ESCAPED_GAP = re.compile("_x(000[9A-D])_", re.IGNORECASE)
_SAVE_AS = Message("cause.sheet.save_as")
# How openpyxl's warnings start that are about parts of a workbook which wcsim does not read.
_NOT_READ = (
    "Workbook contains no|.* extension is not supported|Failed to load a conditional|Print area"
    "|Cannot parse header|Defined names|Unknown type for|.* contains invalid dependency"
    "|File contains an invalid specification|Cell .* is marked as a date"
)
_FILTER = re.compile(
    rb'autoFilter [^<>]*?ref="[A-Z]+([0-9]{1,7}):[A-Z]+([0-9]{1,7})"[^<>]*(?<!/)>\s*'
    rb"<(?:\w+:)?filterColumn.*?<(?:\w+:)?(?:filters|customFilters|top10|dynamicFilter|colorFilter)",
    re.DOTALL,
)
# So few formulas may all be 0 by right.
_FEW_FORMULAS = 2

# The saved result of each formula, by row and column index.
Results = dict[tuple[int, int], Cell]


def read_workbook(path: Path) -> list[Sheet]:
    from openpyxl import load_workbook

    # A filter that stays, since taking it back would undo what another thread did meanwhile.
    warnings.filterwarnings("ignore", _NOT_READ, UserWarning, r"openpyxl\.")
    try:
        package = open_package(path)
        with zipfile.ZipFile(io.BytesIO(package.data)) as archive:
            values, formulas = (
                load_workbook(
                    io.BytesIO(package.data),
                    read_only=True,
                    data_only=saved,
                    keep_links=False,
                    rich_text=not saved,
                )
                for saved in (True, False)
            )
            if not values.worksheets:
                raise ValueError(Message("cause.is_empty"))
            if len(values.worksheets) > MAX_SHEETS:
                raise InputError.at(str(path), Message("cause.sheet.many_sheets", most=MAX_SHEETS))
            sheets = [
                _read_sheet(path, saved, typed, archive, package)
                for saved, typed in zip(values.worksheets, formulas.worksheets, strict=True)
            ]
    except InputError:
        raise
    except Exception as error:  # damage surfaces as nearly any exception inside openpyxl
        raise InputError.at(
            str(path), Message("cause.sheet.no_workbook", advice=_SAVE_AS)
        ) from error
    every = [result for _, results in sheets for result in results.values()]
    all_zero = len(every) > _FEW_FORMULAS and set(every) == {"0"}
    for sheet, results in sheets:
        if package.asks_to_calculate or all_zero:
            sheet.marks.update(dict.fromkeys(_in_columns_of_zeros(results), Mark.PLACEHOLDER))
        if package.is_stale:
            sheet.marks.update(dict.fromkeys(results, Mark.PLACEHOLDER))
    return [sheet for sheet, _ in sheets]


def _in_columns_of_zeros(results: Results) -> list[tuple[int, int]]:
    """Programs that write formulas without calculating them save a 0 for each."""
    calculated = {index for (_, index), result in results.items() if result != "0"}
    return [spot for spot in results if spot[1] not in calculated]


def _read_sheet(
    path: Path, saved: Any, typed: Any, archive: zipfile.ZipFile, package: Package
) -> tuple[Sheet, Results]:
    name = without_controls(saved.title)
    sheet = Sheet(f"{path}, sheet {name}", {}, name)
    results: Results = {}
    seen = 0
    for each in (saved, typed):
        each.reset_dimensions()  # some programs state the size wrongly
    pairs = islice(zip(saved.iter_rows(), typed.iter_rows(), strict=True), _LAST_ROW)
    for number, (values, formulas) in enumerate(pairs, 1):
        seen += len(values)
        cells = list(map(_cell, values, formulas))
        while cells and not text_of(cells[-1]):
            cells.pop()
        if cells:
            sheet.rows[number] = cells[:MAX_COLUMNS]
        if len(sheet.rows) > MAX_ROWS or len(cells) > MAX_COLUMNS or seen > _MAX_CELLS:
            return replace(sheet, is_cut_off=True), {}
        for index, cell in enumerate(cells):
            if cell != "" and (mark := _mark(values[index], formulas[index])):
                sheet.marks[number, index] = mark
            if formulas[index].data_type == "f" and values[index].value is not None:
                results[number, index] = cell
    xml = archive.read(saved._worksheet_path)
    _fill_merged(sheet.rows, xml)
    for letters, number in _STRUCK_INLINE.findall(xml) if b"<strike" in xml else ():
        sheet.marks[int(number), _INDICES.get(letters, MAX_COLUMNS)] = Mark.STRUCK_OUT
    hidden = Problem(sheet.place, Message("cause.sheet.hidden_sheet"))
    filtered = _filtered_rows(xml, archive, saved._worksheet_path)
    return replace(
        sheet,
        hidden_rows=frozenset(
            n for (n,) in _unseen(xml, b"row", b"r") if not any(n in rows for rows in filtered)
        ),
        hidden_columns=frozenset(
            index
            for first, last in _unseen(xml, b"col", b"min", b"max")
            for index in range(first - 1, min(last, MAX_COLUMNS))
        ),
        faults=() if saved.sheet_state == "visible" else (hidden,),
        is_cut_off=saved._worksheet_path in package.cut_off,
    ), results


def _cell(saved: Any, typed: Any) -> Cell:
    value = saved.value
    if value is None:
        formula = getattr(typed.value, "text", typed.value)  # an array formula is an object
        return "=" + str(formula).lstrip("=") if _is_uncalculated(saved, typed) else ""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | float):
        if "%" in re.sub(r'"[^"]*"|\\.', "", saved.number_format or ""):
            return f"{value * 100:.10f}%"
        # Formulas leave dust: 110% of 100 is 110.00000000000001.
        is_whole = abs(value - round(value)) <= 1e-12 * abs(value)
        return str(round(value)) if is_whole else float(value)
    if isinstance(value, datetime.date):
        return value.isoformat()
    return _ESCAPED_GAP.sub(lambda code: chr(int(code[1], 16)), str(value))


def _is_uncalculated(saved: Any, typed: Any) -> bool:
    """A formula that gave empty text is marked as text."""
    return saved.value is None and typed.data_type == "f" and saved.data_type not in ("s", "str")


def _mark(saved: Any, typed: Any) -> Mark | None:
    if _is_uncalculated(saved, typed):
        return Mark.FORMULA
    try:
        font, is_quoted = typed.font, typed.style_array.quotePrefix
    except IndexError:  # some programs leave the styles out
        font, is_quoted = None, False
    # In a cell that is formatted as text, a formula stays as it was typed.
    if isinstance(saved.value, str) and FORMULA_TEXT.match(saved.value) and not is_quoted:
        return Mark.FORMULA
    runs = typed.value if isinstance(typed.value, list) else ()
    fonts = [font, *(getattr(run, "font", None) for run in runs)]
    return Mark.STRUCK_OUT if any(each and each.strike for each in fonts) else None


def _unseen(xml: bytes, tag: bytes, *attributes: bytes) -> Iterator[list[int]]:
    """These numbers of each row or column that is hidden, or has no height or width."""
    for element in re.findall(rb"<(?:\w+:)?%b(?=\s)(?=[^<>]*?%b)[^<>]*" % (tag, _UNSEEN), xml):
        found = [re.search(rb'\s%b="([0-9]{1,7})"' % each, element) for each in attributes]
        if all(found):
            yield [int(each[1]) for each in found if each]


def _filtered_rows(xml: bytes, archive: zipfile.ZipFile, part: str) -> list[range]:
    """Those under a filter that is switched on: the sheet's own, or that of a table in it."""
    parts, links = set(archive.namelist()), "/_rels/".join(part.rsplit("/", 1)) + ".rels"
    names = re.findall(rb'tables/[^/"]+\.xml', archive.read(links)) if links in parts else []
    tables = [archive.read(x) for x in parts & {f"xl/{name.decode()}" for name in names}]
    found = (_FILTER.search(each) for each in (xml, *tables))
    return [range(int(each[1]) + 1, int(each[2]) + 1) for each in found if each]


def _fill_merged(rows: dict[int, list[Cell]], xml: bytes) -> None:
    """A cell merged downwards, like a region beside its cities, counts in each of its rows."""
    for letters, top, bottom in _MERGED.findall(xml)[:MAX_ROWS]:
        index, first = _INDICES.get(letters, MAX_COLUMNS), rows.get(int(top), [])
        if index < len(first):
            for number in range(int(top) + 1, min(int(bottom), int(top) + MAX_ROWS) + 1):
                if cells := rows.get(number):
                    cells.extend([""] * (index + 1 - len(cells)))
                    cells[index] = first[index]
