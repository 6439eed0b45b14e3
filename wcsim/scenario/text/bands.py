"""A target band as text: `40..60`, `3..`, `..5%` or `none`."""

import re

from wcsim.message import Message
from wcsim.scenario.model.targets import SHARES, Band, Metric
from wcsim.scenario.text import cells
from wcsim.scenario.text.cells import Cell
from wcsim.scenario.text.names import quoted

_RANGE = re.compile(r"(.*?) ?(?:\.\.\.?|…| to | bis |(?<=[0-9%]) ?-) ?(.*)")
_AT_LEAST = re.compile(r"(?:>=?|≥) ?(.+)")
_AT_MOST = re.compile(r"(?:<=?|≤) ?(.+)")


def read_band(cell: Cell, metric: Metric) -> Band:
    if isinstance(cell, tuple):
        if len(cell) != 2:
            raise ValueError(f"needs two ends, low and high, not {len(cell)}")
        return Band(low=read_end(cell[0], metric), high=read_end(cell[1], metric))
    text = cells.plain_dashes(cells.text_of(cell))[:200]
    if text and cells.is_blank(text):
        return Band()
    if match := _AT_LEAST.fullmatch(text):
        return Band(low=read_end(match[1], metric))
    if match := _AT_MOST.fullmatch(text):
        return Band(high=read_end(match[1], metric))
    if match := _RANGE.fullmatch(text):
        return Band(low=read_end(match[1], metric), high=read_end(match[2], metric))
    raise cells.refused(cell, Message("cause.no_range"))


def read_end(cell: Cell, metric: Metric) -> float | None:
    if cells.is_blank(cell):
        return None
    share = cells.read_percent(cell)
    if share is not None and metric not in SHARES:
        raise ValueError(Message("cause.no_share", metric=metric, text=quoted(cell)))
    end = float(cells.read_decimal(cell) if share is None else share)
    if metric in SHARES and abs(end) > 1:
        meant = end if 0 < end <= 100 else 95
        values = {"text": quoted(cell), "share": meant / 100, "percent": meant}
        raise ValueError(Message("cause.over_whole", metric=metric, **values))
    return end


def band_text(band: Band) -> str:
    return "none" if band == Band() else f"{end_text(band.low)}..{end_text(band.high)}"


def end_text(end: float | None) -> str:
    text = "" if end is None else repr(end).removesuffix(".0")
    # 1.125 could be read as 1125.
    return f"{text}0" if re.fullmatch(r"[1-9][0-9]*\.[0-9]{3}", text) else text
