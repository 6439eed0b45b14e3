"""The share of games that are over by each minute, as the coordinates of a drawing."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from wcsim.report.sections.writer import Writer
from wcsim.scenario.model.targets import Band

_LEFT, _RIGHT, _TOP, _BOTTOM = 44, 466, 8, 138
_SHOWN = 0.97
_STEPS = (1, 2, 5, 10, 15, 30, 60, 120, 240, 600)
_MOST_TICKS = 8


def _end_of(table: pd.DataFrame) -> float:
    """The minute by which nearly all the games that end are over."""
    if not table["over"].max():
        return float(table["minute"].max())
    return float(table["minute"][table["over"] >= _SHOWN * table["over"].max()].iloc[0])


def curve(
    say: Writer,
    tables: Sequence[pd.DataFrame],
    target: Band | None,
    real: Sequence[tuple[float, bool, str]],
) -> dict[str, Any]:
    """`real`: of each game that people played, its minutes, if it was broken off, its version."""
    longest = max(*map(_end_of, tables), *(minutes * 1.08 for minutes, *_ in real), 1)
    hours = 60 * int(np.ceil(longest / _MOST_TICKS / 60))
    step = next((each for each in _STEPS if longest <= each * _MOST_TICKS), hours)
    end = step * (int(longest // step) + 1)

    def x(minute: float) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * min(max(minute / end, 0), 1), 1)

    def y(share: float) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * share, 1)

    def points(table: pd.DataFrame, column: str) -> list[str]:
        minutes = [*table["minute"][table["minute"] < end], end]
        shares = np.interp(minutes, table["minute"], table[column].fillna(0))
        return [f"{x(minute)},{y(share)}" for minute, share in zip(minutes, shares, strict=True)]

    lines = [
        {
            "line": " ".join(points(each, "over")),
            "band": " ".join(points(each, "over_low") + points(each, "over_high")[::-1]),
        }
        for each in tables
    ]
    return {
        "frame": {"left": _LEFT, "right": _RIGHT, "top": _TOP, "bottom": _BOTTOM},
        "baseline": lines[0] if lines[1:] else None,
        "now": lines[-1],
        "minutes": [(x(each), say.language.number(each)) for each in range(0, end + 1, step)],
        "shares": [(y(each), say.language.percent(each, 0)) for each in (0, 0.25, 0.5, 0.75, 1)],
        "target": target and (x(target.low or 0), x(target.high or end), y(0.5)),
        "real": [
            (x(minutes), say.language.number(minutes), *rest) for minutes, *rest in sorted(real)
        ],
    }
