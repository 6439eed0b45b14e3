"""A row of a comparison as text: the two figures, their difference, and the verdicts."""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

from wcsim.message import MISSING
from wcsim.report.language import digits_for_width, outwards
from wcsim.report.sections.writer import Writer, interval_in
from wcsim.scenario.model.targets import SHARES, Metric
from wcsim.stats.estimates import Interval
from wcsim.studies.comparing.differences import ChangeVerdict
from wcsim.studies.comparing.narrowing import AtTable
from wcsim.studies.core.judging import Standing

Row = Mapping[Any, Any]
# What half the width of a bar stands for: points of a share, or a part of anything else.
_SHARE_REACH, _PART_REACH = 0.12, 0.3


class Figure(NamedTuple):
    value: str
    interval: str = ""


def figure(say: Writer, row: Row, side: str) -> Figure:
    """Both sides have the same digits."""
    value, low, high = interval = interval_in(row, side)
    is_share = row["metric"] in SHARES
    if math.isnan(value + high - low) or Metric(row["metric"]).traits.is_count:
        shown, _, ends = say.measured(Metric(row["metric"]), interval).partition(" (")
        return Figure(shown, ends.removesuffix(")"))
    scale = 100 if is_share else 1
    widths = [row[f"{each}_high"] - row[f"{each}_low"] for each in "ab"]
    digits = _digits(scale * max(x for x in widths if not math.isnan(x)), is_share)
    ends = (
        say.language.span(*outwards(low * scale, high * scale, digits), digits)
        if low != high
        else ""
    )
    return Figure(say.figure(Metric(row["metric"]), value, digits), ends)


def _digits(width: float, is_share: bool) -> int:
    return min(digits_for_width(width), 1 if is_share else 2)


def change(say: Writer, interval: Interval, *, is_share: bool) -> Figure:
    """Of a share, in points."""
    value, low, high = map(float, interval.times(100 if is_share else 1))
    digits = _digits(high - low, is_share)
    low, high = outwards(low, high, digits)
    middle, start, end = (say.language.number(x, digits, signed=True) for x in (value, low, high))
    if math.isnan(low) and math.isnan(high):
        return Figure(MISSING)
    form = "at_most" if math.isnan(low) else "at_least" if math.isnan(high) else "range"
    ends = say(f"number.{form}", low=start, high=end)
    if math.isnan(value):
        return Figure(ends)
    return Figure(say("workbench.score.points", value=middle) if is_share else middle, ends)


def _bar(row: Row) -> tuple[float, float, float] | None:
    """The interval's start, its width and its middle, from 0 to 100. No change is at 50."""
    reach = _SHARE_REACH if row["metric"] in SHARES else _PART_REACH * abs(row["a"])
    if not reach > 0 or math.isnan(row["difference_high"] - row["difference_low"]):
        return None
    places = (
        round(50 + 47 * min(max(x / reach, -1), 1), 1) for x in interval_in(row, "difference")
    )
    middle, low, high = places
    return low, round(high - low, 1), middle


def compared(say: Writer, row: Row, *, is_last: bool) -> dict[str, Any]:
    verdict = ChangeVerdict(row["verdict"])
    kind, word = verdict.name.lower(), say.word("verdict", verdict.value)
    if verdict == ChangeVerdict.UNCLEAR and not is_last:
        word = say("workbench.score.not_yet")
    elif verdict == ChangeVerdict.TOO_SMALL:
        word = say("workbench.score.too_small")
    difference = interval_in(row, "difference")
    return {
        "a": figure(say, row, "a"),
        "b": figure(say, row, "b"),
        "change": change(say, difference, is_share=row["metric"] in SHARES),
        "bar": _bar(row),
        "verdict": kind,
        "word": word,
        "is_missed": row["b_target"] == Standing.MISSED,
    }


def rows_of(table: AtTable) -> dict[Metric, Row]:
    return {Metric(row["metric"]): row for row in table.differences.to_dict("records")}
