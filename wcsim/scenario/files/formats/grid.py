"""A grid of cells from a CSV file or a workbook, with what the file shows beside their values."""

import re
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from wcsim.errors import Problem
from wcsim.scenario.text.cells import Cell, text_of

MAX_ROWS = 5_000
MAX_COLUMNS = 200
MAX_TITLE_ROWS = 50

# With a cell's address or a function in it. A name such as =1+1 is only a name.
FORMULA_TEXT = re.compile(r"=.*?(?:[A-Za-z]\$?[0-9]|[A-Za-z]\()")


class Mark(Enum):
    STRUCK_OUT = auto()
    FORMULA = auto()  # the cell holds the formula itself
    PLACEHOLDER = auto()  # the cell holds a result that no spreadsheet has calculated


@dataclass(frozen=True)
class Sheet:
    place: str  # the file, and in a workbook the sheet
    rows: dict[int, list[Cell]]  # by the number that a spreadsheet shows; no empty rows
    name: str = ""
    delimiter: str = ""  # of a CSV file
    encoding: str = ""
    marks: dict[tuple[int, int], Mark] = field(default_factory=dict)  # by row and column index
    hidden_rows: frozenset[int] = frozenset()  # by hand, and not by a filter
    hidden_columns: frozenset[int] = frozenset()
    faults: tuple[Problem, ...] = ()  # errors, if the sheet is used
    is_cut_off: bool = False  # too large: only its start was read
    is_turned: bool = False  # `rows` holds the file's columns

    def turned(self) -> "Sheet":
        last = max(self.rows, default=0)
        if last > MAX_COLUMNS:
            return replace(self, rows={})
        lines = [self.rows.get(number, []) for number in range(1, last + 1)]
        columns = {
            index + 1: [cells[index] if index < len(cells) else "" for cells in lines]
            for index in range(max(map(len, lines), default=0))
        }
        return replace(
            self,
            rows={number: cells for number, cells in columns.items() if any(map(text_of, cells))},
            marks={(index + 1, row - 1): mark for (row, index), mark in self.marks.items()},
            hidden_rows=frozenset(index + 1 for index in self.hidden_columns),
            hidden_columns=frozenset(number - 1 for number in self.hidden_rows),
            is_turned=True,
        )

    def row_name(self, number: int) -> str:
        """As the user sees it."""
        return f"column {column_letters(number - 1)}" if self.is_turned else f"row {number}"

    def column_name(self, index: int) -> str:
        return f"row {index + 1}" if self.is_turned else f"column {column_letters(index)}"


def column_letters(index: int) -> str:
    """0 is A and 26 is AA."""
    return (column_letters(index // 26 - 1) if index >= 26 else "") + chr(65 + index % 26)
