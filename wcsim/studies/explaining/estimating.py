"""Intervals that cover both the dice and the spread between the experts."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from wcsim.engine.state.probes import Group
from wcsim.engine.state.tally import CERTAIN
from wcsim.runner.run import Run
from wcsim.stats.estimates import Array, Interval, Sample, critical_value, divide, ratio

# The win-chance model is taken to err by this part of a figure, until whole games show more.
# Assumed; `python -m benchmarks.explaining model` checks it.
MODEL_ERROR = 0.3
# Whole games that lie further from the model than so many of their errors count against it.
_BY_CHANCE = 3
# The least that one game's outcome is taken to scatter, since a handful can all end alike.
_LEAST_SCATTER = 0.25


def covering(run: Run, estimate: Callable[[Array], Interval]) -> Interval:
    """Five experts can agree by chance, but the luck of the dice is there all the same."""
    value, low, high = estimate(run.blocks)
    dice = estimate(run.grouped(by_expert=False).blocks)
    return Interval(value, np.minimum(low, dice.low), np.maximum(high, dice.high))


def jackknife(statistic: Callable[[Array], Array], blocks: Array) -> Sample:
    """For a statistic of the sums over all blocks."""
    total = blocks.sum(axis=0)
    return Sample(statistic(total), np.array([statistic(total - block) for block in blocks]))


def at(interval: Interval, index: object) -> Interval:
    return Interval(*(float(end[index]) for end in interval))


class Gains(NamedTuple):
    """Changes of a chance to win, by subject: the model's, corrected by whole games."""

    sample: Sample  # by expert
    interval: Interval
    by_model: Interval
    by_games: Interval

    def times(self, factor: Array) -> "Gains":
        return Gains(self.sample.rescaled(factor), *(each.times(factor) for each in self[1:]))


def arm_mean(arms: Array, score: str, group: Group, arm: int) -> Sample:
    """`arms` go by block, subject and arm."""
    return ratio(arms[score][:, :, arm, group] / CERTAIN, arms["lots"][:, :, arm])


def corrected(by_model: Sample, arms: Array, group: Group, usual: float) -> Gains:
    """The mean of the model and of whole games, each weighted by its precision.

    `arms` go by the blocks of the dice. The model errs no less than on a figure of `usual` size.
    """
    games = arm_mean(arms, "by_games", group, 1) - arm_mean(arms, "by_games", group, 0)
    least = _LEAST_SCATTER * np.sqrt(divide(1, arms["lots"].sum(axis=0)).sum(axis=1))
    noise = np.maximum(games.error, least)
    gap = np.where(np.isnan(noise), 0, games.value - by_model.value)
    shown = np.nan_to_num(gap**2 - (_BY_CHANCE * noise) ** 2)
    doubt = np.maximum((MODEL_ERROR * np.maximum(abs(by_model.value), usual)) ** 2, shown)
    weight = np.nan_to_num(divide(doubt, doubt + noise**2))
    sample = by_model.rescaled(1, weight * gap)
    model = by_model.interval()
    reach = np.hypot(model.high - model.value, critical_value(None) * np.sqrt(doubt * (1 - weight)))
    by_games = critical_value(len(arms)) * noise
    return Gains(
        sample,
        Interval(sample.value, sample.value - reach, sample.value + reach),
        model,
        Interval(games.value, games.value - by_games, games.value + by_games),
    )


def usual_size(figures: Array) -> float:
    known = abs(figures[~np.isnan(figures)])
    return float(np.median(known)) if known.size else 0.0
