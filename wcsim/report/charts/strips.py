"""Single values among the many that a model gives."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from numpy.typing import ArrayLike

from wcsim.report.charts import style
from wcsim.report.charts.canvas import Axis, Canvas, numbers

_HEIGHT = 0.62


@dataclass(frozen=True)
class Strip:
    """`quantiles`: the ends of the outer band and of the inner, with the median between them."""

    label: str
    quantiles: ArrayLike
    values: ArrayLike
    at_least: ArrayLike = ()


@dataclass(frozen=True)
class Strips:
    """`keys` name the outer band, the inner, a value, and a value that is only a bound."""

    rows: Sequence[Strip]
    x: Axis
    keys: tuple[str, str, str, str]

    def draw(self, canvas: Canvas) -> None:
        axes = canvas.rows([row.label for row in self.rows], 30)
        band, mark = style.colour(0), style.colour(1)
        for line, row in enumerate(self.rows):
            ends, values, bounds = map(numbers, (row.quantiles, row.values, row.at_least))
            for low, high, alpha in (ends[0], ends[4], 0.16), (ends[1], ends[3], 0.28):
                axes.barh(line, high - low, _HEIGHT, low, color=band, alpha=alpha, linewidth=0)
            axes.vlines(ends[2], line - _HEIGHT / 2, line + _HEIGHT / 2, color=band, linewidth=1.2)
            # Each at a height of its own, so that equal values do not hide each other.
            count = len(values) + len(bounds)
            heights = line + _HEIGHT * ((np.arange(count) + 0.5) / count - 0.5)
            axes.plot(values, heights[: len(values)], "o", color=mark, markeredgewidth=0)
            axes.plot(bounds, heights[len(values) :], ">", color=mark, markerfacecolor="white")
        canvas.key(Patch(color=band, alpha=0.16, linewidth=0), self.keys[0])
        canvas.key(Patch(color=band, alpha=0.4, linewidth=0), self.keys[1])
        canvas.key(Line2D([], [], color=mark, marker="o", lw=0), self.keys[2])
        if any(len(numbers(row.at_least)) for row in self.rows):
            canvas.key(Line2D([], [], color=mark, marker=">", lw=0, mfc="white"), self.keys[3])
        axes.use_sticky_edges = False
        axes.autoscale_view(scaley=False)
        canvas.scale(axes, "x", self.x)
