"""The table that lies somewhere in a sheet, as rows of named cells."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass

from wcsim.errors import InputError
from wcsim.message import Message, joined
from wcsim.scenario.files.formats.cell_doubts import check_cell
from wcsim.scenario.files.formats.grid import MAX_COLUMNS, MAX_ROWS, Mark, Sheet
from wcsim.scenario.files.formats.layout import Entries, Layout
from wcsim.scenario.files.formats.notes import is_note, is_set_aside
from wcsim.scenario.text.cells import Cell, lines_of, text_of
from wcsim.scenario.text.names import nearest, quoted
from wcsim.scenario.text.problems import Problems
from wcsim.scenario.text.summaries import is_summary

# Columns that do not change the game.
_REMARKS = ("help", "source", "note")
_STRUCK_OUT = Message("cause.sheet.struck_out")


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
            cause = Message("cause.sheet.too_large", most=MAX_ROWS, other_most=MAX_COLUMNS)
            raise InputError.at(sheet.place, cause)
        for fault in sheet.faults:
            problems.error(fault.place, fault.cause)
        self.sheet, number, self._header, found = layout.find_header(sheet)
        # A row of data may hold a word such as `city`, but a header has no bare numbers.
        has_numbers = any(map(str.isdigit, self._header))
        if not found or (layout.missing(found) and len(found) < 3 and has_numbers):
            needed = ", ".join(layout.missing(set()))
            cause = (
                Message("cause.sheet.no_header", needed=needed)
                if sheet.rows
                else Message("cause.is_empty")
            )
            raise InputError.at(sheet.place, cause)
        self.header_place = f"{sheet.place}, {self.sheet.row_name(number)}"
        self.columns: dict[str, int] = {}
        self.guessed: set[str] = set()  # the columns that go by another game's word
        self._layout, self._problems = layout, problems
        self._body = {n: cells for n, cells in self.sheet.rows.items() if n > number}
        self._number = number
        self._read_header()
        if (missing := layout.missing(set(self.columns))) and not is_partial:
            cause = Message(
                "cause.sheet.lacks_column", table=layout.name, columns=", ".join(missing)
            )
            raise InputError.at(self.header_place, cause)

    def label(self, column: str) -> str:
        if column not in self.columns:
            return f"column {column}"
        index = self.columns[column]
        return f"{self.sheet.column_name(index)} ({self._header[index]})"

    def _read_header(self) -> None:
        known = self._layout.known(self._header)
        names = self._layout.guess(self._header, known, list(self._body.values()))
        unknown: dict[int, str] = {}
        for index in range(max([len(self._header), *map(len, self._body.values())])):
            header = self._header[index] if index < len(self._header) else ""
            place = f"{self.header_place}, {self.sheet.column_name(index)}"
            name = names.get(index)
            if not name:
                unknown[index] = header
                continue
            if name in self.columns:
                cause = Message(
                    "cause.sheet.repeats", header=quoted(header), other=self.label(name)
                )
                self._problems.error(place, Message("cause.sheet.delete_one", cause=cause))
            elif self.sheet.marks.get((self._number, index)) is Mark.STRUCK_OUT:
                self._problems.error(place, _STRUCK_OUT)
            self.columns.setdefault(name, index)
            if name != known.get(index):
                self.guessed.add(name)
        for index, header in unknown.items():
            if self._entries(index) and not is_note(header):
                self._pass_over(index, header)

    def _pass_over(self, index: int, header: str) -> None:
        """An unknown column is left out only if nothing says that it belongs to the game."""
        place = f"{self.header_place}, {self.sheet.column_name(index)}"
        what = (
            Message("cause.sheet.column", header=quoted(header))
            if header
            else Message("cause.sheet.headless")
        )
        keep = Message("cause.sheet.as_note")
        known = {name: self._entries(number) for name, number in self.columns.items()}
        if guess := self._misspelt(header, set(known)):
            cause = Message("cause.sheet.misspelt", header=quoted(header), guess=guess)
            self._problems.error(place, joined([cause, keep]))
        elif not is_set_aside(header) and (
            why := self._layout.suspicion(header, self._entries(index), known)
        ):
            self._problems.error(
                place, Message("cause.sheet.suspect", what=what, why=why, keep=keep)
            )
        else:
            self._problems.doubt(place, Message("cause.sheet.ignored", what=what))

    def _entries(self, index: int) -> Entries:
        texts = {n: text_of(cells[index]) for n, cells in self._body.items() if index < len(cells)}
        return {number: text for number, text in texts.items() if text}

    def _misspelt(self, header: str, found: set[str]) -> str | None:
        digits = re.findall("[0-9]+", header)
        absent = [
            word
            for word, name in self._layout.headers.spellings.items()
            if name not in found and re.findall("[0-9]+", word) == digits
        ]
        return nearest(header, absent, cutoff=0.8)

    def _row(self, number: int) -> Row:
        cells = self.sheet.rows[number]
        named = {
            name: cells[index]
            for name, index in self.columns.items()
            if index < len(cells) and text_of(cells[index])
        }
        return Row(self, number, named)

    def refuse_rows_above(self, column: str, read: Callable[[str], object]) -> None:
        """Sorting a sheet can put rows above its header, where they would pass for a title."""
        for row in (self._row(number) for number in self.sheet.rows if number < self._number):
            with suppress(ValueError):
                if read(row.lines(column)):
                    self._problems.error(row.place(), Message("cause.sheet.above_header"))

    def rows(self) -> Iterator[Row]:
        rows = []
        for number, cells in self._body.items():
            row = self._row(number)
            is_text = self.sheet.delimiter and not self.sheet.is_turned
            if is_text and any(map(text_of, cells[len(self._header) :])):
                self._problems.error(
                    row.place(),
                    Message(
                        "cause.sheet.many_cells",
                        cells=len(cells),
                        columns=len(self._header),
                        delimiter=repr(self.sheet.delimiter),
                    ),
                )
            if row.cells and list(map(text_of, cells)) != self._header:
                rows.append(row)
        self._check_hidden(rows)
        for row in rows:
            self._check_cells(row)
        return iter(rows)

    def _check_hidden(self, rows: list[Row]) -> None:
        filled = {name for row in rows for name in row.cells if name not in _REMARKS}
        for row in rows:
            if row.number in self.sheet.hidden_rows:
                cause = Message("cause.sheet.hidden")
                self._problems.error(row.place(), cause)
        # People hide a column to see the others, not to take it out.
        for name, index in self.columns.items():
            if index in self.sheet.hidden_columns and name in filled:
                place = f"{self.sheet.place}, {self.label(name)}"
                self._problems.doubt(place, Message("cause.sheet.hidden_counts"))

    def _check_cells(self, row: Row) -> None:
        marks = {
            name: self.sheet.marks.get((row.number, self.columns[name]))
            for name in row.cells
            if name not in _REMARKS
        }
        if struck := [name for name, mark in marks.items() if mark is Mark.STRUCK_OUT]:
            place = row.place(struck[0] if len(struck) == 1 else "")
            self._problems.error(place, _STRUCK_OUT)
        for name, mark in marks.items():
            check_cell(row.text(name), mark, row.place(name), self._problems)
