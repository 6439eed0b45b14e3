"""The table that lies somewhere in a sheet, as rows of named cells."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from wcsim.errors import InputError
from wcsim.scenario.files.formats.cell_doubts import cell_doubt
from wcsim.scenario.files.formats.grid import MAX_COLUMNS, MAX_ROWS, Mark, Sheet
from wcsim.scenario.files.formats.layout import Layout
from wcsim.scenario.text.cells import Cell, lines_of, text_of
from wcsim.scenario.text.names import nearest, quoted
from wcsim.scenario.text.problems import Problems
from wcsim.scenario.text.summaries import is_summary

# Columns that do not change the game.
_REMARKS = ("help", "source")


@dataclass(frozen=True)
class Row:
    table: "SheetTable"
    number: int
    cells: dict[str, Cell]  # by column name; none is empty

    def __getitem__(self, column: str) -> Cell:
        return self.cells.get(column, "")

    def text(self, column: str) -> str:
        return text_of(self[column])

    def lines(self, column: str) -> str:
        return lines_of(self[column])

    @property
    def name(self) -> str:
        return self.table.sheet.row_name(self.number)

    def place(self, column: str = "") -> str:
        row = f"{self.table.sheet.place}, {self.name}"
        return f"{row}, {self.table.label(column)}" if column else row

    @property
    def all_texts(self) -> list[str]:
        """Its filled cells from left to right, also those of columns that are not read."""
        return [text for text in map(text_of, self.table.sheet.rows[self.number]) if text]

    @property
    def unread(self) -> dict[str, str]:
        """By their places, its filled cells in columns that are not read."""
        sheet, read = self.table.sheet, set(self.table.columns.values())
        return {
            f"{self.place()}, {sheet.column_name(index)}": text_of(cell)
            for index, cell in enumerate(sheet.rows[self.number])
            if index not in read and text_of(cell)
        }

    @property
    def is_total(self) -> bool:
        return is_summary(text_of(next(iter(self.cells.values()))))


class SheetTable:
    """The rows under a sheet's header, by column name. Raises InputError if it has none.

    Unless `is_partial`, it also does so for a required column that is missing.
    """

    def __init__(
        self, sheet: Sheet, layout: Layout, problems: Problems, *, is_partial: bool = False
    ) -> None:
        if sheet.is_cut_off:
            cause = f"is larger than the limit of {MAX_ROWS:,} rows and {MAX_COLUMNS} columns"
            raise InputError.at(sheet.place, cause)
        for doubt in sheet.doubts:
            problems.warn(doubt.place, doubt.cause)
        self.sheet, number, self._header, found = layout.find_header(sheet)
        if not found:
            needed = ", ".join(layout.missing(found))
            cause = f"has no header row with the columns {needed}" if sheet.rows else "is empty"
            raise InputError.at(sheet.place, cause)
        self.header_place = f"{sheet.place}, {self.sheet.row_name(number)}"
        self.columns: dict[str, int] = {}
        self.guessed: set[str] = set()  # the columns that go by another game's word
        self._layout, self._problems = layout, problems
        self._body = {n: cells for n, cells in self.sheet.rows.items() if n > number}
        self._read_header()
        if (missing := layout.missing(set(self.columns))) and not is_partial:
            cause = f"the {layout.name} table lacks the column {', '.join(missing)}"
            raise InputError.at(self.header_place, cause)

    def label(self, column: str) -> str:
        if column not in self.columns:
            return f"column {column}"
        index = self.columns[column]
        return f"{self.sheet.column_name(index)} ({self._header[index]})"

    def _read_header(self) -> None:
        known = self._layout.known(self._header)
        names = self._layout.guess(self._header, known, list(self._body.values()))
        for index in range(max([len(self._header), *map(len, self._body.values())])):
            header = self._header[index] if index < len(self._header) else ""
            place = f"{self.header_place}, {self.sheet.column_name(index)}"
            name = names.get(index)
            if name and not (name in self.columns and name in self._layout.like_notes):
                if name in self.columns:
                    self._problems.error(place, f"{quoted(header)} repeats {self.label(name)}")
                self.columns.setdefault(name, index)
                if name != known.get(index):
                    self.guessed.add(name)
            elif not self._is_filled(index):
                continue
            elif index not in known and (guess := self._misspelt(header, set(names.values()))):
                cause = f"{quoted(header)} is not a known column; did you mean '{guess}'?"
                self._problems.error(place, f"{cause} To keep it as a note, call it 'note'")
            else:
                what = f"the column {quoted(header)}" if header else "a column without a header"
                self._problems.doubt(place, f"{what} is ignored")

    def _is_filled(self, index: int) -> bool:
        return any(index < len(cells) and text_of(cells[index]) for cells in self._body.values())

    def _misspelt(self, header: str, found: set[str]) -> str | None:
        digits = re.findall("[0-9]+", header)
        absent = [
            word
            for word, name in self._layout.headers.spellings.items()
            if name not in found | self._layout.like_notes and re.findall("[0-9]+", word) == digits
        ]
        return nearest(header, absent, cutoff=0.8)

    def rows(self) -> Iterator[Row]:
        rows = []
        for number, cells in self._body.items():
            named = {
                name: cells[index]
                for name, index in self.columns.items()
                if index < len(cells) and text_of(cells[index])
            }
            row = Row(self, number, named)
            is_text = self.sheet.delimiter and not self.sheet.is_turned
            if is_text and any(map(text_of, cells[len(self._header) :])):
                self._problems.error(
                    row.place(),
                    f"has {len(cells)} cells, but the header has {len(self._header)}; put quotes "
                    f"around a cell that contains {self.sheet.delimiter!r}",
                )
            if named and list(map(text_of, cells)) != self._header:
                rows.append(row)
        self._warn_of_hidden(rows)
        for row in rows:
            self._warn_of_cells(row)
        return iter(rows)

    def _warn_of_hidden(self, rows: list[Row]) -> None:
        filled = {name for row in rows for name in row.cells if name not in _REMARKS}
        hidden_rows = [row.name for row in rows if row.number in self.sheet.hidden_rows]
        hidden_columns = [
            self.label(name)
            for name, index in self.columns.items()
            if index in self.sheet.hidden_columns and name in filled
        ]
        for name in (*hidden_rows, *hidden_columns):
            cause = "is hidden, but still counts; show it, or delete it to leave it out"
            self._problems.doubt(f"{self.sheet.place}, {name}", cause)

    def _warn_of_cells(self, row: Row) -> None:
        marks = {
            name: self.sheet.marks.get((row.number, self.columns[name]))
            for name in row.cells
            if name not in _REMARKS
        }
        if struck := [name for name, mark in marks.items() if mark is Mark.STRUCK_OUT]:
            place = row.place(struck[0] if len(struck) == 1 else "")
            self._problems.doubt(
                place, "is struck out, but still counts; delete it to leave it out"
            )
        for name, mark in marks.items():
            if cause := cell_doubt(row.text(name), mark):
                self._problems.doubt(row.place(name), cause)
