"""Finds the tables in a file, whether it is a workbook or CSV."""

import zipfile
from collections.abc import Sequence
from pathlib import Path

from wcsim.errors import InputError
from wcsim.message import Message, joined
from wcsim.scenario.files.formats.csv_file import read_csv
from wcsim.scenario.files.formats.grid import Sheet
from wcsim.scenario.files.formats.layout import Layout
from wcsim.scenario.files.formats.notes import is_note, is_set_aside
from wcsim.scenario.files.formats.xlsx import read_workbook
from wcsim.scenario.text.names import listed
from wcsim.scenario.text.problems import Problems

SUFFIXES = (".xlsx", ".xlsm", ".xltx", ".xls", ".xlsb", ".ods", ".numbers")


def is_workbook(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES or (path.is_file() and zipfile.is_zipfile(path))


def read_table_file(path: Path, layout: Layout, problems: Problems) -> Sheet:
    """One table, from a CSV file or a workbook."""
    if is_workbook(path):
        return read_sheets(path, [layout], problems)[layout.name]
    return read_csv(path, layout)


def read_sheets(path: Path, layouts: Sequence[Layout], problems: Problems) -> dict[str, Sheet]:
    """The sheet of each table that the workbook has: by its name, or else by its header."""
    every = read_workbook(path)
    sheets = [sheet for sheet in every if sheet.rows or sheet.is_cut_off]
    found: dict[str, Sheet] = {}
    main = layouts[0]
    for claims in _by_name, _by_header:
        for layout in (each for each in layouts if each.name not in found):
            fitting = [sheet for sheet in sheets if claims(sheet, layouts) is layout]
            if len(fitting) > 1:
                names = listed([f"'{sheet.name}'" for sheet in fitting])
                cause = Message("cause.sheet.rivals", names=names, name=layout.name)
                advice = Message("cause.sheet.name_one", name=layout.name)
                raise InputError.at(str(path), joined([cause, advice], "; "))
            if fitting:
                found[layout.name] = fitting[0]
                sheets.remove(fitting[0])
    if main.name not in found and sheets:
        # A table with a faulty header deserves that error, not to be passed over.
        possible = [sheet for sheet in sheets if not (found and is_note(sheet.name))]
        known = [(not x.is_cut_off, len(main.find_header(x).found)) for x in possible]
        if known and (not found or max(known)[1] > 2):
            found[main.name] = possible[known.index(max(known))]
            sheets.remove(found[main.name])
    if not found:
        raise InputError.at(str(path), Message("cause.is_empty"))
    for layout in (each for each in layouts if each.is_list and each.name not in found):
        # Clearing a sheet takes its rows out, and does not bring the standard ones back.
        if cleared := [x for x in every if not x.rows and x.name == layout.name]:
            found[layout.name] = cleared[0]
    for sheet in (each for each in sheets if not is_note(each.name)):
        rival = _by_header(sheet, layouts) if len(layouts) > 1 else None
        if rival and rival.is_list:
            cause = Message("cause.sheet.more_rows", table=rival.name, sheet=found[rival.name].name)
            problems.error(sheet.place, cause)
        else:
            problems.warn(sheet.place, Message("cause.sheet.sheet_ignored"))
    return found


def _by_name(sheet: Sheet, layouts: Sequence[Layout]) -> Layout | None:
    """Unless its header is that of another table, as with settings on a sheet `Hausregeln`."""
    named = next((each for each in layouts if each.is_called(sheet.name)), None)
    if named is None or named.fits(sheet) or named.name == sheet.name:
        return named
    # One word, such as `effect`, does not outweigh a name.
    others = (x for x in layouts if x.fits(sheet) and len(x.missing(set())) > 1)
    return None if any(others) else named


def _by_header(sheet: Sheet, layouts: Sequence[Layout]) -> Layout | None:
    fitting = next((each for each in layouts if each.fits(sheet)), None)
    is_aside = is_note(sheet.name) if fitting is layouts[0] else is_set_aside(sheet.name)
    return None if is_aside else fitting
