"""Whether a measure goes up or down from one version to another, on the same dice."""

import math
from dataclasses import replace
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from wcsim.analysis.measure import change, level
from wcsim.analysis.metrics import FEWEST_GAMES
from wcsim.scenario.model.targets import SHARES, Metric
from wcsim.stats.estimates import ALPHA, Interval
from wcsim.studies.core.playing import Played

# What a table would not notice: 2 points of a share, or 3% of anything else.
SMALL_SHARE, SMALL_PART = 0.02, 0.03


class Way(StrEnum):
    UP = "up"
    DOWN = "down"
    NEGLIGIBLE = "negligible"
    OPEN = "open"
    NOT_MEASURED = "not measured"


class Contrast(NamedTuple):
    way: Way
    shown: Interval  # new minus old
    sign: int  # 1 or -1 if it surely moves, however little
    small: float  # what a table would not notice
    games_needed: int | None  # roughly, to settle an open one

    @property
    def is_noticed(self) -> bool:
        """It surely moves, and by its estimate a table would notice."""
        return bool(self.sign) and bool(abs(self.shown.value) > self.small)


def contrast(a: Played, b: Played, metric: Metric, comparisons: int = 1) -> Contrast:
    """`comparisons`: how many are looked through for one that stands out."""
    old, new, games = a.measures[metric], b.measures[metric], min(a.games, b.games)
    is_same = a.match.scenario.fingerprint == b.match.scenario.fingerprint
    # The share of games that may differ, although none of those played did.
    unseen = 0 if is_same else -math.log(ALPHA / 2) / games
    by_dice = replace(old, widening=(0, 0)), replace(new, widening=(0, 0))
    # One scenario is cut off alike on both sides.
    pair = by_dice if is_same else (old, new)
    shown, (value, low, high) = change(*pair), change(*pair, comparisons)
    if metric in SHARES and low == high:
        value, low, high = shown = Interval(value, value - unseen, value + unseen)
    small = SMALL_SHARE if metric in SHARES else SMALL_PART * abs(level(old.interval))
    # A mean over a handful of games, such as those in which somebody is out, has no true interval.
    cases = min(games, old.cases, new.cases)
    has_enough = cases >= FEWEST_GAMES
    sign = (int(low > 0) - int(high < 0)) * has_enough
    if old.is_missing or new.is_missing:
        return Contrast(Way.NOT_MEASURED, shown, 0, small, None)
    if -small <= low and high <= small and unseen <= SMALL_SHARE and (has_enough or is_same):
        return Contrast(Way.NEGLIGIBLE, shown, sign, small, None)
    if sign:
        return Contrast(Way.UP if sign > 0 else Way.DOWN, shown, sign, small, None)
    noise = change(*by_dice, comparisons).high - value
    reach, needed = max(abs(value), small - abs(value)), None
    # More games do not help where most of the doubt is the round cap's, or between experts.
    is_dice = high - low <= 4 * noise + 2 * unseen and not b.basics.by_expert
    if reach > 0 and is_dice and not np.isnan(noise):
        # With half as many again, since the estimate itself will move.
        factor = max((noise / reach) ** 2, unseen / SMALL_SHARE, FEWEST_GAMES / cases)
        needed = int(float(f"{math.ceil(1.5 * games * factor):.2g}"))
    return Contrast(Way.OPEN, shown, 0, small, needed)
