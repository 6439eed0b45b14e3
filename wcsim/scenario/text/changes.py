"""A value that is given by the present one: `120%`, `+100`, `-10%`, `x2`."""

import math
import re
from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from wcsim.message import Message
from wcsim.scenario.text import cells
from wcsim.scenario.text.cells import Cell

_FEW_STEPS = 5
_SIGNED = [
    (re.compile(r"(?:\+|plus) ?([^+-].*)|([0-9].*) (?:more|higher|mehr|höher)"), 1),
    (re.compile(r"(?:-|minus) ?([^+-].*)|([0-9].*) (?:less|fewer|lower|weniger|niedriger)"), -1),
]
_NUMBER = r"([0-9.,]+)"
_TIMES = re.compile(rf"(?:[*x×]|mal) ?{_NUMBER}|{_NUMBER} ?(?:[*x×]|times|mal|-?fach)")
_DIVIDED = re.compile(rf"[/÷] ?{_NUMBER}")
_FACTORS = {"double": 2, "twice": 2, "doppelt": 2, "half": 0.5, "halb": 0.5, "hälfte": 0.5}


class Change(NamedTuple):
    factor: Fraction = Fraction(1)
    amount: int = 0

    def of(self, value: int, step: int) -> int:
        return scaled(value, self.factor, step) + self.amount


def scaled(value: int, factor: Fraction, step: int) -> int:
    """Rounded half up to the step, but never the wrong way, and to 0 only by 0%."""
    if factor in (0, 1):
        return value * int(factor)
    if value < _FEW_STEPS * step:
        step = math.gcd(value, step)  # a lone fee of 6 among tens must not jump to 10
    rounded = math.floor(value * factor / step + Fraction(1, 2)) * step
    return max(rounded, value) if factor > 1 else min(max(rounded, step), value)


def _typed(cell: Cell) -> str:
    return cells.plain_dashes(cells.text_of(cell)).lower() if isinstance(cell, str) else ""


def _sign_and_size(text: str) -> tuple[int, str]:
    """The sign is 0 if there is none."""
    for form, sign in _SIGNED:
        if found := form.fullmatch(text):
            return sign, found[1] or found[2]
    return 0, text


def is_change(cell: Cell, *, counts_percent: bool = False) -> bool:
    """Whether its result depends on the present value."""
    text = _typed(cell)
    is_factor = text in _FACTORS or _TIMES.fullmatch(text) or _DIVIDED.fullmatch(text)
    is_share = not counts_percent and cells.without_percent(text) != text
    return bool(is_factor or is_share or _sign_and_size(text)[0])


def read_change(
    cell: Cell, read_amount: Callable[[Cell], int], *, counts_percent: bool = False
) -> Change | None:
    """None for a plain value. For a setting that `counts_percent`, 25% is the amount 25."""
    text = _typed(cell)
    if text in _FACTORS:
        return Change(Fraction(_FACTORS[text]))
    if times := _TIMES.fullmatch(text):
        return Change(cells.read_decimal(times[1] or times[2]))
    if divided := _DIVIDED.fullmatch(text):
        if not (divisor := cells.read_decimal(divided[1])):
            raise cells.refused(cell, Message("cause.value.by_zero"))
        return Change(1 / divisor)
    sign, size = _sign_and_size(text)
    if counts_percent or (share := cells.read_percent(size)) is None:
        return Change(amount=sign * read_amount(size)) if sign else None
    if (factor := 1 + sign * share if sign else share) < 0:
        raise cells.refused(cell, Message("cause.value.below_nothing"))
    return Change(factor)
