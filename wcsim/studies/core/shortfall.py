"""How far a version is from its targets, as one number for a search to bring down."""

from dataclasses import dataclass, field

import numpy as np

from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.model.targets import SHARES, Band, Metric
from wcsim.stats.estimates import Array
from wcsim.studies.core.contrast import SMALL_PART
from wcsim.studies.core.playing import ByTable, Played
from wcsim.studies.core.racing import Loss

# Where targets pull against each other, the designer's own outweigh the shipped ones.
OWN_TARGET_WEIGHT, _SUGGESTION_WEIGHT = 10, 0.3
# A target that is met is not given up to get a little nearer to one that is out of reach.
_MET_WEIGHT = 3
_MARGIN = 0.04
# A figure that the round cap cuts off may be anything, so it is worse than any that is known.
_CUT_OFF = 3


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


def _distances(played: Played, metric: Metric, band: Band) -> Array:
    """0 inside the band, and about 0.1 for missing it by a tenth.

    The first is the estimate's. The others are as each block's luck would move it.
    """
    measured = played.measures[metric]
    value, low, _ = measured.judged
    if np.isnan(value) and np.isnan(low):
        return np.zeros(1)
    if np.isnan(value) and band.high is not None:
        return np.array([_CUT_OFF + 1 - played.pulse.finished])
    # Noise alone inflates a gap, so only the part that is sure counts.
    if np.isnan(value) or metric == Metric.SEAT_GAP:
        value = low
    elif band.high is not None:
        value += measured.slack[1]
    replicates = measured.sample.replicates
    luck = np.nan_to_num(replicates - replicates.mean()) * np.sqrt(len(replicates) - 1)
    values = np.nan_to_num(value) + np.append(0, luck)
    nearest = values.clip(band.low, band.high)
    scale = 0.3 if metric in SHARES else np.maximum(np.abs(nearest), 1)
    return np.asarray(np.log1p(np.abs(values - nearest) / scale))


@dataclass
class Goals:
    """The designer's own targets are pursued, or the shipped ones if they have set none.

    Any other is only kept from getting worse. Chasing it would reprint more than the wish needs.
    """

    scenario: Scenario
    start: ByTable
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

    def shortfall(self, by_table: ByTable, *, room: bool) -> Loss:
        """0 if every target is met at every table, if asked with some `room`."""
        totals = [self._at(played, room) / len(by_table) for played in by_table.values()]
        noise = [(x[1:] - x[1:].mean()) / np.sqrt(len(x) - 1) for x in totals]
        return Loss(float(sum(each[0] for each in totals)), np.concatenate(noise))

    def _at(self, played: Played, room: bool) -> Array:
        start = self.start[played.table]
        total = np.zeros(1 + len(played.measures[Metric.FINISHED_SHARE].sample.replicates))
        for metric, band in self.scenario.all_targets.items():
            if metric not in played.measures:
                continue
            is_pursued = metric in self.pursued
            aim = _aimed_at(band, metric) if room and is_pursued else band
            distances = _distances(played, metric, aim)
            if not is_pursued and metric in start.measures:
                distances = np.maximum(distances - _distances(start, metric, aim)[0] - _MARGIN, 0)
            elif metric in start.measures and not _distances(start, metric, band)[0]:
                distances = distances + (_MET_WEIGHT - 1) * _distances(played, metric, band)
            # A metric with games of its own has other blocks.
            total += self._weight(metric) * (
                distances if len(distances) == len(total) else distances[0]
            )
        return total
