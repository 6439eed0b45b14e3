"""How far a scenario is from its targets, and what it costs the cards that stay."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from wcsim.analysis.measure import UNKNOWN, Measures
from wcsim.analysis.metrics import Standing, target_columns
from wcsim.message import Message
from wcsim.result import titled
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.model.targets import SHARES, Band, Metric
from wcsim.stats.estimates import Array
from wcsim.studies.differences import SMALL_PART
from wcsim.studies.worth.repricing import SHUNNED

# Where targets pull against each other, the designer's own outweigh the shipped ones.
OWN_TARGET_WEIGHT, _SUGGESTION_WEIGHT = 10, 0.3
_MARGIN = 0.04
# A figure that the round cap cuts off may be anything, so it is worse than any that is known.
_CUT_OFF = 3
# A property may lose this share of its buyers unremarked.
_TOLERATED_LOSS = 0.4

ByPlayers = Mapping[int, Measures]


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


def _distance(measures: Measures, metric: Metric, band: Band, shift: float = 0) -> float:
    """0 inside the band; about 0.1 for missing it by a tenth. `shift` is in standard errors."""
    measured = measures[metric]
    value, low, _ = measured.judged
    if np.isnan(value) and np.isnan(low):
        return 0
    if np.isnan(value) and band.high is not None:
        return float(_CUT_OFF + 1 - measures[Metric.FINISHED_SHARE].interval.value)
    # Noise alone inflates a gap, so only the part that is sure counts.
    if np.isnan(value) or metric == Metric.SEAT_GAP:
        value = low
    elif band.high is not None:
        value += measured.slack[1]
    value += shift and shift * np.nan_to_num(measured.sample.error)
    miss = band.miss(value)
    return float(np.log1p(abs(miss) / (0.3 if metric in SHARES else max(abs(value - miss), 1))))


@dataclass
class Goals:
    """The designer's own targets are pursued, or the shipped ones if they have set none.

    Any other is only kept from getting worse. Chasing it would reprint more than the wish needs.
    """

    scenario: Scenario
    start: ByPlayers
    pursued: list[Metric] = field(init=False)

    def __post_init__(self) -> None:
        targets = list(self.scenario.all_targets)
        self.pursued = [each for each in targets if self.scenario.is_own_target(each)] or targets

    def _weight(self, metric: Metric) -> float:
        if self.scenario.is_own_target(metric):
            return OWN_TARGET_WEIGHT
        return _SUGGESTION_WEIGHT if self.scenario.only_suggests(metric) else 1

    @property
    def least_gain(self) -> float:
        """The smallest fall in `shortfall` that a table would notice."""
        return SMALL_PART * max(map(self._weight, self.pursued))

    def shortfall(self, by_players: ByPlayers, *, room: bool) -> float:
        """0 if every target is met with every player count, if asked with some `room`."""
        return sum(self._terms(by_players, room))

    def error(self, by_players: ByPlayers, *, room: bool) -> float:
        """How far the dice alone typically move `shortfall`."""
        lower, middle, upper = (np.array([*self._terms(by_players, room, x)]) for x in (-1, 0, 1))
        return float(np.linalg.norm(np.ptp([lower, middle, upper], axis=0) / 2))

    def _terms(self, by_players: ByPlayers, room: bool, shift: float = 0) -> Iterator[float]:
        for players, measures in by_players.items():
            for metric, band in self.scenario.all_targets.items():
                if metric not in measures:
                    continue
                is_pursued, start = metric in self.pursued, self.start[players]
                aim = _aimed_at(band, metric) if room and is_pursued else band
                distance = _distance(measures, metric, aim, shift)
                if not is_pursued and metric in start:
                    distance = max(distance - _distance(start, metric, aim) - _MARGIN, 0)
                yield self._weight(metric) * distance / len(by_players)

    def unmet(self, by_players: ByPlayers) -> list[tuple[Metric, int]]:
        """The pursued targets whose estimate lies outside, each with its player count."""
        bands = self.scenario.all_targets
        return [
            (metric, players)
            for metric in self.pursued
            for players, measures in by_players.items()
            if metric in measures and _distance(measures, metric, bands[metric]) > 0
        ]


def neglect(before: Array, after: Array) -> float:
    """The share of the properties that lose their buyers, from each one's purchases per game.

    No target sees it when a few strong cities make the others not worth buying.
    """
    # Keeps what was hardly ever bought, and its noise, from counting.
    padding = SHUNNED / 2
    kept = (after + padding) / (before + padding)
    return float(np.clip(1 - kept / (1 - _TOLERATED_LOSS), 0, 1).mean())


def targets_table(scenario: Scenario, before: ByPlayers, after: ByPlayers) -> pd.DataFrame:
    rows = [
        {"metric": metric.value}
        | (before[players][metric].interval if metric in before[players] else UNKNOWN).columns(
            "before"
        )
        | measured.interval.columns("after")
        | target_columns(scenario, metric, measured.judged)
        | {"missed_by": np.nan if measured.is_bound else band.miss(measured.interval.value)}
        | {"players": players}
        for metric, band in scenario.all_targets.items()
        for players in after
        if (measured := after[players].get(metric))
        and not (scenario.only_suggests(metric) and measured.is_missing)
    ]
    table = titled(pd.DataFrame(rows), "tuned_targets")
    # The notes say by how much.
    table.attrs["hidden"] = ("missed_by", *(["players"] if len(after) == 1 else []))
    return table


def target_notes(targets: pd.DataFrame, pursued: list[Metric]) -> list[str]:
    """On the pursued targets first. Of the others, only a miss is worth a note."""
    is_open, is_pursued = targets["target"] != Standing.MET, targets["metric"].isin(pursued)
    if not is_open.any():
        return [Message("note.target.all_met")]
    notes: list[str] = [] if (is_open & is_pursued).any() else [Message("note.target.own_met")]
    others = targets[~is_pursued & (targets["target"] == Standing.MISSED)]
    for row in pd.concat([targets[is_open & is_pursued], others]).to_dict("records"):
        if row["target"] == Standing.MISSED:
            note = _missed(row["metric"], row["missed_by"])
        else:
            kind = "unclear" if row["target"] == Standing.UNCLEAR else "not_measured"
            note = Message(f"note.target.{kind}", metric=row["metric"])
        if targets["players"].nunique() > 1:
            note = Message("note.target.with", players=row["players"], text=note)
        notes.append(note)
    return notes


def _missed(metric: str, miss: float) -> Message:
    if np.isnan(miss):
        return Message("note.target.beyond_cap", metric=metric)
    unit, scale = ("points", 100) if metric in SHARES else ("amount", 1)
    size = Message(f"note.target.{unit}", size=abs(miss) * scale)
    return Message("note.target.high" if miss > 0 else "note.target.low", metric=metric, size=size)
