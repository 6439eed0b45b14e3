"""Each metric's difference between two scenarios, and whether it is for the better."""

from typing import Any

import numpy as np
import pandas as pd

from wcsim.analysis.measure import Measures, level
from wcsim.message import Judgement, Message
from wcsim.result import put_messages, titled
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.model.targets import LENGTH, Metric
from wcsim.stats.estimates import divide
from wcsim.studies.core.contrast import SMALL_PART, Way, contrast
from wcsim.studies.core.judging import Assessment, Standing
from wcsim.studies.core.playing import Played

_LENGTHS = tuple(metric for metric in Metric if metric.story == LENGTH)


class ChangeVerdict(Judgement):
    BETTER = "better"
    WORSE = "worse"
    TOO_SMALL = "too small to matter"
    UNCLEAR = "cannot tell"
    NOT_MEASURED = "not measured"


def wants_more(metric: Metric, a: Measures, b: Measures, scenario: Scenario) -> bool | None:
    """Towards the target; inside it, the metric's own direction. Lengths share a target.

    None if A and B miss it on either side, by about as much.
    """
    for each in (metric, *(_LENGTHS if metric in _LENGTHS else ())):
        band = scenario.all_targets.get(each)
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


def _verdict(way: Way, metric: Metric, a: Played, b: Played) -> ChangeVerdict:
    if way in (Way.UP, Way.DOWN):
        more = wants_more(metric, a.measures, b.measures, b.match.scenario)
        if more is not None:
            return ChangeVerdict.BETTER if (way == Way.UP) == more else ChangeVerdict.WORSE
    others = {Way.NEGLIGIBLE: ChangeVerdict.TOO_SMALL, Way.NOT_MEASURED: ChangeVerdict.NOT_MEASURED}
    return others.get(way, ChangeVerdict.UNCLEAR)


def _row(metric: Metric, a: Played, b: Played, comparisons: int) -> dict[str, Any]:
    old, new, found = a.measures[metric], b.measures[metric], contrast(a, b, metric, comparisons)
    row = {"metric": metric.value, "a": old.interval.value, "b": new.interval.value}
    row |= {"difference": found.shown.value, "verdict": _verdict(found.way, metric, a, b).value}
    row |= found.shown.columns("difference") | old.interval.columns("a") | new.interval.columns("b")
    is_paired = len(old.sample.replicates) == len(new.sample.replicates)
    paired = (new.sample - old.sample).error ** 2 if is_paired else np.nan
    gain = divide(old.sample.error**2 + new.sample.error**2, paired)
    return row | {"games_needed": found.games_needed, "b_target": None, "pairing_gain": gain}


def differences_table(
    a: Played, b: Played, judged: Assessment | None = None, tables: int = 1
) -> pd.DataFrame:
    """B's targets count: as they were `judged`, or else at this table.

    The verdicts allow for all metrics, and for so many such `tables` being looked through.
    """
    metrics = [each for each in Metric if each in a.measures and each in b.measures]
    if not (a.has(Metric.DECIDED_SHARE) and b.has(Metric.DECIDED_SHARE)):
        metrics.remove(Metric.DECIDED_SHARE)
    table = pd.DataFrame([_row(each, a, b, len(metrics) * tables) for each in metrics])
    judged = judged or Assessment(b.match.scenario, {b.table: b}, [b.table], tables)
    targets = [judged.columns(each) for each in metrics]
    table["games_needed"] = table["games_needed"].astype("Int64")
    table["b_target"] = [each["target"] for each in targets]
    put_messages(table, "missed_with", [each["missed_with"] for each in targets])
    titled(table, "differences_result")
    hidden = ("pairing_gain", "a_low", "a_high", "b_low", "b_high")
    table.attrs["hidden"] = (*hidden, *["missed_with"] * (len(judged.played) == 1))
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
