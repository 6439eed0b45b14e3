"""What one file says. A scenario is a stack of these, each extending the one below."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from wcsim.errors import InputError
from wcsim.message import Message
from wcsim.paths import with_home
from wcsim.scenario.files.formats.csv_file import read_csv
from wcsim.scenario.files.formats.grid import Sheet
from wcsim.scenario.files.formats.layout import Layout
from wcsim.scenario.files.formats.workbook import is_workbook, read_sheets, read_table_file
from wcsim.scenario.files.locate import BOARD_FILE, HOUSE_RULES_FILE, NEWS_FILE, TOML_FILE, file_in
from wcsim.scenario.files.tables.board_columns import BOARD
from wcsim.scenario.files.tables.house_rules_table import HOUSE_RULES
from wcsim.scenario.files.tables.news_table import NEWS
from wcsim.scenario.files.tables.setting_tables import PILES, RULES, TARGETS, Entry, read_entries
from wcsim.scenario.files.toml_entries import toml_entries
from wcsim.scenario.text.cells import is_blank, text_of
from wcsim.scenario.text.names import fold, nearest, quoted
from wcsim.scenario.text.problems import Problems

FORMAT = 1
_HEAD_KEYS = ("format", "name", "description", "extends", "board", "news", "house_rules")
_HEAD_BY_FOLD = {fold(key): key for key in _HEAD_KEYS}
TABLES = (BOARD, HOUSE_RULES, NEWS)  # rules before News, whose only column they have too
TABLE_FILES = {BOARD.name: BOARD_FILE, NEWS.name: NEWS_FILE, HOUSE_RULES.name: HOUSE_RULES_FILE}


class TableSource(NamedTuple):
    path: Path
    sheet: Sheet | None  # None: there is none, or its failure has been reported


@dataclass
class Layer:
    path: Path
    head: dict[str, Entry] = field(default_factory=dict)
    entries: list[Entry] = field(default_factory=list)
    tables: dict[str, TableSource] = field(default_factory=dict)
    sheets: set[str] = field(default_factory=set)  # the tables of a workbook

    def says(self, key: str) -> str:
        return text_of(self.head[key].cell) if key in self.head else ""


def read_layer(path: Path, problems: Problems) -> Layer:
    layer = Layer(path)
    if path.suffix.lower() == ".toml":
        _sort_entries(layer, list(toml_entries(path, problems)), problems)
        _find_tables(layer, problems)
    elif is_workbook(path):
        _read_workbook(layer, problems)
    else:
        layer.tables[BOARD.name] = TableSource(path, read_csv(path, BOARD))
    return layer


def _sort_entries(layer: Layer, entries: list[Entry], problems: Problems) -> None:
    for entry in entries:
        key = _HEAD_BY_FOLD.get(fold(entry.key), fold(entry.key))
        if "." not in key and key not in _HEAD_KEYS and (guess := nearest(key, _HEAD_KEYS, 0.7)):
            problems.error(
                entry.place, Message("cause.file.unknown_key", key=quoted(entry.key), guess=guess)
            )
        elif key not in _HEAD_KEYS:
            layer.entries.append(entry)
        elif layer.head.setdefault(key, entry) is not entry:
            problems.error(entry.place, Message("cause.file.twice", key=key))
    version = layer.says("format") or str(FORMAT)
    if not re.fullmatch(rf"{FORMAT}([.,]0+)?", version):
        # Raised at once: complaints about a newer file's keys would only mislead.
        cause = Message("cause.file.no_format", version=quoted(version), format=FORMAT)
        if re.fullmatch(r"[1-9][0-9.]*", version):
            cause = Message("cause.file.newer_format", version=version, format=FORMAT)
        raise InputError.at(layer.head["format"].place, cause)


def _find_tables(layer: Layer, problems: Problems) -> None:
    """The tables that the file names, or else those that lie beside it."""
    folder = layer.path.parent
    owns_folder = layer.path.name.lower() == TOML_FILE or not layer.says("extends")
    for layout in TABLES:
        if layout is HOUSE_RULES and has_no_rules(layer):
            layer.tables[layout.name] = TableSource(layer.path, None)
        elif named := layer.says(layout.name):
            add_table(layer, layout, folder / with_home(named.replace("\\", "/")), problems)
        elif owns_folder and (beside := file_in(folder, TABLE_FILES[layout.name])):
            add_table(layer, layout, beside, problems)


def has_no_rules(layer: Layer) -> bool:
    return HOUSE_RULES.name in layer.head and is_blank(layer.says(HOUSE_RULES.name))


def add_table(layer: Layer, layout: Layout, path: Path, problems: Problems) -> None:
    layer.tables[layout.name] = TableSource(path, None)
    with problems.at(str(layer.path)):
        layer.tables[layout.name] = TableSource(path, read_table_file(path, layout, problems))
        # "Save as" in Excel leaves the edits in a file that nothing refers to.
        twin = path.with_suffix(".xlsx")
        if twin == path or not twin.is_file():
            return
        if twin.stat().st_mtime < path.stat().st_mtime:
            problems.warn(str(twin), Message("cause.file.older_twin", name=path.name))
        else:
            cause = Message("cause.file.newer_twin", name=path.name)
            problems.error(str(twin), Message("cause.file.save_twin", cause=cause, name=path.name))


def _read_workbook(layer: Layer, problems: Problems) -> None:
    sheets = read_sheets(layer.path, [*TABLES, RULES, PILES, TARGETS], problems)
    entries: list[Entry] = []
    for layout in (RULES, PILES, TARGETS):
        if sheet := sheets.get(layout.name):
            with problems.at(sheet.place):
                entries += read_entries(sheet, layout, problems)
    _sort_entries(layer, entries, problems)
    layer.sheets = set(sheets)
    for layout in TABLES:
        if layout.name in sheets:
            layer.tables[layout.name] = TableSource(layer.path, sheets[layout.name])
        if layout is HOUSE_RULES and has_no_rules(layer):
            layer.entries.insert(0, layer.head[layout.name])
        elif layer.says(layout.name):
            cause = Message("cause.file.in_a_sheet", name=layout.name)
            problems.error(layer.head[layout.name].place, cause)
