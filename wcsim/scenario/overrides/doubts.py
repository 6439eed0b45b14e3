"""Values that were probably meant as a change: `+100`, `*2`, or `2` for twice."""

import re
from collections.abc import Sequence
from fractions import Fraction

from wcsim.message import Message, counted, joined
from wcsim.scenario.overrides.keys import Editable
from wcsim.scenario.text import cells
from wcsim.scenario.text.cells import Cell

_NUMBER = r"([0-9]{1,3}(?:[.,][0-9]{1,2})?)"
_TIMES = re.compile(rf"[*x×] ?{_NUMBER}|{_NUMBER} ?(?:[*x×]|times|mal|-?fach)")
_DIVIDED = re.compile(rf"[/:÷] ?{_NUMBER}")
_FACTOR_WORDS = {"double": 2, "twice": 2, "doppelt": 2, "half": 0.5, "halb": 0.5}
# A sum this many times smaller than the present one is hardly meant as a sum.
_FAR_BELOW = 20
_LEAST_PERCENT = 5


def value_doubt(key: str, cell: Cell, editables: Sequence[Editable]) -> str:
    """For a value that was accepted. The editables hold the values before it."""
    present, text = _numbers(editables), _as_typed(key, cell)
    key = key.strip().rstrip("-")
    if not present or not text:
        return ""
    if text.endswith("%"):
        share = cells.read_percent(text.lstrip("+-"))
        if share and 1 <= 100 * share < _LEAST_PERCENT:
            advice = Message("cause.times", factor=text[:-1], change=_scaled(key, 100 * share))
            return Message("cause.leaves_only", text=text, advice=advice)
        return ""
    if (amount := _whole(text)) is None:
        return ""
    sets = counted("cause.sets", len(present), amount=f"{abs(amount)}{'b' * editables[0].is_money}")
    if text[0] in "+-" and amount and any(present):
        verb = "add" if amount > 0 else "subtract"
        return Message(
            f"cause.does_not_{verb}", sets=sets, advice=_sum_advice(key, amount, present)
        )
    if not editables[0].is_money or not re.fullmatch("[0-9.,]+", text) or not amount:
        return ""
    meant = _factor_advice(key, text, amount, present)
    return meant and joined([sets, meant], "; ")


def _factor_advice(key: str, text: str, amount: int, present: list[int]) -> str:
    """For a sum that looks more like a factor or a percentage."""
    if 1 < amount < 10 and min(present) >= _FAR_BELOW * amount:
        return Message("cause.times", factor=amount, change=_scaled(key, amount))
    if len(set(present)) > 2:
        if amount < min(present):
            change = _scaled(key, Fraction(amount, 100))
            return Message("cause.of_each", percent=amount, change=change)
        if re.fullmatch("[1-9][.,][0-9]{3}", text) and amount > max(present):
            return Message("cause.a_factor", change=_scaled(key, Fraction(amount, 1000)))
    return ""


def refusal_advice(key: str, cell: Cell, editables: Sequence[Editable]) -> str:
    """For a value that was refused: the form that was probably meant, if there is one."""
    present, text = _numbers(editables), _as_typed(key, cell).lower()
    key = key.strip().rstrip("-")
    if not present or key.endswith("percent"):
        return ""
    factor: Fraction | float | None = _FACTOR_WORDS.get(text)
    if times := _TIMES.fullmatch(text):
        factor = cells.read_decimal(times[1] or times[2])
    elif (divided := _DIVIDED.fullmatch(text)) and cells.read_decimal(divided[1]):
        factor = 1 / cells.read_decimal(divided[1])
    elif editables[0].parts and re.fullmatch("[1-9]", text):
        factor = int(text)
    if factor is not None:
        return Message("cause.times", factor=f"{float(factor):.3g}", change=_scaled(key, factor))
    if text[:1] in ("+", "-") and (amount := _whole(text)):
        return _sum_advice(key, amount, present)
    return ""


def rounding_doubt(cell: Cell, before: Sequence[Editable], after: Sequence[Editable]) -> str:
    """For a percentage."""
    present = _numbers(before)
    if not present or present != _numbers(after) or cells.read_percent(cell) == 1:
        return ""
    if not any(present):
        return "changes nothing, as the present value is 0; give a number"
    step = f"steps of {before[0].step}b" if before[0].is_money else "whole numbers"
    return f"changes nothing, because of rounding to {step}; give a number, or a larger change"


def _as_typed(key: str, cell: Cell) -> str:
    """The key of `bonus.cash-=50` is found in spite of its dash."""
    text = cells.plain_dashes(cells.text_of(cell))
    return f"-{text}" if key.strip().endswith("-") else text


def _numbers(editables: Sequence[Editable]) -> list[int]:
    values = [each.value for editable in editables for each in editable.parts or (editable,)]
    return values if all(type(value) is int for value in values) else []


def _whole(text: str) -> int | None:
    try:
        return cells.read_whole(text, money=True)
    except ValueError:
        return None


def _scaled(key: str, factor: Fraction | float) -> str:
    return f"{key}={round(100 * factor)}%"


def _sum_advice(key: str, amount: int, present: list[int]) -> str:
    difference = Message("cause.more" if amount > 0 else "cause.less", amount=abs(amount))
    mean = Fraction(sum(present), len(present))
    if mean + amount < 0 or not mean:
        return Message("cause.new_value")
    if len(set(present)) == 1:
        change = f"{key}={mean + amount}"
        return Message("cause.sum", difference=difference, present=mean, change=change)
    change = _scaled(key, (mean + amount) / mean)
    return Message("cause.sum_on_average", difference=difference, change=change)
