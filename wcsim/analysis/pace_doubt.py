"""What a pace that was fitted to a few real games leaves open."""

from dataclasses import replace

import numpy as np

from wcsim.analysis.measure import Measure, Measures
from wcsim.runner.match import Match
from wcsim.scenario.model.targets import Metric
from wcsim.stats.estimates import Interval

_IN_MINUTES = (Metric.MEDIAN_MINUTES, Metric.P90_MINUTES, Metric.FIRST_OUT_MINUTES)
PACED = (*_IN_MINUTES, Metric.LONG_WAIT_SHARE)


def with_pace_doubt(measures: Measures, match: Match) -> Measures:
    """The measures that rest on the pace. Two versions share it, so their difference is spared."""
    doubt, found = match.pace_doubt, {}
    if doubt is None:
        return {}
    limit = match.played.house.time_limit_minutes or np.inf
    for metric in _IN_MINUTES:
        value, low, high = measures[metric].interval
        if measures[metric].is_bound:
            interval = Interval(value, low * doubt.low, high)
            found[metric] = replace(measures[metric], interval=interval)
        else:
            # Slower players make no game outlast its time limit.
            above = min(value * (doubt.high - 1), max(limit - value, 0))
            found[metric] = _widened(measures[metric], value * (1 - doubt.low), above, np.inf)
    below, above = doubt.long_waits.get(match.players, (0, 0))
    return found | {
        Metric.LONG_WAIT_SHARE: _widened(measures[Metric.LONG_WAIT_SHARE], below, above, 1)
    }


def _widened(measured: Measure, below: float, above: float, most: float) -> Measure:
    """The dice and the pace err independently, so their squares add."""
    value, low, high = measured.interval
    low, high = value - np.hypot(value - low, below), value + np.hypot(high - value, above)
    return replace(measured, interval=Interval(value, np.maximum(low, 0), np.minimum(high, most)))
