"""Holds the intervals and verdicts of `learned` against experts who learned on other seeds."""

from itertools import combinations
from typing import NamedTuple

import numpy as np

from wcsim.analysis.metrics import measure
from wcsim.runner.experts import PRACTICE
from wcsim.scenario.model.targets import Metric
from wcsim.stats.estimates import ratio
from wcsim.studies.core.contrast import Way, contrast
from wcsim.studies.core.playing import play_each
from wcsim.studies.worth.buy_edge import measure_edges

FULLY_TRAINED = [index for index, part in enumerate(PRACTICE) if part == 1]
# The gap between seats is the largest of several, and its interval is wide on purpose.
METRICS = [each for each in Metric if each != Metric.SEAT_GAP]


class Check(NamedTuple):
    """One interval, and the mean of the fully trained bots of all other runs."""

    name: str
    value: float
    low: float
    high: float
    truth: float
    truth_error: float  # standard

    @property
    def covers(self):
        return self.low <= self.truth <= self.high

    @property
    def agrees(self):
        """With allowance for that mean being an estimate too."""
        reach = self.high - self.value if self.truth > self.value else self.value - self.low
        return abs(self.truth - self.value) <= np.hypot(reach, 1.96 * self.truth_error)


def runs_of(runner, table, count, games):
    """Each has experts and dice of its own."""
    tables = [table.but(learning_seed=101 + each, seed=201 + each) for each in range(count)]
    return play_each(runner, tables, games)


def false_verdicts(runs):
    """For each pair of runs, whether `compare` would find that any metric moves."""

    def moves(a, b):
        ways = [contrast(a, b, metric, len(a.measures)).way for metric in a.measures]
        return Way.UP in ways or Way.DOWN in ways

    return [moves(a, b) for a, b in combinations(runs, 2)]


def _checks(name, intervals, alone):
    """`alone` has each run's figures with its fully trained bots, one at a time."""
    for index, interval in enumerate(intervals):
        others = np.delete(np.array(alone, float), index, axis=0).ravel()
        # A figure that is cut off, or the same in every game, says nothing about coverage.
        if not np.isnan([*interval, *others]).any() and np.ptp(others) > 0:
            yield Check(name, *interval, others.mean(), others.std(ddof=1) / np.sqrt(others.size))


def metric_checks(runner, runs, games, *, by_dice=False):
    """`by_dice` is the control: intervals that leave the spread between experts out."""
    alone = [
        play_each(runner, [_alone(run.match, each) for each in FULLY_TRAINED], games)
        for run in runs
    ]
    measures = [measure(x.run.grouped(by_expert=False)) if by_dice else x.measures for x in runs]
    for metric in (each for each in METRICS if each in measures[0]):
        values = [[each.measures[metric].interval.value for each in row] for row in alone]
        yield from _checks(metric.value, [each[metric].interval for each in measures], values)


def _alone(match, expert):
    return match.with_learned(match.experts[expert]).but(seed=match.seed + 1000 * (expert + 1))


def edge_checks(runner, runs, games):
    edges = [measure_edges(runner, run.match, games) for run in runs]

    def gain(cells):
        declined, bought = (ratio(cells["wins"][:, x] / 60, cells["players"][:, x]) for x in (0, 1))
        return bought.value - declined.value

    for index in range(len(edges[0].names)):
        alone = [[gain(each.cells[[x], index]) for x in FULLY_TRAINED] for each in edges]
        yield from _checks("buy_edge", [each.gains[index].interval() for each in edges], alone)
