"""A grid of cells from a CSV file or a workbook, and the table that lies somewhere in it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from wcsim.errors import InputError
from wcsim.scenario.text.cells import Cell, text_of
from wcsim.scenario.text.names import Lexicon, fold, nearest, quoted
from wcsim.scenario.text.problems import Problems

MAX_ROWS = 5_000
MAX_COLUMNS = 200
MAX_TITLE_ROWS = 50

_UNIT_IN_HEADER = re.compile(r" ?(?:[(\[][^0-9]*[)\]]|in (?:b|mrd\.?)|[:*])$", re.IGNORECASE)
_TOTALS = {"total", "totals", "sum", "summe", "gesamt", "gesamtsumme", "gesamtergebnis"}


@dataclass(frozen=True)
class Sheet:
    place: str  # the file, and in a workbook the sheet
    rows: dict[int, list[Cell]]  # by the number that a spreadsheet shows; no empty rows
    name: str = ""
    delimiter: str = ""  # of a CSV file
    encoding: str = ""


@dataclass(frozen=True)
class Column:
    name: str
    help: str
    synonyms: str = ""
    choices: tuple[str, ...] = ()  # for a drop-down
    required: bool = False


@dataclass(frozen=True)
class Layout:
    """The columns that one kind of table can have."""

    name: str
    columns: Sequence[Column]
    synonyms: str = ""  # other names for its sheet

    @cached_property
    def headers(self) -> Lexicon[str]:
        return Lexicon(
            {column.name: column.name for column in self.columns},
            {column.name: column.synonyms for column in self.columns if column.synonyms},
        )

    def column_of(self, header: Cell) -> str | None:
        text = text_of(header)[:200]
        return self.headers.get(text) or self.headers.get(_UNIT_IN_HEADER.sub("", text))

    def header_row(self, sheet: Sheet) -> tuple[int, set[str]]:
        """The first row with the most known headers, and those."""
        found = [
            (number, {name for cell in cells[:MAX_COLUMNS] if (name := self.column_of(cell))})
            for number, cells in list(sheet.rows.items())[:MAX_TITLE_ROWS]
        ]
        return max(found, key=lambda each: len(each[1]), default=(0, set()))

    def missing(self, found: set[str]) -> list[str]:
        return [each.name for each in self.columns if each.required and each.name not in found]

    def fits(self, sheet: Sheet) -> bool:
        return not self.missing(self.header_row(sheet)[1])


def column_letters(index: int) -> str:
    """0 is A and 26 is AA."""
    return (column_letters(index // 26 - 1) if index >= 26 else "") + chr(65 + index % 26)


@dataclass(frozen=True)
class Row:
    table: "SheetTable"
    number: int
    cells: dict[str, Cell]  # by column name; none is empty

    def __getitem__(self, column: str) -> Cell:
        return self.cells.get(column, "")

    def text(self, column: str) -> str:
        return text_of(self[column])

    def place(self, column: str = "") -> str:
        row = f"{self.table.sheet.place}, row {self.number}"
        return f"{row}, {self.table.label(column)}" if column else row

    @property
    def is_total(self) -> bool:
        return fold(text_of(next(iter(self.cells.values()))).rstrip(":")) in _TOTALS


class SheetTable:
    """The rows under a sheet's header, by column name. Raises InputError if it has none."""

    def __init__(self, sheet: Sheet, layout: Layout, problems: Problems) -> None:
        self.sheet = sheet
        self.columns: dict[str, int] = {}
        self._layout, self._problems = layout, problems
        self._header_number, found = layout.header_row(sheet)
        if not found:
            needed = ", ".join(layout.missing(found))
            cause = f"has no header row with the columns {needed}" if sheet.rows else "is empty"
            raise InputError.at(sheet.place, cause)
        self._header = sheet.rows[self._header_number]
        self._body = {n: cells for n, cells in sheet.rows.items() if n > self._header_number}
        self._read_header(found)
        if missing := layout.missing(found):
            cause = f"the {layout.name} table lacks the column {', '.join(missing)}"
            raise InputError.at(f"{sheet.place}, row {self._header_number}", cause)

    def label(self, column: str) -> str:
        if column not in self.columns:
            return f"column {column}"
        index = self.columns[column]
        return f"column {column_letters(index)} ({text_of(self._header[index])})"

    def _read_header(self, found: set[str]) -> None:
        absent = [
            word for word, name in self._layout.headers.spellings.items() if name not in found
        ]
        for index in range(max(map(len, [self._header, *self._body.values()]))):
            header = text_of(self._header[index]) if index < len(self._header) else ""
            place = f"{self.sheet.place}, row {self._header_number}, column {column_letters(index)}"
            if name := self._layout.column_of(header):
                if name in self.columns:
                    self._problems.error(place, f"{quoted(header)} repeats {self.label(name)}")
                self.columns.setdefault(name, index)
            elif any(index < len(cells) and text_of(cells[index]) for cells in self._body.values()):
                digits = re.findall("[0-9]+", header)
                alike = [word for word in absent if re.findall("[0-9]+", word) == digits]
                if guess := nearest(header, alike, cutoff=0.8):
                    cause = f"{quoted(header)} is not a known column; did you mean '{guess}'?"
                    self._problems.error(place, f"{cause} To keep it as a note, call it 'note'")
                else:
                    what = f"the column {quoted(header)}" if header else "a column without a header"
                    self._problems.warn(place, f"{what} is ignored")

    def rows(self) -> Iterator[Row]:
        for number, cells in self._body.items():
            named = {
                name: cells[index]
                for name, index in self.columns.items()
                if index < len(cells) and text_of(cells[index])
            }
            row = Row(self, number, named)
            if self.sheet.delimiter and any(map(text_of, cells[len(self._header) :])):
                self._problems.error(
                    row.place(),
                    f"has {len(cells)} cells, but the header has {len(self._header)}; put quotes "
                    f"around a cell that contains {self.sheet.delimiter!r}",
                )
            if named and cells != self._header:
                yield row
