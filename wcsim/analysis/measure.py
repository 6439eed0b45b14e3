"""One measured figure, with the doubt that more games would not remove."""

from dataclasses import dataclass, replace

import numpy as np

from wcsim.scenario.model.targets import Metric
from wcsim.stats.estimates import Interval, Sample

UNKNOWN = Interval(np.nan, np.nan, np.nan)


@dataclass(frozen=True)
class Measure:
    """What the round cap cuts off has no value, and only its lower bound."""

    sample: Sample
    interval: Interval
    describes_game: bool = True  # not if it shows the skill of unequal bots
    # How much of the interval, below and above, is not the luck of the dice.
    widening: tuple[float, float] = (0, 0)
    cases: float = np.inf  # for a mean, how many it is taken over
    never_happens: bool = False  # such as a wait, where nobody goes out

    @property
    def judged(self) -> Interval:
        """What a target is held against."""
        return self.interval if self.describes_game else UNKNOWN

    @property
    def is_missing(self) -> bool:
        return bool(np.isnan(self.interval.value) and np.isnan(self.interval.low))

    @property
    def is_bound(self) -> bool:
        return bool(np.isnan(self.interval.value)) and not self.is_missing

    def rescaled(self, factor: float, shift: float = 0) -> "Measure":
        moved = Interval(*(end * factor + shift for end in self.interval))
        widening = self.widening[0] * factor, self.widening[1] * factor
        return replace(
            self, sample=self.sample.rescaled(factor, shift), interval=moved, widening=widening
        )

    def widened(self, below: float, above: float, most: float = np.inf) -> "Measure":
        """For a figure from 0 to `most`."""
        value, low, high = self.interval
        wider = Interval(
            value, np.maximum(low - below, np.minimum(low, 0)), np.minimum(high + above, most)
        )
        return replace(
            self, interval=wider, widening=(self.widening[0] + below, self.widening[1] + above)
        )

    def as_bound(self) -> "Measure":
        return Measure(self.sample.rescaled(np.nan), Interval(np.nan, self.interval.low, np.nan))

    def as_missing(self) -> "Measure":
        return Measure(self.sample.rescaled(np.nan), UNKNOWN)


Measures = dict[Metric, Measure]


def level(interval: Interval) -> float:
    """For showing and sorting: a figure that is cut off counts as its lower bound."""
    return float(interval.low if np.isnan(interval.value) else interval.value)


def change(old: Measure, new: Measure, comparisons: int = 1) -> Interval:
    """New minus old, on paired blocks. With a bound on either side, at most one end is known."""
    if old.is_bound or new.is_bound or old.is_missing or new.is_missing:
        before, after = old.interval, new.interval
        return Interval(np.nan, after.low - before.high, after.high - before.low)
    if len(old.sample.replicates) == len(new.sample.replicates):
        value, low, high = (new.sample - old.sample).interval(comparisons)
    else:
        # One side had too few games to fill the blocks, so they do not pair.
        reaches = [x.sample.interval(comparisons).high - x.sample.value for x in (old, new)]
        value = new.sample.value - old.sample.value
        low, high = value - np.hypot(*reaches), value + np.hypot(*reaches)
    return Interval(
        value, low - new.widening[0] - old.widening[1], high + new.widening[1] + old.widening[0]
    )
