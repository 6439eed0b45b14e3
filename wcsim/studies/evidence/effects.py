"""What a change does to every target, at every table at which it was played."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

import numpy as np

from wcsim.analysis.measure import change, level
from wcsim.analysis.metrics import Standing, judge
from wcsim.scenario.model.targets import SHARES, Metric
from wcsim.studies.differences import SMALL_PART, SMALL_SHARE
from wcsim.studies.evidence.snapshot import Snapshot

# A change must close this much of a miss to be worth naming.
LEAST_GAIN = 0.2
_SUGGESTION_WEIGHT = 0.5


class Seating(NamedTuple):
    players: int
    bots: str  # a line-up, as the option takes it


def seating_of(snapshot: Snapshot) -> Seating:
    return Seating(snapshot.match.players, snapshot.match.lineup)


class Outcome(StrEnum):
    """For one target."""

    MENDED = "mended"
    NEARER = "nearer"
    AT_RISK = "at_risk"
    WORSE = "worse"  # and missed before
    BROKEN = "broken"

    @property
    def worth(self) -> float:
        return {"mended": 1, "nearer": 0.5, "at_risk": -0.25, "worse": -0.5, "broken": -1}[self]


class Effect(NamedTuple):
    seating: Seating
    metric: Metric
    outcome: Outcome


def _standing(snapshot: Snapshot, metric: Metric) -> Standing:
    return judge(snapshot.interval(metric), snapshot.match.scenario.all_targets[metric])


def _side(snapshot: Snapshot, metric: Metric) -> int:
    """1 if the upper end of the target is the nearer or the one passed, else -1."""
    band, value = snapshot.match.scenario.all_targets[metric], level(snapshot.interval(metric))
    if band.low is None or band.high is None:
        return 1 if band.low is None else -1
    return 1 if value > (band.low + band.high) / 2 else -1


def _moves(before: Snapshot, after: Snapshot, metric: Metric, side: int, checks: int) -> bool:
    """Whether it surely moves that way. A bound counts only where the bound itself shows it."""
    _, low, high = change(before.measures[metric], after.measures[metric], checks)
    return bool(low > 0 if side > 0 else high < 0)


def gets_nearer(before: Snapshot, after: Snapshot, metric: Metric, checks: int = 1) -> bool:
    if not (before.has(metric) and after.has(metric)) or after.measures[metric].is_bound:
        return False
    closer = after.excess(metric) < (1 - LEAST_GAIN) * before.excess(metric)
    return closer and _moves(before, after, metric, -_side(before, metric), checks)


def outcome_of(before: Snapshot, after: Snapshot, metric: Metric) -> Outcome | None:
    """Quick to warn: a side effect needs no proof, only a gain does."""
    if metric not in after.measures or metric not in before.measures:
        return None
    old, new = _standing(before, metric), _standing(after, metric)
    if new == Standing.MET:
        return Outcome.MENDED if old == Standing.MISSED else None
    if new == Standing.NOT_MEASURED:
        return None
    outwards = _moves(before, after, metric, _side(after, metric), 1)
    if old == Standing.MISSED:
        if gets_nearer(before, after, metric):
            return Outcome.NEARER
        small = SMALL_SHARE if metric in SHARES else SMALL_PART * level(before.interval(metric))
        further = after.excess(metric) > before.excess(metric) + small
        # What has vanished beyond the round cap may have become anything.
        vanished = after.measures[metric].is_bound and not before.measures[metric].is_bound
        return Outcome.WORSE if (outwards and further) or vanished else None
    if new == Standing.MISSED:
        return Outcome.BROKEN if outwards or old != Standing.UNCLEAR else Outcome.AT_RISK
    beyond = after.excess(metric) > 0 or np.isnan(after.interval(metric).value)
    return Outcome.AT_RISK if outwards or (beyond and old == Standing.MET) else None


@dataclass(frozen=True)
class Trial:
    """A scenario and a changed one, on the same seeds."""

    before: Mapping[Seating, Snapshot]
    after: Mapping[Seating, Snapshot]

    def _effects(self) -> Iterator[Effect]:
        for seating, after in self.after.items():
            for metric in after.match.scenario.all_targets:
                if outcome := outcome_of(self.before[seating], after, metric):
                    yield Effect(seating, metric, outcome)

    @cached_property
    def effects(self) -> list[Effect]:
        return list(self._effects())

    @property
    def side_effects(self) -> list[Effect]:
        return [each for each in self.effects if each.outcome.worth < 0]

    def _total(self, sign: int) -> float:
        """Metrics that tell one story count once at each table."""
        largest: dict[tuple[Seating, str], float] = {}
        for seating, metric, outcome in self.effects:
            suggested = self.after[seating].match.scenario.only_suggests(metric)
            size = sign * outcome.worth * (_SUGGESTION_WEIGHT if suggested else 1)
            largest[seating, metric.story] = max(largest.get((seating, metric.story), 0), size)
        return sum(largest.values())

    @property
    def good(self) -> float:
        return self._total(1)

    @property
    def harm(self) -> float:
        return self._total(-1)

    @property
    def loses_heart(self) -> bool:
        """At some table, the change stops the purchases or the endings."""
        return any(set(x.lacks) - set(self.before[at].lacks) for at, x in self.after.items())
