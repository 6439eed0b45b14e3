"""What a board table lacks as a whole, and what was read into another game's table."""

import re
from collections.abc import Sequence

from wcsim.message import Message, counted, joined
from wcsim.scenario.files.formats.sheet import Row, SheetTable
from wcsim.scenario.files.tables.board_columns import SERIES
from wcsim.scenario.files.tables.other_games import kind_of, plays_differently
from wcsim.scenario.model.words import Kind
from wcsim.scenario.text import cells
from wcsim.scenario.text.names import advice, listed, nearest, quoted
from wcsim.scenario.text.problems import Problems
from wcsim.scenario.text.repeats import spots

_KINDS = ", ".join(kind.word for kind in Kind)
_NEEDED = {
    "kind": Message("cause.board.need.kind", kinds=_KINDS),
    "name": Message("cause.board.need.name"),
    "price": Message("cause.board.need.price"),
}
_CITIES_NEED = {
    "border": Message("cause.board.need.border"),
    "fee_0": Message("cause.board.need.fee_0"),
    "fee_1": Message("cause.board.need.fee_1"),
}


def kind_in(row: Row) -> Kind | None:
    kind = kind_of(row.text("kind"), row.text("name"))
    is_tax = kind == Kind.NOBEL_PRIZE and _is_called_tax(row)
    return Kind.EFFECT if is_tax and (row.text("effect") or tax_column(row)) else kind


def _is_called_tax(row: Row) -> bool:
    word = row.text("kind" if kind_of(row.text("kind")) is not None else "name")
    return plays_differently(word)


def tax_column(row: Row) -> str:
    """Where another game's table has what a tax takes; empty if it has none."""
    columns = ("price", "fee_0") if _is_called_tax(row) else ()
    return next((each for each in columns if re.search("[1-9]", row.text(each))), "")


def fee_list(row: Row) -> list[cells.Cell]:
    """The fees of a table that has them all in one cell."""
    if "fee_1" in row.table.columns or "fee_0" not in row.cells:
        return []
    text = row.text("fee_0")
    fees = cells.split_list(text) if sum(map(text.count, " ,;/|")) > 1 else []
    return fees if len(fees) > 1 else []


def report_needs(table: SheetTable, rows: Sequence[Row], problems: Problems) -> bool:
    """False if the table lacks so much that other faults would only follow from that."""
    lacks = _missing_columns(table, rows)
    unknown: dict[str, list[Row]] = {}
    for row in rows if "kind" in table.columns else ():
        if kind_in(row) is None and row.text("kind"):
            unknown.setdefault(row.text("kind"), []).append(row)
    if len(unknown) == 1 and not lacks:
        ((word, (first, *others)),) = unknown.items()
        cause = Message("cause.board.no_kind", word=quoted(word), advice=_kind_advice(word))
        more = Message("cause.file.likewise", names=spots([row.name for row in others]))
        problems.error(first.place("kind"), joined([cause, more if others else ""]))
    elif lacks or unknown:
        if unknown:
            words = [
                Message("cause.explained", text=quoted(word), about=_where(word, each))
                for word, each in unknown.items()
            ]
            lacks.append(
                Message(
                    "cause.board.replace_kinds",
                    column=table.label("kind"),
                    words=listed(words, 20),
                    kinds=_KINDS,
                )
            )
        problems.error(table.header_place, joined(lacks, "; "))
    return not lacks and not unknown


def _kind_advice(word: str) -> str:
    kinds = cells.words_of(Kind)
    return advice(word, kinds.spellings if nearest(word, kinds.spellings) else kinds.names)


def _where(word: str, rows: list[Row]) -> str:
    guess = nearest(word, cells.words_of(Kind).names)
    hint = Message("cause.did_you_mean", guess=guess) if guess else ""
    return joined([spots([row.name for row in rows]), hint], "; ")


def _missing_columns(table: SheetTable, rows: Sequence[Row]) -> list[str]:
    present = {*table.columns, *(["fee_1"] if any(map(_has_fee_list, rows)) else [])}
    filled = {name for row in rows for name, cell in row.cells.items() if not cells.is_blank(cell)}
    last = {
        series: max((n for n, name in enumerate(SERIES[series]) if name in filled), default=-1)
        for series in ("fees", "values")
    }
    # A series has no gaps, and values go as far as the fees do.
    between = {f"fee_{n}": Message("cause.board.need.fee", corpz=n) for n in range(2, last["fees"])}
    valued = [row for row in rows if any(not cells.is_blank(row[x]) for x in SERIES["values"])]
    for corpz, name in enumerate(SERIES["values"]):
        if any(corpz < last["values"] or not cells.is_blank(x[f"fee_{corpz}"]) for x in valued):
            between[name] = Message("cause.board.need.value", corpz=corpz)
    lacks: list[str] = []
    for who, needed in ("table_lacks", _NEEDED), ("cities_need", _CITIES_NEED | between):
        if missing := [
            Message("cause.explained", text=name, about=about)
            for name, about in needed.items()
            if name not in present
        ]:
            lacks.append(counted(f"cause.board.{who}", len(missing), columns=listed(missing)))
    return lacks


def _has_fee_list(row: Row) -> bool:
    try:
        return bool(fee_list(row))
    except ValueError:
        return True


def report_guesses(table: SheetTable, rows: Sequence[Row], problems: Problems) -> None:
    """What another game's board cannot have, or plays in another way here."""
    if "fee_0" in table.guessed and not any(name in table.columns for name in SERIES["stoxx"]):
        cause = Message("cause.board.no_stoxx")
        problems.warn(table.sheet.place, cause)
    foreign = [(row, kind) for row in rows if (kind := kind_in(row)) is not None]
    foreign = [(x, k) for x, k in foreign if k != Kind.EFFECT and plays_differently(x.text("kind"))]
    for jail in [row for row, kind in foreign if kind == Kind.HQ][1:]:
        cause = Message("cause.board.second_jail")
        problems.error(jail.place("kind"), cause)
    kinds = {x.text("kind" if kind_of(x.text("kind")) == k else "name"): k.word for x, k in foreign}
    if read := [
        Message("cause.board.played_as", word=quoted(word), kind=kind)
        for word, kind in kinds.items()
    ]:
        cause = Message("cause.board.other_fields", read=listed(read, 20))
        problems.warn(f"{table.sheet.place}, {table.label('kind')}", cause)
