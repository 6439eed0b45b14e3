"""A scenario as one workbook, with a line of help above each column and drop-downs for words."""

import io
from collections.abc import Iterator, Mapping, Sequence
from itertools import filterfalse

from openpyxl import Workbook
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.worksheet import Worksheet

from wcsim.scenario.assumptions import list_assumptions
from wcsim.scenario.files.formats.grid import column_letters
from wcsim.scenario.files.formats.layout import Column, Layout
from wcsim.scenario.files.layers import FORMAT
from wcsim.scenario.files.tables.board_columns import BOARD, board_rows
from wcsim.scenario.files.tables.house_rules_table import HOUSE_RULES, house_rule_rows
from wcsim.scenario.files.tables.news_table import NEWS, news_rows
from wcsim.scenario.files.tables.setting_tables import PILES, RULES, TARGETS
from wcsim.scenario.model.limits import MAX_FIELDS
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.model.targets import Band, Metric
from wcsim.scenario.text.bands import end_text
from wcsim.scenario.text.catalog import SETTINGS

Rows = Sequence[Mapping[str, object]]

_FIRST_ROW = 3  # under the help and the header
# Formatted as text, so that Excel takes neither +100b for a formula nor 1-2 for a date.
_TEXT_COLUMNS = ("name", "region", "title", "effect", "when", "if")


def workbook_bytes(scenario: Scenario, fitted: Mapping[str, str] | None = None) -> bytes:
    book = Workbook()
    book.remove(book.worksheets[0])
    _add_sheet(book, BOARD, board_rows(scenario.board), frozen="D")
    rules = list(_rule_rows(scenario, fitted or {}))
    sheet = _add_sheet(book, RULES, rules)
    for number, row in enumerate(rules, _FIRST_ROW):
        setting = SETTINGS.get(str(row["setting"]))
        if setting and (choices := setting.type.choices):
            _drop_down(sheet, f"B{number}", ["yes", "no"] if "true" in choices else choices)
        if setting and setting.type.is_player_counts:
            sheet[f"B{number}"].number_format = "@"  # or Excel makes a date of 3-5
    _add_sheet(book, NEWS, news_rows(scenario))
    _add_sheet(book, PILES, list(_pile_rows(scenario)))
    _add_sheet(book, TARGETS, list(_target_rows(scenario)))
    _add_sheet(book, HOUSE_RULES, house_rule_rows(scenario))
    return _saved(book)


def empty_workbook_bytes(layout: Layout) -> bytes:
    """One table with its header and help, to be filled in."""
    book = Workbook()
    book.remove(book.worksheets[0])
    sheet = _add_sheet(book, layout, [])
    for index, column in enumerate(layout.columns):
        sizes = sheet.column_dimensions[column_letters(index)]
        sizes.width = max(sizes.width, len(column.name) + 3)
    return _saved(book)


def _saved(book: Workbook) -> bytes:
    buffer = io.BytesIO()
    book.save(buffer)
    return buffer.getvalue()


def _rule_rows(scenario: Scenario, fitted: Mapping[str, str]) -> Iterator[dict[str, object]]:
    head = [
        ("format", FORMAT, "Version of this file's layout; leave it as it is"),
        ("name", scenario.name, "What reports call this scenario"),
        ("description", scenario.description or None, "A sentence about it"),
    ]
    for key, value, help_line in head:
        yield {"setting": key, "value": value, "source": None, "help": help_line}
    for each in list_assumptions(scenario):
        if not each.key.startswith("piles."):
            value = each.text if isinstance(each.value, tuple) else each.value
            # TRUE would show as WAHR in German Excel, beside an English drop-down.
            value = ("yes" if value else "no") if isinstance(value, bool) else value
            yield {
                "setting": each.key,
                "value": value,
                "source": str(fitted.get(each.key, each.source.word)),
                "help": each.help,
            }


def _pile_rows(scenario: Scenario) -> Iterator[dict[str, object]]:
    for each in list_assumptions(scenario):
        if each.key.startswith("piles."):
            _, pile, word = each.key.split(".")
            card = int(word) if word.isdigit() else word
            yield {"pile": pile, "card": card, "count": each.value, "source": each.source.word}


def _target_rows(scenario: Scenario) -> Iterator[dict[str, object]]:
    for metric in filterfalse(scenario.only_suggests, Metric):
        row: dict[str, object] = {"metric": metric.value}
        for name, end in scenario.targets.get(metric, Band()):
            # A cell holds 15 digits. Text keeps the rare end that has more.
            fits = end is None or (abs(end) < 1e5 and round(end, 6) == end)
            row[name] = end if fits else end_text(end)
        yield row


def _add_sheet(book: Workbook, layout: Layout, rows: Rows, frozen: str = "B") -> Worksheet:
    sheet: Worksheet = book.create_sheet(layout.name)
    columns = [column for column in layout.columns if not rows or column.name in rows[0]]
    for index, column in enumerate(columns):
        _add_column(sheet, column_letters(index), column, [row[column.name] for row in rows])
    sheet.row_dimensions[1].height = 54
    sheet.freeze_panes = f"{frozen}{_FIRST_ROW}"
    return sheet


def _add_column(sheet: Worksheet, letter: str, column: Column, values: list[object]) -> None:
    # Figures centred under their header cannot be taken for those of the next column.
    is_text = (
        column.choices or column.name in _TEXT_COLUMNS or any(isinstance(v, str) for v in values)
    )
    side = "left" if is_text else "center"
    for number, value in enumerate([column.help, column.name, *values], 1):
        cell = sheet[f"{letter}{number}"]
        cell.value = value
        cell.alignment = Alignment(horizontal=side)
        if isinstance(value, str):
            cell.data_type = "s"  # a name such as =1+1 stays text
            cell.quotePrefix = value.startswith(("=", "+", "-", "@", "'"))
        if column.name in _TEXT_COLUMNS:
            cell.number_format = "@"
    help_cell, header = sheet[f"{letter}1"], sheet[f"{letter}2"]
    help_cell.font = Font(name="Calibri", size=9, italic=True, color="595959")
    help_cell.alignment = Alignment(horizontal=side, wrap_text=True, vertical="top")
    header.font = Font(name="Calibri", size=11, bold=True, color="FFFFFF")
    header.fill = PatternFill("solid", fgColor="1F3864")
    longest = max((len(str(value)) for value in values), default=0)
    width = max(longest + 2, len(column.help) // 4, 11)
    sheet.column_dimensions[letter].width = min(width, 70)
    if column.name in _TEXT_COLUMNS:
        sheet.column_dimensions[letter].number_format = "@"
    if column.choices:
        last = _FIRST_ROW + max(len(values), MAX_FIELDS)
        _drop_down(sheet, f"{letter}{_FIRST_ROW}:{letter}{last}", column.choices)


def _drop_down(sheet: Worksheet, cells: str, choices: Sequence[str]) -> None:
    """An offer, not a fence: German words are read too, and `wcsim check` judges the rest."""
    listed = ",".join(choices)
    if len(listed) <= 255:  # Excel calls a workbook with a longer list damaged
        validation = DataValidation(type="list", formula1=f'"{listed}"', allow_blank=True)
        validation.add(cells)
        sheet.add_data_validation(validation)
