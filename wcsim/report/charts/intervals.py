"""Estimates with their intervals: one to a row, or against a diagonal."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.transforms import Bbox
from numpy.typing import ArrayLike, NDArray

from wcsim.report.charts import style
from wcsim.report.charts.canvas import Axis, Canvas, Reference, Target, numbers
from wcsim.report.lettering import text_width, wrapped


@dataclass(frozen=True)
class Estimates:
    """A value for each row or point. Those that `stand_out` get a colour that `why` explains."""

    label: str
    values: ArrayLike
    low: ArrayLike | None = None
    high: ArrayLike | None = None
    stand_out: Sequence[bool] = ()
    why: str = ""

    def colours(self, index: int) -> list[str]:
        marks = list(self.stand_out) or [False] * len(numbers(self.values))
        return [style.colour(index + 1 if mark else index) for mark in marks]

    def add_keys(self, canvas: Canvas, index: int, marker: str) -> None:
        canvas.key(Line2D([], [], color=style.colour(index), marker=marker, lw=0), self.label)
        if any(self.stand_out):
            canvas.key(Line2D([], [], color=style.colour(index + 1), marker=marker, lw=0), self.why)


@dataclass(frozen=True)
class Dots:
    """A row for each label, and in it a dot or a bar for each series."""

    labels: Sequence[str]
    series: Sequence[Estimates]
    x: Axis
    bars: bool = False
    reference: Reference | None = None
    target: Target | None = None

    def draw(self, canvas: Canvas) -> None:
        count = len(self.series)
        axes = canvas.rows(list(self.labels), (12 if len(self.labels) <= 12 else 5) + 7 * count)
        measured = np.zeros(len(self.labels), dtype=bool)
        for index, series in enumerate(self.series):
            values, colours = numbers(series.values), series.colours(index)
            measured |= np.isfinite(
                values if series.low is None else np.fmin(values, numbers(series.low))
            )
            rows = np.arange(len(values)) + (index - (count - 1) / 2) * 0.7 / count
            marker = "s" if self.bars else style.MARKERS[index % len(style.MARKERS)]
            series.add_keys(canvas, index, marker)
            if self.bars:
                axes.barh(rows, values, height=0.64 / count, color=colours, alpha=0.8)
            else:
                axes.scatter(values, rows, c=colours, marker=marker, zorder=3, linewidths=0)
            if series.low is not None and series.high is not None:
                ends = numbers(series.low), numbers(series.high)
                axes.hlines(rows, *ends, colors=style.INK if self.bars else colours, linewidth=1.2)
        for row in np.flatnonzero(~measured):
            axes.text(
                0.02,
                float(row),
                canvas.language.text("chart.not_measured"),
                transform=axes.get_yaxis_transform(),
                va="center",
                color=style.MUTED,
                fontsize=style.SMALL_FONT_SIZE,
            )
        if not len(self.labels):
            canvas.say_if_empty(axes)
        axes.yaxis.grid(not self.bars)
        canvas.reference(axes, "x", self.reference)
        canvas.target(axes, self.target)
        canvas.scale(axes, "x", self.x)


@dataclass(frozen=True)
class Scatter:
    """Estimates against the values `at` which they would lie on the diagonal.

    Names are written where there is room, starting with those furthest from the diagonal.
    `slope` is a second line through zero.
    """

    names: Sequence[str]
    at: ArrayLike
    estimates: Estimates
    x: Axis
    y: Axis
    diagonal: str = ""
    slope: Reference | None = None

    def draw(self, canvas: Canvas) -> None:
        axes, series = canvas.axes(canvas.width * 0.8), self.estimates
        x, y, colours = numbers(self.at), numbers(series.values), series.colours(0)
        axes.scatter(x, y, c=colours, zorder=3, linewidths=0)
        series.add_keys(canvas, 0, "o")
        if series.low is not None and series.high is not None:
            axes.vlines(x, numbers(series.low), numbers(series.high), colors=colours, linewidth=0.8)
        known = x[np.isfinite(x)]
        if known.size:
            ends = [known.min(), known.max()]
            (line,) = axes.plot(ends, ends, color=style.MUTED, linewidth=0.9, linestyle=(0, (3, 2)))
            canvas.key(line, self.diagonal)
            if self.slope:
                heights = [end * self.slope.value for end in ends]
                (line,) = axes.plot(ends, heights, color=style.colour(2), linewidth=1, scaley=False)
                canvas.key(line, self.slope.label)
        axes.margins(0.08)
        canvas.say_if_empty(axes, y)
        canvas.scale(axes, "x", self.x)
        canvas.scale(axes, "y", self.y)
        self._write_names(canvas, axes, np.column_stack([x, y]))

    def _write_names(self, canvas: Canvas, axes: Axes, points: NDArray[np.float64]) -> None:
        canvas.figure.draw_without_rendering()
        to_points = 72 / canvas.figure.dpi
        frame = Bbox(axes.bbox.get_points() * to_points)
        spots = axes.transData.transform(points) * to_points
        drawn = np.flatnonzero(np.isfinite(spots).all(axis=1))
        taken = [Bbox.from_bounds(spots[i, 0] - 2, spots[i, 1] - 2, 4, 4) for i in drawn]
        size, names = style.SMALL_FONT_SIZE, list(self.names)
        for index in sorted(drawn, key=lambda i: -abs(points[i, 1] - points[i, 0])):
            name, (x, y) = wrapped(names[index], 90, size, 2), spots[index]
            width, height = text_width(name, size), (name.count("\n") + 1) * size * 1.2
            for lift, offset in product((0, height / 2, -height / 2), (4, -4 - width)):
                box = Bbox.from_bounds(x + offset, y + lift - height / 2, width, height)
                inside = frame.contains(box.x0, box.y0) and frame.contains(box.x1, box.y1)
                if name and inside and not box.count_overlaps(taken):
                    taken.append(box)
                    _write_beside(axes, name, points[index], (4 if offset > 0 else -4, lift))
                    break


def _write_beside(
    axes: Axes, name: str, point: NDArray[np.float64], offset: tuple[float, float]
) -> None:
    axes.annotate(
        name,
        tuple(point),
        offset,
        textcoords="offset points",
        ha="left" if offset[0] > 0 else "right",
        va="center",
        fontsize=style.SMALL_FONT_SIZE,
        bbox={"facecolor": "white", "alpha": 0.75, "linewidth": 0, "pad": 0.4},
        in_layout=False,
    )
