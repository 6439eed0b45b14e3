"""Each metric's difference between two scenarios, and whether it is for the better."""

import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from wcsim.analysis.measure import Measures, change, level
from wcsim.analysis.metrics import FEWEST_GAMES, Standing, judge, target_of
from wcsim.message import Judgement, Message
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
    NOT_MEASURED = "not measured"


@dataclass(frozen=True)
class Versions:
    """The two scenarios, and the games that each has played. B's targets count."""

    a: Scenario
    b: Scenario
    games: int
    caution: int = 1  # a verdict's chance of error is divided by this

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
        # A bound may lie anywhere above itself, so it must be too high, and further off.
        if (a[each].is_bound and old <= abs(new)) or (b[each].is_bound and new <= abs(old)):
            return None
        if old == new == 0:
            break
        noise = np.nansum([x[each].interval.high - x[each].interval.low for x in (a, b)]) / 2
        small = SMALL_PART * (band.low + band.high) / 2
        return None if old * new < 0 and abs(old + new) < max(noise, small) else old + new < 0
    return metric.traits.more_is_better


def _difference_row(metric: Metric, a: Measures, b: Measures, versions: Versions) -> dict[str, Any]:
    old, new, scenario, games = a[metric], b[metric], versions.b, versions.games
    difference, unseen = new.sample - old.sample, versions.unseen
    # One scenario is cut off alike on both sides.
    pair = (old, new) if unseen else (replace(old, slack=(0, 0)), replace(new, slack=(0, 0)))
    shown, (value, low, high) = change(*pair), change(*pair, comparisons=len(a) * versions.caution)
    if metric in SHARES and low == high:
        value, low, high = shown = Interval(value, value - unseen, value + unseen)
    small = SMALL_SHARE if metric in SHARES else SMALL_PART * abs(level(old.interval))
    # A mean over a handful of games, such as those in which somebody is out, has no true interval.
    needed, cases = None, min(games, old.cases, new.cases)
    has_enough = cases >= FEWEST_GAMES
    if old.is_missing or new.is_missing:
        verdict = ChangeVerdict.NOT_MEASURED
    elif -small <= low and high <= small and unseen <= SMALL_SHARE and (has_enough or not unseen):
        verdict = ChangeVerdict.TOO_SMALL
    elif (low > 0 or high < 0) and has_enough:
        more = wants_more(metric, a, b, scenario)
        direction = ChangeVerdict.BETTER if (low > 0) == more else ChangeVerdict.WORSE
        verdict = ChangeVerdict.UNCLEAR if more is None else direction
    else:
        verdict, reach = ChangeVerdict.UNCLEAR, max(abs(value), small - abs(value))
        noise = difference.interval(len(a)).high - value
        # More games do not help where most of the doubt comes from the round cap.
        if reach > 0 and high - low <= 4 * noise + 2 * unseen:
            # With half as many again, since the estimate itself will move.
            factor = max((noise / reach) ** 2, unseen / SMALL_SHARE, FEWEST_GAMES / cases)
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
    a = {metric: a[metric] for metric in Metric if metric in a and metric in b}
    if a[Metric.DECIDED_SHARE].is_missing or b[Metric.DECIDED_SHARE].is_missing:
        del a[Metric.DECIDED_SHARE]
    table = pd.DataFrame([_difference_row(metric, a, b, versions) for metric in a])
    table["games_needed"] = table["games_needed"].astype("Int64")
    titled(table, "differences_result")
    table.attrs["hidden"] = ("pairing_gain", "a_low", "a_high", "b_low", "b_high")
    return table


def worse_but_on_target(differences: pd.DataFrame) -> list[str]:
    """The metrics that lose some of their margin, and nothing else."""
    on_target = differences["b_target"] == Standing.MET
    return list(differences["metric"][on_target & (differences["verdict"] == ChangeVerdict.WORSE)])


def cut_off_notes(differences: pd.DataFrame) -> list[str]:
    """More games would not settle these, and a higher round cap may."""
    bounds = differences["a"].isna() | differences["b"].isna()
    names = list(differences["metric"][bounds & (differences["verdict"] == ChangeVerdict.UNCLEAR)])
    return [Message("note.cut_off", metrics=names)] if names else []
