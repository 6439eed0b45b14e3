"""Tables as an Excel workbook, with numbers as numbers and text as text."""

import io
import math
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from openpyxl import Workbook
from openpyxl.cell.cell import Cell
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.worksheet import Worksheet

from wcsim.files import check_file, replace_file
from wcsim.report.columns import ColumnKind, Field, exported_fields
from wcsim.report.document import Document, TableBlock
from wcsim.report.grid import column_digits
from wcsim.report.language import Language, load_language
from wcsim.report.values import as_text, is_number, plain, records
from wcsim.result import Result
from wcsim.version import __version__

LONGEST_SHEET_NAME = 31
# Excel keeps 15 digits, so a longer seed would be changed.
LARGEST_EXACT = 10**15
_HEAD_FONT = Font(name="Calibri", size=11, bold=True, color="FFFFFF")
_HEAD_FILL = PatternFill("solid", fgColor="0B4A75")
_MARKED_FONT = Font(name="Calibri", size=11, bold=True)
_MARKED_FILL = PatternFill("solid", fgColor="FFF0B3")
_WRAPPED = Alignment(horizontal="left", vertical="top", wrap_text=True)


def write_workbook(result: Result, path: str | Path, *, force: bool = False) -> None:
    """Save any result, under its own column names. An existing file needs `force`."""
    path, language = Path(path), load_language()
    check_file(path, force)
    tables = [
        TableBlock(
            name, frame.attrs.get("title", name), frame, caption=frame.attrs.get("caption", "")
        )
        for name, frame in result.tables.items()
    ]
    title = language.text("workbook.title")
    document = Document(title, "", language, tables, meta=result.meta, notes=result.notes)
    replace_file(path, render_workbook(document))


def render_workbook(document: Document) -> bytes:
    """An about sheet, then a sheet for each table."""
    book = Workbook()
    book.properties.creator = f"wcsim {__version__}"
    about = book.worksheets[0]
    about.title = document.language.text("workbook.about")
    for table in document.tables:
        sheet = book.create_sheet(_sheet_name(table.name, book.sheetnames))
        _fill_table(sheet, table, document.language)
    _fill_about(about, document, book.sheetnames[1:])
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def _sheet_name(name: str, taken: Sequence[str]) -> str:
    stem = re.sub(r"[\[\]:*?/\\'\s]", "_", as_text(name)) or "_"
    # Excel keeps the name History for itself.
    used = {other.casefold() for other in (*taken, "history")}
    endings = ("", *(f"_{number}" for number in range(2, len(used) + 2)))
    names = (stem[: LONGEST_SHEET_NAME - len(ending)] + ending for ending in endings)
    return next(name for name in names if name.casefold() not in used)


def _put(sheet: Worksheet, row: int, column: int, value: Any) -> Cell:
    if is_number(value) and not abs(value) < (LARGEST_EXACT if type(value) is int else math.inf):
        value = str(value)
    is_text = isinstance(value, str | list | dict)
    cell = sheet.cell(row, column, as_text(value) if is_text else value)
    assert isinstance(cell, Cell)
    if is_text and cell.data_type != "s":
        # It looked like a formula or an error. The prefix keeps it text when it is edited, too.
        cell.data_type, cell.quotePrefix = "s", True
    return cell


def _fill_table(sheet: Worksheet, table: TableBlock, language: Language) -> None:
    rows = records(table.frame)
    fields = exported_fields(table.frame, table.shown, language)
    if not table.columns:
        fields = [replace(field, label=field.name) for field in fields]
    for place, field in enumerate(fields, start=1):
        head = _put(sheet, 1, place, field.label)
        head.font, head.fill = _HEAD_FONT, _HEAD_FILL
        digits = column_digits(field.column, rows)
        longest, shown_at = len(field.label) + 2, table.shown.index(field.column)
        for line, (row, decimals) in enumerate(zip(rows, digits, strict=True), start=2):
            value = row[field.name]
            cell = _put(sheet, line, place, value)
            if (line - 2, shown_at) in table.marked:
                cell.font, cell.fill = _MARKED_FONT, _MARKED_FILL
            if is_number(value):
                cell.number_format = _number_format(field, row, decimals)
            shown = language.number(value, decimals) if is_number(value) else as_text(value)
            longest = max(longest, len(shown))
        sheet.column_dimensions[get_column_letter(place)].width = min(max(longest, 8) + 3, 70)
    sheet.freeze_panes = "A2"
    if fields:
        sheet.auto_filter.ref = sheet.dimensions


def _number_format(field: Field, row: dict[str, Any], digits: int) -> str:
    """Excel shows these with the separators of its own language."""
    decimals = "." + "0" * digits if digits else ""
    if field.column.is_share(row):
        return f"0{decimals}%"
    return "General" if field.column.kind is ColumnKind.TEXT else f"#,##0{decimals}"


def _fill_about(sheet: Worksheet, document: Document, sheet_names: Sequence[str]) -> None:
    say = document.language.text
    meta = plain(document.meta)
    if __version__ not in meta.values():
        meta = {"version": __version__, **meta}
    notes = [*document.notes, *document.workbook_notes, say("workbook.intervals")]
    titles = ["\n".join(filter(None, (x.title, x.basis, x.caption))) for x in document.tables]
    parts = [
        ((document.title, document.subtitle), list(meta.items())),
        ((say("workbook.notes"), ""), [("", note) for note in notes]),
        ((say("workbook.sheets"), ""), list(zip(sheet_names, titles, strict=True))),
    ]
    line = 1
    for heading, entries in parts:
        for entry in (heading, *entries):
            for place, value in enumerate(entry, start=1):
                cell = _put(sheet, line, place, value)
                cell.alignment = _WRAPPED
                if entry is heading:
                    cell.font, cell.fill = _HEAD_FONT, _HEAD_FILL
            line += 1
        line += 1
    sheet.column_dimensions["A"].width = 34
    sheet.column_dimensions["B"].width = 100
