"""Reads xlsx workbooks by their saved values. openpyxl is imported only when there is one."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import Any

from wcsim.errors import InputError
from wcsim.scenario.files.formats.csv_file import read_csv
from wcsim.scenario.files.formats.sheet import MAX_COLUMNS, MAX_ROWS, Layout, Sheet, column_letters
from wcsim.scenario.files.formats.text import read_bytes
from wcsim.scenario.text.cells import Cell, text_of
from wcsim.scenario.text.names import Lexicon, without_controls
from wcsim.scenario.text.problems import Problems

MAX_WORKBOOK_BYTES = 20_000_000
MAX_UNPACKED_BYTES = 50_000_000
MAX_SHEETS = 100
_MAX_CELLS = 2_000_000
_LAST_ROW = 1_048_576
_SUFFIXES = (".xlsx", ".xlsm", ".xltx", ".xls", ".xlsb", ".ods", ".numbers")
_MERGED = re.compile(rb'mergeCell ref="([A-Z]{1,3})([0-9]{1,7}):[A-Z]{1,3}([0-9]{1,7})"')
_SAVE_AS = "save it as an Excel workbook (.xlsx) without a password, or as CSV"


def is_workbook(path: Path) -> bool:
    return path.suffix.lower() in _SUFFIXES or (path.is_file() and zipfile.is_zipfile(path))


def read_table_file(path: Path, layout: Layout, problems: Problems) -> Sheet:
    """One table, from a CSV file or a workbook."""
    if is_workbook(path):
        return read_sheets(path, [layout], problems)[layout.name]
    return read_csv(path, layout)


def read_sheets(path: Path, layouts: Sequence[Layout], problems: Problems) -> dict[str, Sheet]:
    """The sheet of each table that the workbook has: by its name, or else by its header."""
    sheets = [sheet for sheet in _read_workbook(path) if sheet.rows]
    found: dict[str, Sheet] = {}
    for by_name in (True, False):
        for layout in (each for each in layouts if each.name not in found):
            titles = Lexicon({layout.name: True}, {layout.name: layout.synonyms or layout.name})
            fitting = [s for s in sheets if (titles.get(s.name) if by_name else layout.fits(s))]
            if len(fitting) > 1:
                names = " and ".join(f"'{sheet.name}'" for sheet in fitting)
                cause = f"the sheets {names} could each be the {layout.name} table"
                raise InputError.at(str(path), f"{cause}; call only the right one '{layout.name}'")
            if fitting:
                found[layout.name] = fitting[0]
                sheets.remove(fitting[0])
    main = layouts[0]
    if main.name not in found and sheets:
        # A table with a faulty header deserves that error, not to be passed over.
        best = max(sheets, key=lambda sheet: len(main.header_row(sheet)[1]))
        if not found or len(main.header_row(best)[1]) > 2:
            found[main.name] = best
            sheets.remove(best)
    if not found:
        raise InputError.at(str(path), "is empty")
    for sheet in sheets:
        problems.warn(sheet.place, "this sheet is ignored")
    return found


def _read_workbook(path: Path) -> list[Sheet]:
    from openpyxl import load_workbook

    data = read_bytes(path, MAX_WORKBOOK_BYTES)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, warnings.catch_warnings():
            if sum(entry.file_size for entry in archive.infolist()) > MAX_UNPACKED_BYTES:
                cause = f"unpacks to more than the limit of {MAX_UNPACKED_BYTES // 10**6} MB"
                raise InputError.at(str(path), cause)
            warnings.simplefilter("ignore")  # about styles and extensions, which we do not read
            values, formulas = (
                load_workbook(io.BytesIO(data), read_only=True, data_only=saved, keep_links=False)
                for saved in (True, False)
            )
            if len(values.worksheets) > MAX_SHEETS:
                raise InputError.at(str(path), f"has more than the limit of {MAX_SHEETS} sheets")
            return [
                _read_sheet(path, saved, typed, archive)
                for saved, typed in zip(values.worksheets, formulas.worksheets, strict=True)
            ]
    except InputError:
        raise
    except Exception as error:  # damage surfaces as nearly any exception inside openpyxl
        raise InputError.at(str(path), f"is not a readable workbook; {_SAVE_AS}") from error


def _read_sheet(path: Path, saved: Any, typed: Any, archive: zipfile.ZipFile) -> Sheet:
    name = without_controls(saved.title)
    place = f"{path}, sheet {name}"
    rows: dict[int, list[Cell]] = {}
    seen = 0
    for sheet in (saved, typed):
        sheet.reset_dimensions()  # some programs state the size wrongly
    pairs = islice(zip(saved.iter_rows(), typed.iter_rows(), strict=True), _LAST_ROW)
    for number, (values, formulas) in enumerate(pairs, 1):
        seen += len(values)
        cells = list(map(_cell, values, formulas))
        while cells and not text_of(cells[-1]):
            cells.pop()
        if cells:
            rows[number] = cells
        if len(rows) > MAX_ROWS or len(cells) > MAX_COLUMNS or seen > _MAX_CELLS:
            cause = f"is larger than the limit of {MAX_ROWS:,} rows and {MAX_COLUMNS} columns"
            raise InputError.at(place, cause)
    _fill_merged(rows, archive.read(saved._worksheet_path))
    return Sheet(place, rows, name)


def _cell(saved: Any, typed: Any) -> Cell:
    value = saved.value
    if value is None:
        # A formula that gave empty text is marked as text. Any other was never calculated.
        is_unsaved = typed.data_type == "f" and saved.data_type not in ("s", "str")
        return "=" + str(typed.value).lstrip("=") if is_unsaved else ""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | float):
        if "%" in re.sub(r'"[^"]*"|\\.', "", saved.number_format or ""):
            return f"{value * 100:.10f}%"
        # Formulas leave dust: 110% of 100 is 110.00000000000001.
        is_whole = abs(value - round(value)) <= 1e-12 * abs(value)
        return str(round(value)) if is_whole else float(value)
    return value.isoformat() if isinstance(value, datetime.date) else str(value)


def _fill_merged(rows: dict[int, list[Cell]], xml: bytes) -> None:
    """A cell merged downwards, like a region beside its cities, counts in each of its rows."""
    indices = {column_letters(index).encode(): index for index in range(MAX_COLUMNS)}
    for letters, top, bottom in _MERGED.findall(xml)[:MAX_ROWS]:
        index, first = indices.get(letters, MAX_COLUMNS), rows.get(int(top), [])
        if index < len(first):
            for number in range(int(top) + 1, min(int(bottom), int(top) + MAX_ROWS) + 1):
                if cells := rows.get(number):
                    cells.extend([""] * (index + 1 - len(cells)))
                    cells[index] = first[index]
