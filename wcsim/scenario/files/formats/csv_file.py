"""CSV files in the dialects that spreadsheets save."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from wcsim.errors import InputError, Problem
from wcsim.message import Message
from wcsim.scenario.files.formats.grid import (
    FORMULA_TEXT,
    MAX_COLUMNS,
    MAX_ROWS,
    MAX_TITLE_ROWS,
    Mark,
    Sheet,
    column_letters,
)
from wcsim.scenario.files.formats.layout import Layout
from wcsim.scenario.files.formats.text import decoded, read_text
from wcsim.scenario.text.cells import Cell
from wcsim.scenario.text.names import quoted

_DELIMITERS = ",;\t|"
_SEP_LINE = re.compile(r'"?sep=(.)"?[,;\t ]*\n', re.IGNORECASE)
_ONE_CELL = re.compile(r'"(?:[^"]|"")*+"')
_NO_THOUSANDS = r"(?!(?<=[0-9],)[0-9]{3}(?![0-9,]))"
# A spreadsheet would run a cell that starts with one of these. An apostrophe keeps it text.
_FORMULA = re.compile(r"'*[=+\-@]")


@dataclass(frozen=True)
class Dialect:
    delimiter: str = ","
    encoding: str = "utf-8"
    sep_line: bool = False


GERMAN_EXCEL = Dialect(";", "utf-8-sig")


def read_csv(path: Path, layout: Layout) -> Sheet:
    text, encoding = read_text(path)
    if declared := _SEP_LINE.match(text):
        text = "\n" + text[declared.end() :]  # rows keep their line numbers
    # The delimiter is the one under which the header makes sense; a declared one wins a tie.
    first = declared[1] if declared and declared[1] in _DELIMITERS else ""
    possible = [each for each in first + _DELIMITERS if each in (first, ",") or each in text]
    known = {each: _known_headers(text, each, layout) for each in possible}
    if max(known.values()) < 2:
        known = {each: _known_headers(text, each, layout, guessing=True) for each in known}
    delimiter = max(known, key=known.__getitem__)
    unpacked = _out_of_column_a(text, layout)
    on_commas = known[","] if unpacked == text else _known_headers(unpacked, ",", layout)
    if on_commas >= max(known[delimiter], 2):
        text, delimiter = unpacked, ","
    rows = _read_rows(text, delimiter, str(path))
    return Sheet(
        str(path),
        {number: [*map(_unguarded, cells)] for number, cells in rows.items()},
        delimiter=delimiter,
        encoding=encoding,
        marks={spot: Mark.FORMULA for spot, cell in _cells(rows) if FORMULA_TEXT.match(cell)},
        faults=tuple(_swallowed_rows(text, rows, delimiter, str(path))),
    )


def _cells(rows: dict[int, list[str]]) -> Iterator[tuple[tuple[int, int], str]]:
    return (((n, index), cell) for n, cells in rows.items() for index, cell in enumerate(cells))


def _swallowed_rows(
    text: str, rows: dict[int, list[str]], delimiter: str, place: str
) -> Iterator[Problem]:
    """Two stray quotation marks make one cell of all that lies between them."""
    # Prose has a space after each comma. Rows have none, unless the whole file is written so.
    is_spaced = f"{delimiter} " in text.lstrip().partition("\n")[0]
    gap = re.compile(re.escape(delimiter) + ("" if is_spaced else "(?! )") + _NO_THOUSANDS)
    for (number, index), cell in _cells(rows):
        least = max(len(rows[number]) // 2, 1 + is_spaced)
        if lost := [line for line in cell.split("\n")[1:] if len(gap.findall(line)) >= least]:
            cause = Message("cause.sheet.swallowed", text=quoted(lost[0], 40))
            spot = f"{place}, row {number}, column {column_letters(index)}"
            yield Problem(spot, Message("cause.sheet.stray_quote", cause=cause))


def _known_headers(text: str, delimiter: str, layout: Layout, *, guessing: bool = False) -> int:
    lines = islice(filter(str.strip, text.split("\n")), MAX_TITLE_ROWS)
    rows = {number: _split_line(line, delimiter) for number, line in enumerate(lines, 1)}
    sheet = Sheet("", rows)
    return len(layout.find_header(sheet).found if guessing else layout.header_row(sheet)[1])


def _out_of_column_a(text: str, layout: Layout) -> str:
    """Undo what German Excel does to a file with commas, which it opens as a single column.

    It saves a row that holds quotes as one quoted cell, and pads all rows with semicolons if any
    has one.
    """
    lines = text.split("\n")
    padded = "\n".join(line.rstrip(";") for line in lines[:MAX_TITLE_ROWS] if line.endswith(";"))
    if _known_headers(padded, ",", layout) >= 2:
        lines = [line.rstrip(";") for line in lines]
    return "\n".join(
        line[1:-1].replace('""', '"') if "," in line and _ONE_CELL.fullmatch(line) else line
        for line in lines
    )


def dialect_of(path: Path, layout: Layout) -> Dialect:
    sheet = read_csv(path, layout)
    return Dialect(sheet.delimiter, sheet.encoding, bool(_SEP_LINE.match(read_text(path)[0])))


def _split_line(line: str, delimiter: str) -> list[Cell]:
    return [*next(csv.reader([line[:20_000]], delimiter=delimiter, skipinitialspace=True), [])]


def _read_rows(text: str, delimiter: str, place: str) -> dict[int, list[str]]:
    rows: dict[int, list[str]] = {}
    lines = io.StringIO(text).readlines()
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    number = start = 0
    try:
        for cells in reader:
            if any("\n" in cell for cell in cells):
                # A quote left open would swallow the rows after it, so these must be exact.
                exact = lines[start : reader.line_num]
                list(csv.reader(exact, delimiter=delimiter, skipinitialspace=True, strict=True))
            number, start = number + 1, reader.line_num
            if any(cell.strip() for cell in cells[MAX_COLUMNS:]):
                raise InputError.at(
                    f"{place}, row {number}", Message("cause.sheet.many_columns", most=MAX_COLUMNS)
                )
            if any(cell.strip() for cell in cells):
                rows[number] = cells[:MAX_COLUMNS]
            if len(rows) > MAX_ROWS:
                raise InputError.at(place, Message("cause.sheet.many_rows", most=MAX_ROWS))
    except csv.Error:
        cause = Message("cause.sheet.open_quote")
        raise InputError.at(f"{place}, row {number + 1}", cause) from None
    return rows


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def csv_bytes(rows: Iterable[Sequence[object]], dialect: Dialect) -> bytes:
    """UTF-8 beyond ASCII gets a byte order mark, without which Excel garbles accents."""
    buffer = io.StringIO()
    if dialect.sep_line:
        buffer.write(f"sep={dialect.delimiter}\n")
    csv.writer(buffer, delimiter=dialect.delimiter, lineterminator="\n").writerows(
        [f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row]
        for row in rows
    )
    text = buffer.getvalue()
    if dialect.encoding.startswith("utf-16"):
        return text.encode("utf-16")
    if dialect.encoding == "cp1252":
        with suppress(UnicodeError):
            if decoded(data := text.encode("cp1252"))[0] == text:
                return data
    return text.encode("utf-8" if text.isascii() and dialect.encoding == "utf-8" else "utf-8-sig")
