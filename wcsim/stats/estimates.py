"""Estimates from blocks of independent games, with 95% intervals from a jackknife over blocks.

Every argument named `blocks`, `events` or `trials` holds one total per block along its first axis.
"""

from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtri, stdtrit

Array = NDArray[Any]
ALPHA = 0.05
FEW_BLOCKS = 10


class Interval(NamedTuple):
    """Numbers or arrays. NaN where nothing was measured."""

    value: Any
    low: Any
    high: Any

    def columns(self, name: str) -> dict[str, Any]:
        return {name: self.value, f"{name}_low": self.low, f"{name}_high": self.high}

    def __neg__(self) -> "Interval":
        return Interval(-self.value, -self.high, -self.low)

    def for_many(self, comparisons: int, blocks: int | None = None) -> "Interval":
        """Widened by Bonferroni's rule. A bare lower bound stays."""
        if np.isnan(self.value) or comparisons == 1:
            return self
        value, factor = self.value, critical_value(blocks, comparisons) / critical_value(blocks)
        below, above = value - self.low, self.high - value
        return Interval(value, value - below * factor, value + above * factor)

    def times(self, factor: Any) -> "Interval":
        return Interval(self.value * factor, self.low * factor, self.high * factor)


@cache
def critical_value(blocks: int | None, comparisons: int = 1) -> float:
    """Student's t, or the normal value for None. Bonferroni's rule allows for many comparisons."""
    level = 1 - ALPHA / 2 / comparisons
    if blocks is None:
        return float(ndtri(level))
    return float(stdtrit(blocks - 1, level)) if blocks > 1 else np.nan


def divide(top: Any, bottom: Any) -> Any:
    return np.true_divide(top, np.where(bottom != 0, bottom, np.nan))[()]


@dataclass(frozen=True)
class Sample:
    """A statistic, and what it would be without each block. Subtracting two pairs their blocks."""

    value: Any
    replicates: Array

    def __sub__(self, other: "Sample") -> "Sample":
        return Sample(self.value - other.value, self.replicates - other.replicates)

    def __getitem__(self, index: Any) -> "Sample":
        return Sample(self.value[index], self.replicates[:, index])

    def rescaled(self, factor: Any, shift: float = 0) -> "Sample":
        return Sample(self.value * factor + shift, self.replicates * factor + shift)

    @property
    def error(self) -> Any:
        # Measured from the first replicate, so that equal replicates give exactly 0.
        spread = np.std(self.replicates - self.replicates[0], axis=0)
        return spread * np.sqrt(len(self.replicates) - 1)

    def interval(self, comparisons: int = 1, floor: float = -np.inf) -> Interval:
        reach = critical_value(len(self.replicates), comparisons) * self.error
        return Interval(self.value, np.maximum(self.value - reach, floor), self.value + reach)

    def among(self, errors: Array, comparisons: int) -> Interval:
        """For one of many like estimates with these `errors`, such as the buy edges of a board.

        A few blocks tell each one's error so roughly that Student's t would hide nearly
        everything. So each is taken to err at least as much as they do on average.
        """
        blocks, error = len(self.replicates), self.error
        if not 1 < blocks < FEW_BLOCKS or not (known := errors[~np.isnan(errors)]).size:
            return self.interval(comparisons)
        typical = np.sqrt(np.mean(known**2))
        pooled = critical_value(known.size * (blocks - 1) + 1, comparisons)
        reach = np.maximum(critical_value(blocks) * error, pooled * np.maximum(error, typical))
        return Interval(self.value, self.value - reach, self.value + reach)


def ratio(events: Array, trials: Array) -> Sample:
    """Total events over total trials. `trials` may lack the trailing axes of `events`."""
    trials = trials.reshape(trials.shape + (1,) * (events.ndim - trials.ndim))
    # Floats, since a sum over blocks may pass 64 bits.
    top, bottom = events.sum(axis=0, dtype=float), trials.sum(axis=0, dtype=float)
    return Sample(divide(top, bottom), divide(top - events, bottom - trials))


def mean(events: Array, trials: Array, comparisons: int = 1) -> Interval:
    """Of something never negative. Not seen in n trials, it may still be up to 3.7 / n."""
    value, low, high = ratio(events, trials).interval(comparisons, floor=0)
    trials = trials.reshape(trials.shape + (1,) * (events.ndim - trials.ndim))
    unseen = divide(-np.log(ALPHA / 2 / comparisons), trials.sum(axis=0))
    return Interval(
        value, np.where(value == 0, 0.0, low)[()], np.where(value == 0, unseen, high)[()]
    )


def mean_amount(amounts: Array, trials: Array, largest: Any) -> Interval:
    """Of sums such as money. Where none was seen, each event that was missed may be `largest`."""
    value, low, high = mean(amounts, trials)
    return Interval(value, low, np.where(value == 0, high * largest, high)[()])


def share(events: Array, trials: Array, comparisons: int = 1) -> Interval:
    """Wilson's interval, on fewer trials where events within a game hang together.

    Unlike the plain jackknife it stays within 0 to 1, and is not empty for 0 of n.
    """
    sample = ratio(events, trials)
    count = trials.reshape(trials.shape + (1,) * (events.ndim - trials.ndim)).sum(axis=0)
    chance = sample.value
    normal, student = (critical_value(blocks, comparisons) for blocks in (None, len(events)))
    # The jackknife's own error is known only from the blocks, hence Student's value for it.
    effective = np.fmin(
        divide(chance * (1 - chance), (sample.error * student / normal) ** 2), count
    )
    square = divide(normal**2, effective)
    centre = (chance + square / 2) / (1 + square)
    reach = np.sqrt(square * chance * (1 - chance) + square**2 / 4) / (1 + square)
    low, high = np.clip(centre - reach, 0, chance), np.clip(centre + reach, chance, 1)
    return Interval(chance, low, high)


def largest_gap(rates: Sample) -> tuple[Sample, Interval]:
    """Highest minus lowest of several rates.

    Noise alone makes that gap positive, so its interval holds for all pairs at once, and reaches
    0 unless some pair really differs.
    """
    count = len(rates.value)
    pairs = Sample(
        rates.value[:, None] - rates.value[None, :],
        rates.replicates[:, :, None] - rates.replicates[:, None, :],
    )
    _, low, high = pairs.interval(comparisons=count * (count - 1) // 2)
    gap = Sample(np.ptp(rates.value), np.ptp(rates.replicates, axis=1))
    return gap, Interval(gap.value, np.max(low), np.minimum(np.max(high), 1.0))
