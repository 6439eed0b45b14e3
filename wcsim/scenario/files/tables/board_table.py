"""Reads the board table, and names the cell of everything that is wrong in it."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from wcsim.message import Message
from wcsim.scenario.files.formats.grid import Sheet
from wcsim.scenario.files.formats.sheet import Row, SheetTable
from wcsim.scenario.files.marks import card_numbers, read_mark
from wcsim.scenario.files.tables.board_columns import BOARD, SERIES
from wcsim.scenario.files.tables.board_needs import (
    fee_list,
    kind_in,
    report_guesses,
    report_needs,
    tax_column,
)
from wcsim.scenario.files.tables.regions import region_faults
from wcsim.scenario.model.board import BoardField
from wcsim.scenario.model.consistency import layout_faults, name_faults
from wcsim.scenario.model.limits import MAX_FIELDS, MAX_SLOTS, MIN_FIELDS
from wcsim.scenario.model.words import PROPERTY_KINDS, Kind, Stoxx
from wcsim.scenario.text import cells
from wcsim.scenario.text.catalog import FIELD_TYPES, MONEY
from wcsim.scenario.text.cells import Cell
from wcsim.scenario.text.house_rules.rows import read_effect
from wcsim.scenario.text.names import fold, quoted
from wcsim.scenario.text.problems import Problems
from wcsim.scenario.text.repeats import spots

# With fewer, it is some other table, and its rows would only give noise.
_FEWEST_COLUMNS = 3
_UNUSED = Message("cause.board.unused")
_MEDIA = {"media", "medien"}
_CITY_COLUMNS = ["border", *SERIES["fees"], *SERIES["stoxx"], *SERIES["values"]]


class Board(NamedTuple):
    """By position. After errors the fields are partial, but still serve to check names."""

    fields: list[BoardField]
    rows: list[Row]
    is_whole: bool = False  # if not, it lacks columns or kinds, and is no base for other checks
    starts_at_1: bool = False  # in the table


def read_board(sheet: Sheet, problems: Problems) -> Board:
    table = SheetTable(sheet, BOARD, problems, is_partial=True)
    rows = [row for row in table.rows() if not _is_remark(row, problems)]
    if len(rows) > MAX_FIELDS:
        raise ValueError(Message("cause.board.many_fields", count=len(rows), most=MAX_FIELDS))
    is_whole = report_needs(table, rows, problems)
    if len(table.columns) < _FEWEST_COLUMNS:
        return Board([], [])
    report_guesses(table, rows, problems)
    readers = [_RowReader(row, index, problems) for index, row in enumerate(rows)]
    board = _with_regions_spelt_alike([reader.read() for reader in readers])
    starts_at_1 = _starts_at_1(board, rows, problems)
    board = [x.model_copy(update={"position": x.position - starts_at_1}) for x in board]
    if unused := [reader.row.name for reader in readers if reader.has_unused]:
        problems.warn(f"{sheet.place}, {spots(unused)}", _UNUSED)
    failed = {column for reader in readers for column in reader.failed}
    faults = [
        fault
        for fault in name_faults(board)
        if fault.row is None or not readers[fault.row].failed & {"kind", "name"}
    ]
    faults += region_faults(board)
    if not failed & {"position", "kind"}:
        faults += layout_faults(board)
    elif len(board) < MIN_FIELDS:
        faults.append(next(layout_faults(board)))
    for index, column, cause in faults:
        problems.error(sheet.place if index is None else rows[index].place(column), cause)
    order = sorted(range(len(board)), key=lambda index: board[index].position)
    fields = [board[index] for index in order]
    if is_whole:
        fields = [readers[index].with_effect(board[index], fields) for index in order]
    return Board(fields, [rows[index] for index in order], is_whole, starts_at_1)


def _is_remark(row: Row, problems: Problems) -> bool:
    """A subheading, footnote or sum between the fields."""
    filled = [cells.text_of(cell) for cell in row.cells.values()]
    if cells.words_of(Kind).get(row.text("kind")) is not None or row.text("position").isdigit():
        return False
    if len(filled) == 1 and "position" in row.table.columns and not row.is_total:
        problems.warn(row.place(), Message("cause.board.no_field", text=quoted(filled[0])))
        return True
    return row.is_total


def _starts_at_1(board: list[BoardField], rows: list[Row], problems: Problems) -> bool:
    first = min(board, key=lambda field: field.position, default=None)
    if first is None or first.position != 1 or first.kind != Kind.FISCAL_YEAR:
        return False
    cause = Message("cause.board.from_one")
    problems.warn(rows[board.index(first)].place("position"), cause)
    return True


def _with_regions_spelt_alike(board: list[BoardField]) -> list[BoardField]:
    by_position = sorted(board, key=lambda field: field.position, reverse=True)
    spelling = {fold(field.region): field.region for field in by_position}
    return [field.model_copy(update={"region": spelling[fold(field.region)]}) for field in board]


class _RowReader:
    def __init__(self, row: Row, index: int, problems: Problems) -> None:
        self.row, self.index, self.problems = row, index, problems
        self.failed: set[str] = set()
        self.has_unused = False
        is_tax = kind_in(row) == Kind.EFFECT and not row.text("effect")
        self.tax_column = tax_column(row) if is_tax else ""
        is_own_kind = cells.words_of(Kind).get(row.text("kind")) is not None
        self.is_foreign = not is_own_kind or bool(row.table.guessed & {"price", "fee_0"})

    def read(self) -> BoardField:
        kind = kind_in(self.row)
        if kind is None:
            self.failed.add("kind")
            if not self.row.text("kind"):  # an unknown word is among the table's needs
                self._cell("kind", FIELD_TYPES["kind"].read, None)
        parts: dict[str, Any] = {"kind": Kind.CITY if kind is None else kind}
        parts["position"] = self.index
        if "position" in self.row.table.columns:
            parts["position"] = self._cell("position", FIELD_TYPES["position"].read, self.index)
        if self.row.text("name") or kind in PROPERTY_KINDS:
            parts["name"] = self._cell("name", FIELD_TYPES["name"].read, self.row.name)
        else:
            parts["name"] = (
                "HQ" if kind == Kind.HQ else parts["kind"].name.replace("_", " ").title()
            )
        if kind is not None:
            parts |= self._card(kind, parts["name"])
        field = BoardField.model_construct(**parts)
        source = self._cell("source", partial(read_mark, content=card_numbers(field)), field.source)
        return field.model_copy(update={"source": source})

    def with_effect(self, field: BoardField, board: list[BoardField]) -> BoardField:
        """An effect may name any field, so it is read once they all are."""
        place, text = self.row.place("effect"), self.row.lines("effect")
        if field.kind != Kind.EFFECT:
            if self._is_filled("effect") and "kind" not in self.failed:
                self._error(
                    "effect",
                    Message("cause.board.own_effect"),
                )
            return field
        if self.tax_column:
            place, text = self.row.place(self.tax_column), self._tax()
        with self.problems.at(place):
            steps = read_effect(text, board)
            return field.model_copy(update={"effect": steps})
        return field

    def _tax(self) -> str:
        sum_due = cells.plain_dashes(self.row.text(self.tax_column)).lstrip("- ")
        if sum_due.endswith("%"):
            return f"-{sum_due} cash"
        with self.problems.at(self.row.place(self.tax_column)):
            return f"-{MONEY.read(sum_due)}b"
        return "nothing"

    def _card(self, kind: Kind, name: str) -> dict[str, Any]:
        parts: dict[str, Any] = {}
        if kind in PROPERTY_KINDS:
            parts["price"] = self._cell("price", MONEY.read, 0)
            parts["mortgage"] = self._optional("mortgage", MONEY.read)
        else:
            self._refuse(kind, ["price", "mortgage"])
        if kind == Kind.CITY:
            parts |= self._city()
        else:
            self._refuse(kind, _CITY_COLUMNS)
            if not cells.is_blank(self.row["region"]) and not self.is_foreign:
                self.problems.doubt(self.row.place("region"), Message("cause.board.region_unused"))
        censors = bool(self._optional("censors", cells.read_yes_no))
        if kind == Kind.INFLUENCE:
            # The rulebook gives the right to Media, unless the table has its own say.
            has_say = "censors" in self.row.table.columns
            parts["censors"] = censors if has_say else fold(name) in _MEDIA
        elif censors:
            self._error("censors", Message("cause.board.censors"))
        return parts

    def _city(self) -> dict[str, Any]:
        fees = self._fees()
        slots = len(fees) - 1
        has_values = any(self._is_filled(column) for column in SERIES["values"])
        values = self._amounts("values", len(fees)) if has_values else ()
        for column in (*SERIES["stoxx"][slots:], *SERIES["values"][len(fees) :]):
            if self._is_filled(column):
                self._error(column, Message("cause.board.beyond_fees", slots=slots))
        read_stoxx = partial(cells.read_word, kind=Stoxx)
        return {
            "region": self._cell("region", FIELD_TYPES["region"].read, ""),
            "border": self._cell("border", FIELD_TYPES["border"].read, 0),
            "fees": fees,
            "values": values,
            "stoxx": tuple(self._optional(each, read_stoxx) for each in SERIES["stoxx"][:slots]),
        }

    def _fees(self) -> tuple[int, ...]:
        with self.problems.at(self.row.place("fee_0")):
            if listed := fee_list(self.row):
                fees: tuple[int, ...] = FIELD_TYPES["fees"].read(tuple(listed))
                return fees
            return self._amounts("fees", 2)
        return 0, 0

    def _amounts(self, series: str, least: int) -> tuple[int, ...]:
        """Up to the last filled cell, which sets how many slots the city has."""
        columns = SERIES[series]
        filled = [index + 1 for index, column in enumerate(columns) if self._is_filled(column)]
        count = max([least, *filled])
        if count > MAX_SLOTS + 1:
            self._error(columns[-1], Message("cause.board.many_slots", most=MAX_SLOTS))
            count -= 1
        return tuple(self._cell(column, MONEY.read, 0) for column in columns[:count])

    def _refuse(self, kind: Kind, columns: list[str]) -> None:
        """Another game's table has a tax's sum or a station's rents here, and may keep them."""
        for column in columns:
            if (
                column == self.tax_column
                or not self._is_filled(column)
                or _is_zero(self.row[column])
            ):
                continue
            if self.is_foreign or (column == "mortgage" and column in self.row.table.guessed):
                self.has_unused = True
                continue
            cause = Message("cause.board.not_for_kind", kind=kind.word)
            if kind == Kind.EFFECT and column == "price":
                cause = Message("cause.board.use_effect", cause=cause)
            if kind == Kind.OCEAN and column in SERIES["fees"]:
                cause = Message("cause.board.use_ocean_fees", cause=cause)
            self._error(column, cause)

    def _is_filled(self, column: str) -> bool:
        return not cells.is_blank(self.row[column])

    def _optional(self, column: str, read: Callable[[Cell], Any]) -> Any:
        return self._cell(column, read, None) if self._is_filled(column) else None

    def _cell(self, column: str, read: Callable[[Cell], Any], fallback: Any) -> Any:
        # A missing column is among the table's needs.
        if column in ("region", "source") or column in self.row.table.columns:
            with self.problems.at(self.row.place(column)):
                return read(self.row[column])
        self.failed.add(column)
        return fallback

    def _error(self, column: str, cause: str) -> None:
        self.problems.error(self.row.place(column), cause)


def _is_zero(cell: Cell) -> bool:
    """Formulas leave a zero where people leave a blank."""
    try:
        return cells.read_whole(cell, money=True) == 0
    except ValueError:
        return False
