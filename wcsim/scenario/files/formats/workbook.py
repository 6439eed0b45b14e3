"""Finds the tables in a file, whether it is a workbook or CSV."""

import zipfile
from collections.abc import Sequence
from pathlib import Path

from wcsim.errors import InputError
from wcsim.scenario.files.formats.csv_file import read_csv
from wcsim.scenario.files.formats.grid import Sheet
from wcsim.scenario.files.formats.layout import Layout
from wcsim.scenario.files.formats.xlsx import read_workbook
from wcsim.scenario.text.problems import Problems

_SUFFIXES = (".xlsx", ".xlsm", ".xltx", ".xls", ".xlsb", ".ods", ".numbers")


def is_workbook(path: Path) -> bool:
    return path.suffix.lower() in _SUFFIXES or (path.is_file() and zipfile.is_zipfile(path))


def read_table_file(path: Path, layout: Layout, problems: Problems) -> Sheet:
    """One table, from a CSV file or a workbook."""
    if is_workbook(path):
        return read_sheets(path, [layout], problems)[layout.name]
    return read_csv(path, layout)


def read_sheets(path: Path, layouts: Sequence[Layout], problems: Problems) -> dict[str, Sheet]:
    """The sheet of each table that the workbook has: by its name, or else by its header."""
    sheets = [sheet for sheet in read_workbook(path) if sheet.rows or sheet.is_cut_off]
    found: dict[str, Sheet] = {}
    for by_name in (True, False):
        for layout in (each for each in layouts if each.name not in found):
            fitting = [sheet for sheet in sheets if layout.claims(sheet, by_name=by_name)]
            if len(fitting) > 1 and layout.resembles_notes:
                fitting = [sheet for sheet in fitting if layout.has_own_name(sheet)]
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
        if not found:
            best = max(sheets, key=lambda s: (not s.is_cut_off, len(main.find_header(s).found)))
        if not found or len(main.header_row(best)[1]) > 2:
            found[main.name] = best
            sheets.remove(best)
    if not found:
        raise InputError.at(str(path), "is empty")
    for sheet in sheets:
        could_be = main.name not in found and not main.missing(main.find_header(sheet).found)
        hint = f"; if it is the {main.name}, call it '{main.name}'" if could_be else ""
        for layout in (each for each in layouts if each.resembles_notes):
            hint = _why_not_played(sheet, layout, found.get(layout.name)) or hint
        problems.warn(sheet.place, f"this sheet is ignored{hint}")
    return found


def _why_not_played(sheet: Sheet, layout: Layout, chosen: Sheet | None) -> str:
    if chosen:
        return f", as the sheet '{chosen.name}' takes its place" if layout.is_named(sheet) else ""
    if lacking := layout.missing(layout.header_row(sheet)[1]):
        return f", as it has no column {lacking[0]}" if layout.is_named(sheet) else ""
    return f"; to have it played, call it '{layout.name}'"
