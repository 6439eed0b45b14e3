"""How far a scenario is from its targets, and what it costs the cards that stay."""

import numpy as np
import pandas as pd

from wcsim.analysis.metrics import Measures, Standing, judge, target_columns, target_of
from wcsim.message import Message
from wcsim.result import titled
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.model.targets import DEFAULT_TARGETS, SHARES, Band, Metric
from wcsim.stats.estimates import Array
from wcsim.studies.repricing import SHUNNED

# Where targets pull against each other, the designer's own outweigh the shipped ones.
OWN_TARGET_WEIGHT = 10
_MARGIN = 0.04
# A property may lose this share of its buyers unremarked.
_TOLERATED_LOSS = 0.4


def _aimed_at(band: Band, metric: Metric) -> Band:
    """A little inside the band, so that fresh seeds still find the result within it."""
    ends = [end for end in (band.low, band.high) if end is not None]
    margin = 0.01 if metric in SHARES else _MARGIN * max(map(abs, ends))
    if len(ends) == 2:
        margin = min(margin, (ends[1] - ends[0]) / 3)
    low = None if band.low is None else band.low + margin
    high = None if band.high is None else band.high - margin
    if metric in SHARES:
        low, high = low and min(low, 1), high and max(high, 0)
    return Band(low=low, high=high)


def _is_own(scenario: Scenario, metric: Metric) -> bool:
    is_shipped = target_of(scenario, metric) in (None, DEFAULT_TARGETS.get(metric))
    return not (is_shipped or scenario.only_suggests(metric))


def excused_misses(scenario: Scenario, start: Measures) -> dict[Metric, float]:
    """How far each shipped target may stay missed, where the designer has set targets too.

    Chasing a miss that nobody asked about would reprint far more than the wish needs.
    """
    if not any(_is_own(scenario, metric) for metric in Metric):
        return {}
    excused = {}
    for metric, measured in start.items():
        band, (_, low, high) = target_of(scenario, metric), measured.interval
        if (
            band
            and not _is_own(scenario, metric)
            and judge(measured.judged, band) == Standing.MISSED
        ):
            aim = _aimed_at(band, metric)
            excused[metric] = max(abs(aim.miss(end)) for end in (low, high) if not np.isnan(end))
    return excused


def shortfall(
    scenario: Scenario, measures: Measures, excused: dict[Metric, float], room: bool
) -> float:
    """0 if every target is met, if asked with some `room`; about 0.1 for missing one by a tenth."""
    total = 0.0
    for metric, measured in measures.items():
        band = target_of(scenario, metric)
        value, low, _ = measured.judged
        if band is None or (np.isnan(value) and np.isnan(low)):
            continue
        if np.isnan(value):
            # Beyond the round cap: the more games are unfinished, the further.
            value = low * (2 - measures[Metric.FINISHED_SHARE].interval.value)
        aim = _aimed_at(band, metric) if room else band
        # Noise alone inflates a gap, so only the part that is sure counts.
        miss = band.miss(low) if metric == Metric.SEAT_GAP else aim.miss(value)
        scale = 0.3 if metric in SHARES else max(abs(value - miss), 1)
        weight = OWN_TARGET_WEIGHT if _is_own(scenario, metric) else 1
        total += weight * np.log1p(max(abs(miss) - excused.get(metric, 0), 0) / scale)
    return float(total)


def neglect(before: Array, after: Array) -> float:
    """The share of the properties that lose their buyers, from each one's purchases per game.

    No target sees it when a few strong cities make the others not worth buying.
    """
    # Keeps what was hardly ever bought, and its noise, from counting.
    padding = SHUNNED / 2
    kept = (after + padding) / (before + padding)
    return float(np.clip(1 - kept / (1 - _TOLERATED_LOSS), 0, 1).mean())


def targets_table(scenario: Scenario, before: Measures, after: Measures) -> pd.DataFrame:
    rows = [
        {"metric": metric.value}
        | before[metric].interval.columns("before")
        | measured.interval.columns("after")
        | target_columns(scenario, metric, measured.judged)
        | {
            "missed_by": np.nan
            if np.isnan(measured.interval.value)
            else band.miss(measured.interval.value)
        }
        for metric, measured in after.items()
        if (band := target_of(scenario, metric))
        and not (scenario.only_suggests(metric) and measured.is_missing)
    ]
    table = titled(pd.DataFrame(rows), "tuned_targets")
    table.attrs["hidden"] = ("missed_by",)  # the notes say it
    return table


def target_notes(targets: pd.DataFrame) -> list[str]:
    notes: list[str] = []
    for row in targets.to_dict("records"):
        if row["target"] == Standing.MISSED:
            notes.append(_missed(row["metric"], row["missed_by"]))
        elif row["target"] == Standing.UNCLEAR:
            notes.append(Message("note.target.unclear", metric=row["metric"]))
    return notes


def _missed(metric: str, miss: float) -> Message:
    if np.isnan(miss):
        return Message("note.target.beyond_cap", metric=metric)
    unit, scale = ("points", 100) if metric in SHARES else ("amount", 1)
    size = Message(f"note.target.{unit}", size=abs(miss) * scale)
    return Message("note.target.high" if miss > 0 else "note.target.low", metric=metric, size=size)
