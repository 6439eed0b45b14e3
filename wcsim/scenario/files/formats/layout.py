"""The columns that a kind of table can have, and where in a sheet their header lies."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, zip_longest
from typing import NamedTuple, TypeAlias

from wcsim.scenario.files.formats.grid import MAX_COLUMNS, MAX_TITLE_ROWS, Sheet
from wcsim.scenario.text.cells import Cell, text_of
from wcsim.scenario.text.names import Lexicon

_UNIT_IN_HEADER = re.compile(r" ?(?:[(\[][^0-9]*[)\]]|in (?:b|mrd\.?)|[:*])$", re.IGNORECASE)

# From a header, the columns known in it by index, and the rows below: the columns to read.
Guess: TypeAlias = Callable[[Sequence[str], dict[int, str], Sequence[list[Cell]]], dict[int, str]]
# From an unknown column's entries by row, and those of the known ones: why it may matter.
Entries: TypeAlias = dict[int, str]
Suspicion: TypeAlias = Callable[[str, Entries, dict[str, Entries]], str]


@dataclass(frozen=True)
class Column:
    name: str
    help: str
    synonyms: str = ""
    choices: tuple[str, ...] = ()  # for a drop-down
    required: bool = False


class Header(NamedTuple):
    sheet: Sheet  # turned, if its header runs downwards
    number: int  # of its last row
    texts: list[str]
    found: set[str]


@dataclass(frozen=True)
class Layout:
    name: str
    columns: Sequence[Column]
    synonyms: str = ""  # other names for its sheet
    guess: Guess = lambda header, known, rows: known
    suspicion: Suspicion = lambda header, entries, known: ""
    is_list: bool = False  # a second such table could be meant to add to the first

    @cached_property
    def headers(self) -> Lexicon[str]:
        return Lexicon(
            {column.name: column.name for column in self.columns},
            {column.name: column.synonyms for column in self.columns if column.synonyms},
        )

    def column_of(self, header: Cell) -> str | None:
        text = text_of(header)[:200]
        if not text or text.isdigit():
            return None
        return self.headers.get(text) or self.headers.get(_UNIT_IN_HEADER.sub("", text))

    def known(self, header: Sequence[Cell]) -> dict[int, str]:
        cells = enumerate(header[:MAX_COLUMNS])
        return {index: name for index, cell in cells if (name := self.column_of(cell))}

    def header_row(self, sheet: Sheet) -> tuple[int, set[str]]:
        """The first row with the most known headers, and those. Nothing is guessed."""
        found = [(n, set(self.known(sheet.rows[n]).values())) for n in _first_rows(sheet)]
        return max(found, key=lambda each: len(each[1]), default=(0, set()))

    def missing(self, found: set[str]) -> list[str]:
        return [each.name for each in self.columns if each.required and each.name not in found]

    def fits(self, sheet: Sheet) -> bool:
        number, found = self.header_row(sheet)
        if self.is_list:
            found = self._header(sheet, number, _texts(sheet, number)).found
        return not sheet.is_cut_off and not self.missing(found)

    def is_called(self, name: str) -> bool:
        """Whether a sheet or file of this name says that it is this table."""
        return bool(Lexicon({self.name: 1}, {self.name: self.synonyms or self.name}).get(name))

    def find_header(self, sheet: Sheet) -> Header:
        """In one row or two, along the top or down the side."""
        header = self._along_the_top(sheet)
        if self.missing(header.found):
            turned = self._along_the_top(sheet.turned())
            if len(turned.found) > max(len(header.found), 2):
                return turned
        return header

    def _along_the_top(self, sheet: Sheet) -> Header:
        number, found = self.header_row(sheet)
        numbers = _first_rows(sheet) if self.missing(found) else [number]
        headers = [self._header(sheet, n, _texts(sheet, n)) for n in numbers or [0]]
        best = max(headers, key=lambda each: len(each.found))
        for lower in best.number, best.number + 1:
            texts = self._joined(_texts(sheet, lower - 1), _texts(sheet, lower))
            pair = self._header(sheet, lower, texts)
            if len(pair.found) >= len(best.found) + 2:
                return pair
        return best

    def _header(self, sheet: Sheet, number: int, texts: list[str]) -> Header:
        return Header(sheet, number, texts, set(self.guess(texts, self.known(texts), []).values()))

    def _joined(self, upper: list[str], lower: list[str]) -> list[str]:
        """`Fee` above 0, 1, 2 spans them all. Nothing, if the lower row is one of the table."""
        texts, span = [], ""
        for above, below in zip_longest(upper, lower, fillvalue=""):
            span = above or span
            if below and self._is_header(f"{span} {below}"):
                texts.append(f"{span} {below}".strip())
            elif below and self.column_of(above) and not self._is_header(below):
                return []
            else:
                texts.append(below or above)
        return texts

    def _is_header(self, text: str) -> bool:
        return bool(self.guess([text], self.known([text]), []))


def _first_rows(sheet: Sheet) -> list[int]:
    return list(islice(sheet.rows, MAX_TITLE_ROWS))


def _texts(sheet: Sheet, number: int) -> list[str]:
    return [text_of(cell) for cell in sheet.rows.get(number, [])]
