"""How far a version is from the brief, as one number for a search to bring down."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from wcsim.analysis.measure import level
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.model.targets import CARD_METRICS, SHARES, Band, Metric
from wcsim.stats.estimates import Array
from wcsim.studies.core.judging import brief_targets
from wcsim.studies.core.keeping import limits_at, starts_for
from wcsim.studies.core.panel import Table
from wcsim.studies.core.playing import COSTLY, ByTable, Played
from wcsim.studies.core.racing import Loss

METRICS = list(Metric)
# The best seat or style stands out by noise alone.
BY_NOISE = Metric.SEAT_GAP, Metric.STYLE_DOMINANCE
# A miss of the brief by 1% at one table of nine weighs about as much as one more rule.
_PURSUED, _KEPT, _SUGGESTED = 30, 0.4, 0.1
# What is met is not given up to get a little nearer to a target that is out of reach.
_MET, _SOUL = 60, 100
# Of two versions that meet a target, the one nearer to its middle is safer at a real table.
# So is one whose long games are not much longer than the target allows.
_MIDDLE, _MIDDLE_ROOM, _LONG_GAMES = 0.6, 4, 1.15
# The room that a search leaves to the ends of a target. Experts need more: they differ.
_ROOM, _SHARE_ROOM, _EXPERTS_ROOM, _MORE_ROOM = 0.035, 0.02, 2.5, 1.4


class Aim(NamedTuple):
    metric: Metric
    band: Band
    weight: float


def _is_pursued_unasked(scenario: Scenario, metric: Metric) -> bool:
    """A shipped target must not steer a search by the luck of its dice."""
    return metric in brief_targets(scenario) and not scenario.is_own_target(metric)


def figures_of(played: Played) -> Array:
    """By metric. The first row is the estimate; the others are as each block's luck moves it."""
    blocks = len(played.measures[Metric.FINISHED_SHARE].sample.replicates)
    figures = np.full((1 + blocks, len(METRICS)), np.nan)
    for metric, measured in played.measures.items():
        value, low, _ = measured.judged
        if measured.never_happens:
            value = 0
        elif measured.is_bound:
            # It may be anything. The fewer games finish, the further out it lies.
            value = low * (1 + 2 * (1 - played.basics.finished) * (metric not in SHARES))
        elif metric in BY_NOISE and _is_pursued_unasked(played.match.scenario, metric):
            value = max(low, 0)
        elif metric == Metric.SEAT_GAP:
            value = max((value + low) / 2, 0)
        replicates, column = measured.sample.replicates, METRICS.index(metric)
        figures[:, column] = value
        # A metric with games of its own has other blocks.
        if len(replicates) == blocks:
            luck = np.nan_to_num(replicates - replicates.mean()) * np.sqrt(blocks - 1)
            figures[1:, column] += luck
    return figures


def _narrowed(band: Band, metric: Metric, times: float) -> Band:
    def room(end: float) -> float:
        part = min(_SHARE_ROOM, end / 5, (1 - end) / 5) if metric in SHARES else _ROOM * abs(end)
        return times * part

    low = None if band.low is None else band.low + room(band.low)
    high = None if band.high is None else band.high - room(band.high)
    if band.low is None or band.high is None:
        return Band(low=low, high=high)
    middle, reach = (band.low + band.high) / 2, (band.high - band.low) / 12
    return Band(low=min(low or 0, middle - reach), high=max(high or 0, middle + reach))


def _holding(band: Band, metric: Metric, values: list[float]) -> Band:
    """Widened to what the game already has, and by as much as the dice move that."""
    known = [each for each in values if not np.isnan(each)]
    room = 2 * _SHARE_ROOM if metric in SHARES else 2 * _ROOM * max(known, default=0)
    low = None if band.low is None else min([band.low, *(each - room for each in known)])
    high = None if band.high is None else max([band.high, *(each + room for each in known)])
    return Band(low=low, high=high)


@dataclass
class Goals:
    """The targets of the brief are pursued. Any other is only kept from getting worse.

    Chasing those too would change more than the wish needs. Cards are mended apart.
    """

    scenario: Scenario
    start: ByTable  # the game as it is, at some of the tables
    _roomy: set[Table] = field(default_factory=set)
    _aims: dict[tuple[Table, bool], tuple[Array, ...]] = field(default_factory=dict)

    @property
    def pursued(self) -> list[Metric]:
        return [each for each in brief_targets(self.scenario) if each not in CARD_METRICS]

    @property
    def costly(self) -> list[Metric]:
        """Those of them that take games of their own, but no win-chance model for each version."""
        return [x for x in self.pursued if x in COSTLY and x != Metric.DECIDED_SHARE]

    def leave_more_room(self, table: Table) -> None:
        """Its experts have turned out to differ by more than usual, or to lie near a limit."""
        self._roomy.add(table)
        self._aims.clear()

    def _aims_at(self, table: Table, room: bool) -> Iterator[Aim]:
        starts, times = starts_for(self.start, table), _EXPERTS_ROOM if table.has_experts else 1
        times *= _MORE_ROOM if table in self._roomy else 1
        for metric, band in self.scenario.all_targets.items():
            before = [level(each.interval(metric)) for each in starts]
            if metric in CARD_METRICS:
                continue
            if metric not in self.pursued:
                weight = _SUGGESTED if self.scenario.only_suggests(metric) else _KEPT
                yield Aim(metric, _holding(band, metric, before), weight)
                continue
            yield Aim(metric, _narrowed(band, metric, times * room), _PURSUED)
            if room:
                yield Aim(metric, _narrowed(band, metric, _MIDDLE_ROOM), _MIDDLE)
            if room and metric == Metric.MEDIAN_MINUTES and band.high:
                yield Aim(Metric.P90_MINUTES, Band(high=_LONG_GAMES * band.high), _MIDDLE)
            if before and not any(np.isnan(each) or band.miss(each) for each in before):
                yield Aim(metric, band, _MET)
        for metric, band in limits_at(self.scenario, self.start, table).items():
            if metric == Metric.EARLY_LEADER_EDGE and band.low:
                # The dice of a short look would else break this limit again and again.
                yield Aim(metric, Band(low=band.low - 2 * _SHARE_ROOM), _PURSUED)
            else:
                yield Aim(metric, band, _SOUL)

    def _arrays(self, table: Table, room: bool) -> tuple[Array, ...]:
        if (table, room) not in self._aims:
            aims = list(self._aims_at(table, room))
            self._aims[table, room] = (
                np.array([METRICS.index(x.metric) for x in aims], int),
                np.array([-np.inf if x.band.low is None else x.band.low for x in aims]),
                np.array([np.inf if x.band.high is None else x.band.high for x in aims]),
                np.array([x.metric in SHARES for x in aims], bool),
                np.array([x.weight for x in aims], float),
            )
        return self._aims[table, room]

    def loss(
        self, table: Table, figures: Array, *, room: bool = True, only_misses: bool = False
    ) -> Array:
        """For each row of figures. What was not measured costs nothing.

        With `room`, it aims inside the targets, so that fresh dice still find the result there.
        """
        columns, lows, highs, is_share, weights = self._arrays(table, room)
        values = figures[..., columns]
        nearest = values.clip(lows, highs)
        scale = np.where(is_share, 0.3, np.maximum(np.abs(nearest), 1))
        distances = np.nan_to_num(np.log1p(np.abs(values - nearest) / scale))
        return np.asarray((distances * weights * (weights >= _PURSUED * only_misses)).sum(axis=-1))

    def shortfall(self, by_table: ByTable, *, room: bool = True) -> Loss:
        """The mean over the tables."""
        totals = [self.loss(at, figures_of(x), room=room) for at, x in by_table.items()]
        noise = [(x[1:] - x[1:].mean()) / np.sqrt(max(len(x) - 2, 1)) for x in totals]
        return Loss(float(np.mean([x[0] for x in totals])), np.concatenate(noise) / len(totals))

    def miss(self, by_table: ByTable, *, room: bool = False) -> float:
        """0 if, by the estimates, the brief is met and the game is kept."""
        misses = [
            self.loss(at, figures_of(each)[0], room=room, only_misses=True)
            for at, each in by_table.items()
        ]
        return float(np.mean(misses))
