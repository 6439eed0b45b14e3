"""A target band as text: `40..60`, `at least 3`, `höchstens 12,5 %` or `none`."""

import re
from fractions import Fraction

from wcsim.message import Message
from wcsim.scenario.model.targets import SHARES, Band, Metric
from wcsim.scenario.text import cells, times
from wcsim.scenario.text.cells import Cell
from wcsim.scenario.text.names import fold, quoted
from wcsim.scenario.text.ranges import Range, find_range, read_range

_THOUSANDS = re.compile(r"[1-9][0-9]?[.,][0-9]{3}")


def read_band(cell: Cell, metric: Metric) -> Band:
    if isinstance(cell, tuple):
        if len(cell) != 2:
            raise ValueError(Message("cause.value.two_ends", count=len(cell)))
        return Band(low=read_end(cell[0], metric), high=read_end(cell[1], metric))
    text = cells.text_of(cell)
    if metric.traits.is_count and fold(text) in ("keine", "kein"):
        raise cells.refused(cell, Message("cause.none_or_zero"))
    if text and cells.is_blank(text):
        return Band()
    if cells.without_percent(text) == "0":
        return Band(high=0)
    typed = read_range(cell)
    ends = typed if _starts_with_share(typed, metric) else typed.with_units
    low, high = read_end(ends.low, metric), read_end(ends.high, metric)
    gap = ends.is_strict and metric.traits.is_count
    return Band(low=None if low is None else low + gap, high=None if high is None else high - gap)


def _starts_with_share(ends: Range, metric: Metric) -> bool:
    """`0.05..10%` starts at 5%, but `0,5-2 %` cannot start at 50%."""
    if metric not in SHARES or not ends.high or not re.fullmatch("0[.,][0-9]+", ends.low):
        return False
    return cells.read_decimal(ends.low) <= _figure(ends.high, metric)


def read_side(cell: Cell, metric: Metric, side: str) -> float | None:
    """The end `low` or `high`, which may say so itself: `at most 90`."""
    if find_range(cell) is None:
        return read_end(cell, metric)
    ends = dict(read_band(cell, metric))
    end: float | None = ends.pop(side)
    if any(other is not None for other in ends.values()):
        raise cells.refused(cell, Message("cause.value.one_end", side=side))
    return end


def read_end(cell: Cell, metric: Metric) -> float | None:
    if cells.is_blank(cell):
        return None
    if cells.text_of(cell).startswith("+"):
        raise cells.refused(cell, Message("cause.signed_target"))
    end = float(_figure(cell, metric))
    if metric in SHARES and abs(end) > 1:
        meant = end if 0 < end <= 100 else 95
        values = {"text": quoted(cell), "share": meant / 100, "percent": meant}
        raise ValueError(Message("cause.over_whole", metric=metric, **values))
    return end


def _figure(cell: Cell, metric: Metric) -> Fraction | float:
    if not isinstance(cell, str):
        return cells.read_decimal(cell)
    text = cells.text_of(cell)
    if (number := cells.without_percent(text)) != text:
        if metric not in SHARES:
            raise ValueError(Message("cause.no_share", metric=metric, text=quoted(cell)))
        # No share has thousands.
        return cells.read_decimal(number + "0" * bool(_THOUSANDS.fullmatch(number))) / 100
    if metric.endswith("minutes") and times.has_unit(text):
        return times.read_duration(text)
    if metric.endswith(("minutes", "rounds", "wait")):
        text = text if metric.endswith("minutes") else cells.without_rounds(text)
        if _THOUSANDS.fullmatch(text):
            return cells.read_whole(text)
    return cells.read_decimal(text)


def band_text(band: Band) -> str:
    return "none" if band == Band() else f"{end_text(band.low)}..{end_text(band.high)}"


def end_text(end: float | None) -> str:
    text = "" if end is None else repr(end).removesuffix(".0")
    # 1.125 could be read as 1125.
    return f"{text}0" if re.fullmatch(r"[1-9][0-9]*\.[0-9]{3}", text) else text
