"""Quantiles from histograms that are kept per block.

A jackknife fails on a quantile itself. So the error is taken on the share of games below it, and
carried over along the distribution (Woodruff's method).
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from wcsim.stats.estimates import Array, Interval, Sample, ratio, share

# A bin with more of the games than this is one value that many games really take.
_ATOM = 0.1


@dataclass(frozen=True)
class Histogram:
    """Bin i holds values from edges[i] to edges[i + 1].

    `totals` may exceed the counts: the rest lies beyond the last bin, as unfinished games do.
    A quantile that falls there is NaN.
    """

    counts: Array
    totals: Array
    edges: Array

    @cached_property
    def _below(self) -> Array:
        counted = np.concatenate([[0], self.counts.sum(axis=0).cumsum()])
        return np.asarray(counted / max(self.totals.sum(), 1))

    def _bin(self, level: float) -> int | None:
        index = int(np.searchsorted(self._below, max(level, 1e-12) - 1e-15)) - 1
        return index if index < len(self.edges) - 1 else None

    def at(self, level: float) -> float:
        index = self._bin(level)
        if index is None:
            return np.nan
        mass = self._below[index + 1] - self._below[index]
        within = 0.5 if mass > _ATOM else (level - self._below[index]) / mass
        return float(self.edges[index] + within * (self.edges[index + 1] - self.edges[index]))

    def _up_to(self, level: float) -> Array:
        """Per block, the games up to the quantile, with their part of its own bin."""
        index = self._bin(level)
        if index is None:
            return np.asarray(self.counts.sum(axis=1))
        part = (level - self._below[index]) / (self._below[index + 1] - self._below[index])
        return np.asarray(self.counts[:, :index].sum(axis=1) + part * self.counts[:, index])

    def _levels(self, level: float) -> tuple[float, float]:
        _, low, high = share(self._up_to(level), self.totals)
        return float(low), float(high)

    def quantile(self, level: float) -> Interval:
        if self._bin(level) is None:
            return Interval(np.nan, np.nan, np.nan)
        low, high = self._levels(level)
        return self._opened(Interval(self.at(level), self.at(low), self.at(high)), low, high)

    def _opened(self, interval: Interval, low: float, high: float) -> Interval:
        """An end that lies beyond the smallest or largest value seen is not known."""
        least = 0.5 / self.totals.sum()
        ends = np.where([low < least, high > 1 - least], np.nan, interval[1:])
        return Interval(interval.value, *ends.tolist())

    def binned_quantile(self, level: float) -> Interval:
        """For wide bins, inside which nothing is known: the interval runs to their edges."""
        if self._bin(level) is None:
            return Interval(np.nan, np.nan, np.nan)
        levels = self._levels(level)
        first, last = map(self._bin, levels)
        high = np.nan if last is None else self.edges[last + 1]
        return self._opened(Interval(self.at(level), self.edges[first or 0], high), *levels)

    def sample(self, level: float) -> Sample:
        """For paired differences."""
        if self._bin(level) is None:
            return Sample(np.nan, np.full(len(self.totals), np.nan))
        # The slope is taken over twice the interval, or its own noise would spoil the coverage.
        low, high = (2 * end - level for end in self._levels(level))
        low, high = max(low, 0), min(high, self._below[-1])
        slope = (self.at(high) - self.at(low)) / (high - low)
        reached = ratio(self._up_to(level), self.totals)
        return Sample(self.at(level), self.at(level) - slope * (reached.replicates - reached.value))


def whole_numbers(counts: Array, totals: Array) -> Histogram:
    """Bin i holds the number i, spread evenly around it so that quantiles move smoothly."""
    return Histogram(counts, totals, np.arange(counts.shape[1] + 1) - 0.5)
