"""Where a falling line crosses zero, with Fieller's interval."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wcsim.stats.estimates import Array, Interval, Sample

_GRID_POINTS = 2001


@dataclass(frozen=True)
class Crossing:
    """The fitted line over the range that was tried. Nothing is claimed outside it."""

    grid: Array
    line: Sample

    @property
    def side(self) -> int:
        """-1 or 1 if the line crosses below or above the range; else 0."""
        heights = self.line.value
        return 1 if heights.min() > 0 else -1 if heights.max() < 0 else 0

    @property
    def value(self) -> float:
        """Outside the range, its end."""
        if self.side:
            return float(self.grid[0 if self.side < 0 else -1])
        return float(self.grid[np.abs(self.line.value).argmin()])

    @property
    def error(self) -> float:
        """Of the line's height, where it crosses."""
        return float(self.line.error[np.abs(self.grid - self.value).argmin()])

    def interval(self, comparisons: int = 1, errors: Sequence[float] = ()) -> Interval:
        """From the last point surely above zero to the first surely below. An open end is NaN.

        `errors` are those of the like crossings that it is compared with.
        """
        _, low, high = self.line.among(np.array(errors), comparisons)
        above = self.grid[(low > 0) & (self.grid <= self.value)]
        below = self.grid[(high < 0) & (self.grid >= self.value)]
        return Interval(
            self.value, above.max() if above.size else np.nan, below.min() if below.size else np.nan
        )


def fit_crossing(points: Array, heights: Sample, weights: Array) -> Crossing:
    """A weighted least-squares line through the heights measured at these points."""
    grid = np.linspace(points.min(), points.max(), _GRID_POINTS)
    centre = np.average(points, weights=weights)
    slope = weights * (points - centre) / np.sum(weights * (points - centre) ** 2)
    predict = (weights / weights.sum())[:, None] + np.outer(slope, grid - centre)
    return Crossing(grid, Sample(heights.value @ predict, heights.replicates @ predict))
