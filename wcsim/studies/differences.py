"""Each metric's difference between two scenarios, and whether it is for the better."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from wcsim.analysis.metrics import (
    FEWEST_GAMES,
    Measures,
    Standing,
    judge,
    level,
    target_of,
)
from wcsim.message import Judgement
from wcsim.result import titled
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.model.targets import LENGTH, SHARES, Metric
from wcsim.stats.estimates import ALPHA, Interval, divide

# What a table would not notice: 2 points of a share, or 3% of anything else.
SMALL_SHARE, SMALL_PART = 0.02, 0.03

_LENGTHS = tuple(metric for metric in Metric if metric.story == LENGTH)


class ChangeVerdict(Judgement):
    BETTER = "better"
    WORSE = "worse"
    TOO_SMALL = "too small to matter"
    UNCLEAR = "cannot tell"


@dataclass(frozen=True)
class Versions:
    """The two scenarios, and the games that each has played. B's targets count."""

    a: Scenario
    b: Scenario
    games: int

    @property
    def unseen(self) -> float:
        """The share of games that may differ, although none of those played did."""
        return 0 if self.a.fingerprint == self.b.fingerprint else -math.log(ALPHA / 2) / self.games


def wants_more(metric: Metric, a: Measures, b: Measures, scenario: Scenario) -> bool | None:
    """Towards the target; inside it, the metric's own direction. Lengths share a target.

    None if A and B miss it on either side, by about as much.
    """
    for each in (metric, *(_LENGTHS if metric in _LENGTHS else ())):
        band = target_of(scenario, each)
        if band is None:
            continue
        if band.low is None or band.high is None:
            return band.high is None
        old, new = band.miss(level(a[each].interval)), band.miss(level(b[each].interval))
        if old == new == 0:
            break
        noise = np.nansum([x[each].interval.high - x[each].interval.low for x in (a, b)]) / 2
        small = SMALL_PART * (band.low + band.high) / 2
        return None if old * new < 0 and abs(old + new) < max(noise, small) else old + new < 0
    return metric.traits.more_is_better


def _difference_row(metric: Metric, a: Measures, b: Measures, versions: Versions) -> dict[str, Any]:
    old, new, scenario, games = a[metric], b[metric], versions.b, versions.games
    difference, unseen = new.sample - old.sample, versions.unseen
    shown, (value, low, high) = difference.interval(), difference.interval(comparisons=len(a))
    if metric in SHARES and difference.error == 0:
        value, low, high = shown = Interval(value, value - unseen, value + unseen)
    small = SMALL_SHARE if metric in SHARES else SMALL_PART * abs(level(old.interval))
    rose = low > 0 or (np.isnan(value) and new.interval.low > old.interval.high)
    fell = high < 0 or (np.isnan(value) and old.interval.low > new.interval.high)
    needed = None
    if -small <= low and high <= small and unseen <= SMALL_SHARE:
        verdict = ChangeVerdict.TOO_SMALL
    elif (rose or fell) and games >= FEWEST_GAMES:
        more = wants_more(metric, a, b, scenario)
        direction = ChangeVerdict.BETTER if rose == more else ChangeVerdict.WORSE
        verdict = ChangeVerdict.UNCLEAR if more is None else direction
    else:
        verdict, reach = ChangeVerdict.UNCLEAR, max(abs(value), small - abs(value))
        if reach > 0 and np.isfinite(high):
            # With half as many again, since the estimate itself will move.
            factor = max(((high - value) / reach) ** 2, unseen / SMALL_SHARE)
            needed = int(float(f"{math.ceil(1.5 * games * factor):.2g}"))
    band = target_of(scenario, metric)
    row = {"metric": metric.value, "a": old.interval.value, "b": new.interval.value}
    row |= {"difference": value, "verdict": verdict.value} | shown.columns("difference")
    row |= old.interval.columns("a") | new.interval.columns("b") | {"games_needed": needed}
    row |= {"b_target": judge(new.judged, band).value if band else None}
    return row | {
        "pairing_gain": divide(old.sample.error**2 + new.sample.error**2, difference.error**2)
    }


def differences_table(a: Measures, b: Measures, versions: Versions) -> pd.DataFrame:
    if a[Metric.DECIDED_SHARE].is_missing or b[Metric.DECIDED_SHARE].is_missing:
        a = {metric: each for metric, each in a.items() if metric != Metric.DECIDED_SHARE}
    table = pd.DataFrame([_difference_row(metric, a, b, versions) for metric in a])
    table["games_needed"] = table["games_needed"].astype("Int64")
    titled(table, "differences_result")
    table.attrs["hidden"] = ("pairing_gain", "a_low", "a_high", "b_low", "b_high")
    return table


def worse_but_on_target(differences: pd.DataFrame) -> list[str]:
    """The metrics that lose some of their margin, and nothing else."""
    on_target = differences["b_target"] == Standing.MET
    return list(differences["metric"][on_target & (differences["verdict"] == ChangeVerdict.WORSE)])
