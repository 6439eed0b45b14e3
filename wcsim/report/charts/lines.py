"""Curves with their uncertainty: lines, survival steps and percentile fans."""

from collections.abc import Sequence
from dataclasses import dataclass

from numpy.typing import ArrayLike

from wcsim.report.charts import style
from wcsim.report.charts.canvas import Axis, Canvas, Reference, Target, numbers

# A line of up to this many points marks each of them.
MOST_MARKED = 12


@dataclass(frozen=True)
class Line:
    label: str
    x: ArrayLike
    y: ArrayLike
    low: ArrayLike | None = None
    high: ArrayLike | None = None
    marked: bool = True


@dataclass(frozen=True)
class Lines:
    """With `steps`, each value holds until the next x, as in a survival curve."""

    lines: Sequence[Line]
    x: Axis
    y: Axis
    steps: bool = False
    target: Target | None = None
    reference: Reference | None = None

    def draw(self, canvas: Canvas) -> None:
        axes = canvas.axes()
        for index, line in enumerate(self.lines):
            x, colour = numbers(line.x), style.colour(index)
            marked = len(x) == 1 or (line.marked and len(x) <= MOST_MARKED and not self.steps)
            (drawn,) = axes.plot(
                x,
                numbers(line.y),
                color=colour,
                linewidth=1.1 if self.steps else 1.6,
                linestyle=style.DASHES[index % len(style.DASHES)],
                marker=style.MARKERS[index % len(style.MARKERS)] if marked else "",
                drawstyle="steps-post" if self.steps else "default",
            )
            canvas.key(drawn, line.label)
            if line.low is None or line.high is None:
                continue
            low, high = numbers(line.low), numbers(line.high)
            axes.fill_between(
                x,
                low,
                high,
                color=colour,
                alpha=0.2,
                linewidth=0,
                step="post" if self.steps else None,
            )
            if marked:
                axes.vlines(x, low, high, color=colour, linewidth=1)
        canvas.say_if_empty(axes, *(line.y for line in self.lines))
        canvas.reference(axes, "y", self.reference)
        canvas.target(axes, self.target)
        canvas.scale(axes, "x", self.x, grid=False)
        canvas.scale(axes, "y", self.y)


@dataclass(frozen=True)
class Band:
    label: str
    low: ArrayLike
    high: ArrayLike


@dataclass(frozen=True)
class Fan:
    """A middle line inside bands of percentiles, the widest band first."""

    middle: Line
    bands: Sequence[Band]
    x: Axis
    y: Axis
    target: Target | None = None
    reference: Reference | None = None

    def draw(self, canvas: Canvas) -> None:
        axes, x, colour = canvas.axes(), numbers(self.middle.x), style.colour(0)
        (middle,) = axes.plot(x, numbers(self.middle.y), color=colour)
        canvas.key(middle, self.middle.label)
        for depth, band in enumerate(self.bands, start=1):
            low, high = numbers(band.low), numbers(band.high)
            alpha = 0.3 * depth / len(self.bands)
            shade = axes.fill_between(x, low, high, color=colour, alpha=alpha, linewidth=0)
            canvas.key(shade, band.label)
        canvas.say_if_empty(axes, self.middle.y)
        canvas.reference(axes, "y", self.reference)
        canvas.target(axes, self.target)
        canvas.scale(axes, "x", self.x, grid=False)
        canvas.scale(axes, "y", self.y)
