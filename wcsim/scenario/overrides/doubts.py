"""Values that could be meant in two ways, such as `2` for twice the price, or that do nothing."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from fractions import Fraction

from wcsim.message import Message
from wcsim.scenario.overrides.keys import Editable
from wcsim.scenario.overrides.property_keys import HALF
from wcsim.scenario.text import cells
from wcsim.scenario.text.cells import Cell
from wcsim.scenario.text.changes import read_change
from wcsim.scenario.text.names import fold

# A sum this many times smaller than the present one is hardly meant as a sum.
_FAR_BELOW = 20
_LEAST_PERCENT = 5
_USUAL_PERCENT = 200  # up to here, a number for many different prices may lack its % sign


class Author(Enum):
    """Where a value comes from, which decides how far it is trusted."""

    PROGRAM = auto()
    FILE = auto()  # wcsim writes any setting as a bare number, but never a card's key
    OPTION = auto()


def refuse_unclear(
    key: str, cell: Cell, editables: Sequence[Editable], author: Author, *, on_board: bool
) -> None:
    """The editables hold the values before the change. Raises ValueError."""
    present, text = _numbers(editables), cells.text_of(cell)
    if author is Author.PROGRAM or not present:
        return
    if editables[0].counts_percent:
        amount = _bare_amount(text)
        if author is Author.OPTION and _factor_meant(text, amount, present, author):
            raise ValueError(Message("cause.percent_or_factor", key=key, amount=amount))
    elif re.fullmatch(r"[0-9.,]+", number := cells.without_percent(text)) and number != text:
        if 0 < (percent := cells.read_decimal(number)) < _LEAST_PERCENT:
            forms = {"change": _scaled(key, percent), "factor": f"{key}=x{float(percent) / 100:g}"}
            raise ValueError(Message("cause.leaves_only", text=text, **forms))
    elif editables[0].is_money and (on_board or author is Author.OPTION):
        amount = _bare_amount(text)
        if amount and (factor := _factor_meant(text, amount, present, author)):
            advice = {"change": _scaled(key, factor), "percent": round(100 * factor)}
            if editables[0].parts:
                raise ValueError(Message("cause.list_or_factor", text=text, **advice))
            sum_of = {"amount": amount, "sum": f"{key}={amount}b"}
            raise ValueError(Message("cause.sum_or_factor", text=text, **advice, **sum_of))


def _bare_amount(text: str) -> int:
    """0 for anything but a whole number without a unit."""
    try:
        return cells.read_whole(text) if re.fullmatch("[0-9.,]+", text) else 0
    except ValueError:
        return 0


def _factor_meant(text: str, amount: int, present: list[int], author: Author) -> Fraction | None:
    """For a sum that looks as much like a factor or a percentage."""
    least, kinds = min(filter(None, present), default=0), len(set(present))
    if 1 < amount < 10 and (least >= _FAR_BELOW * amount or (kinds > 1 and amount < least)):
        return Fraction(amount)
    # A file that gives two cards one price must stay readable.
    if kinds <= (1 if author is Author.OPTION else 2) or amount == 100:
        return None
    if re.fullmatch("[1-9][.,][0-9]{3}", text) and amount > max(present):
        return Fraction(amount, 1000)
    is_usual = author is Author.OPTION and amount <= _USUAL_PERCENT
    if amount < least or is_usual:
        return Fraction(amount, 1 if amount < 10 else 100)
    return None


def idle_change(
    cell: Cell, before: Sequence[Editable], after: Sequence[Editable], author: Author
) -> str:
    """The warning for a change that left every value as it was. Raises ValueError."""
    present = _numbers(before)
    if not present or present != _numbers(after) or not _means_a_change(cell, before[0]):
        return ""
    if any(present):
        key = "cause.rounded_away" if before[0].is_money else "cause.rounded_to_whole"
        return Message(key, step=before[0].step)
    if author is Author.OPTION:
        raise ValueError(Message("cause.share_of_nothing"))
    return Message("cause.share_of_nothing")


def _means_a_change(cell: Cell, editable: Editable) -> bool:
    """Only a factor can be rounded away. `half` is also what a mortgage usually is."""
    if editable.counts_percent or fold(cells.text_of(cell)) in HALF:
        return False
    return (change := read_change(cell, lambda _: 0)) is not None and change.factor not in (0, 1)


def _numbers(editables: Sequence[Editable]) -> list[int]:
    values = [each.value for editable in editables for each in editable.parts or (editable,)]
    return values if all(type(value) is int for value in values) else []


def _scaled(key: str, factor: Fraction) -> str:
    return f"{key}={round(100 * factor)}%"
