"""Parts of a whole. Negative parts stack the other way from zero."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wcsim.report.charts import style
from wcsim.report.charts.canvas import Axis, Canvas, numbers

Parts = Mapping[str, ArrayLike]


@dataclass(frozen=True)
class StackedBars:
    labels: Sequence[str]
    parts: Parts
    x: Axis

    def draw(self, canvas: Canvas) -> None:
        axes = canvas.rows(list(self.labels), 20 if len(self.labels) <= 12 else 12)
        for index, (label, start, size) in enumerate(_stacked(self.parts)):
            if len(size):
                bars = axes.barh(range(len(size)), size, 0.68, start, **_fill(index))
                canvas.key(bars[0], label)
        canvas.say_if_empty(axes, *self.parts.values())
        canvas.scale(axes, "x", self.x)


@dataclass(frozen=True)
class StackedAreas:
    at: ArrayLike
    parts: Parts
    x: Axis
    y: Axis

    def draw(self, canvas: Canvas) -> None:
        axes = canvas.axes()
        for index, (label, start, size) in enumerate(_stacked(self.parts)):
            area = axes.fill_between(numbers(self.at), start, start + size, **_fill(index))
            area.sticky_edges.y.append(0)
            canvas.key(area, label)
        axes.margins(x=0)
        canvas.say_if_empty(axes, *self.parts.values())
        canvas.scale(axes, "x", self.x, grid=False)
        canvas.scale(axes, "y", self.y)


def _stacked(parts: Parts) -> Iterator[tuple[str, NDArray[np.float64], NDArray[np.float64]]]:
    above = below = np.zeros(1)
    for label, values in parts.items():
        size = np.nan_to_num(numbers(values))
        # A part that is only ever negative stays below zero where it vanishes.
        negative = (size < 0) | (size <= 0).all()
        yield label, np.where(negative, below, above), size
        above, below = above + size.clip(min=0), below + size.clip(max=0)


def _fill(index: int) -> dict[str, Any]:
    """Once the colours are used up, they come again hatched."""
    hatch = ("", "////", "....")[index // len(style.PALETTE) % 3]
    return {"facecolor": (style.colour(index), 0.8), "ec": "white", "lw": 0.5, "hatch": hatch}
