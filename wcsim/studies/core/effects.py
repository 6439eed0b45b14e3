"""What a change does to every target, at every table at which it was played."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

import numpy as np

from wcsim.analysis.measure import level
from wcsim.runner.match import Match
from wcsim.runner.runner import Runner
from wcsim.scenario.model.targets import Metric
from wcsim.scenario.overrides.apply import apply_overrides
from wcsim.scenario.overrides.override import Override
from wcsim.studies.core.contrast import contrast
from wcsim.studies.core.judging import Standing, standing_of
from wcsim.studies.core.panel import Table
from wcsim.studies.core.playing import ByTable, Played, on_stream, play

Changes = tuple[Override, ...]

# A change must close this much of a miss to be worth naming.
LEAST_GAIN = 0.2
_SUGGESTION_WEIGHT = 0.5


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
    table: Table
    metric: Metric
    outcome: Outcome


def _side(played: Played, metric: Metric) -> int:
    """1 if the upper end of the target is the nearer or the one passed, else -1."""
    band, value = played.match.scenario.all_targets[metric], level(played.interval(metric))
    if band.low is None or band.high is None:
        return 1 if band.low is None else -1
    return 1 if value > (band.low + band.high) / 2 else -1


def gets_nearer(before: Played, after: Played, metric: Metric, checks: int = 1) -> bool:
    if not (before.has(metric) and after.has(metric)) or after.measures[metric].is_bound:
        return False
    closer = after.excess(metric) < (1 - LEAST_GAIN) * before.excess(metric)
    return closer and contrast(before, after, metric, checks).sign == -_side(before, metric)


def outcome_of(before: Played, after: Played, metric: Metric) -> Outcome | None:
    """Quick to warn: a side effect needs no proof, only a gain does."""
    if not all(
        metric in x.measures and metric in x.match.scenario.all_targets for x in (before, after)
    ):
        return None
    old, new = standing_of(before, metric), standing_of(after, metric)
    if new == Standing.MET:
        return Outcome.MENDED if old == Standing.MISSED else None
    if new == Standing.NOT_MEASURED:
        return None
    moved = contrast(before, after, metric)
    outwards = moved.sign == _side(after, metric)
    if old == Standing.MISSED:
        if gets_nearer(before, after, metric):
            return Outcome.NEARER
        further = after.excess(metric) > before.excess(metric) + moved.small
        # What has vanished beyond the round cap may have become anything.
        vanished = after.measures[metric].is_bound and not before.measures[metric].is_bound
        return Outcome.WORSE if (outwards and further) or vanished else None
    if new == Standing.MISSED:
        return Outcome.BROKEN if outwards or old != Standing.UNCLEAR else Outcome.AT_RISK
    beyond = after.excess(metric) > 0 or np.isnan(after.interval(metric).value)
    return Outcome.AT_RISK if outwards or (beyond and old == Standing.MET) else None


@dataclass(frozen=True)
class Tried:
    """A scenario and a changed one, on the same seeds."""

    before: ByTable
    after: ByTable

    def _effects(self) -> Iterator[Effect]:
        for table, after in self.after.items():
            for metric in after.match.scenario.all_targets:
                if outcome := outcome_of(self.before[table], after, metric):
                    yield Effect(table, metric, outcome)

    @cached_property
    def effects(self) -> list[Effect]:
        return list(self._effects())

    @property
    def side_effects(self) -> list[Effect]:
        return [each for each in self.effects if each.outcome.worth < 0]

    def _total(self, sign: int) -> float:
        """Metrics that tell one story count once at each table."""
        largest: dict[tuple[Table, str], float] = {}
        for table, metric, outcome in self.effects:
            suggested = self.after[table].match.scenario.only_suggests(metric)
            size = sign * outcome.worth * (_SUGGESTION_WEIGHT if suggested else 1)
            largest[table, metric.story] = max(largest.get((table, metric.story), 0), size)
        return sum(largest.values())

    @property
    def good(self) -> float:
        return self._total(1)

    @property
    def harm(self) -> float:
        return self._total(-1)

    @property
    def breaks_down(self) -> bool:
        """At some table, the change stops the purchases or the endings."""
        return any(
            set(x.breakdowns) - set(self.before[at].breakdowns) for at, x in self.after.items()
        )

    def __or__(self, other: "Tried") -> "Tried":
        return Tried(self.before | other.before, self.after | other.after)


def changed(match: Match, changes: Changes) -> Match:
    return match.but(scenario=apply_overrides(match.scenario, changes)) if changes else match


def try_change(
    runner: Runner,
    match: Match,
    changes: Changes,
    panel: Sequence[Table],
    games: int,
    also: Collection[Metric] = (),
) -> Tried:
    """On dice that no search has played, and with experts who have learned each side."""
    fresh = on_stream(match, "confirming")
    return Tried(*play(runner, [fresh, changed(fresh, changes)], panel, games, also))
