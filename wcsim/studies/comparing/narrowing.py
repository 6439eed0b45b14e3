"""A comparison that can be watched: it shows its figures each time that its games have doubled.

Whoever judges growing data again and again will in the end see a difference that is not there.
So the looks are fixed in advance, and the early ones share a tenth of the usual chance of error.
The last look is `compare` itself.
"""

import hashlib
from collections import OrderedDict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import pandas as pd

from wcsim.analysis.heart import alarms
from wcsim.analysis.house_rules import never_fired
from wcsim.analysis.measure import Measures
from wcsim.analysis.metrics import judge, measure
from wcsim.analysis.outcomes import over_by_minute
from wcsim.runner.match import Match
from wcsim.runner.run import Pulse, Run
from wcsim.runner.runner import Runner
from wcsim.scenario.model.targets import CARD_METRICS, Metric
from wcsim.studies.differences import Versions, cut_off_notes, differences_table
from wcsim.studies.evidence.snapshot import widened
from wcsim.studies.learning_luck import play_adapted
from wcsim.studies.measuring import compared_metrics, counts_of, measure_costly, with_players

FEWEST_EARLY_GAMES = 200
# All early looks together may err a tenth as often as the last.
EARLY_CAUTION = 10
_CURVE_POINTS = 121
# About 30 kB each.
_READINGS_KEPT = 256


class Step(NamedTuple):
    games: int
    caution: int  # as in `Versions`
    is_last: bool = False


def schedule(games: int, tables: int = 1) -> list[Step]:
    """It depends on nothing that the games show. `tables`: the player counts that are judged."""
    halved = (games >> times for times in range(games.bit_length(), 0, -1))
    early = [each for each in halved if each >= FEWEST_EARLY_GAMES]
    caution = tables * EARLY_CAUTION * len(early)
    return [*(Step(each, caution) for each in early), Step(games, tables, is_last=True)]


class Reading(NamedTuple):
    """What is kept of a run."""

    measures: Measures
    curve: pd.DataFrame
    pulse: Pulse


@dataclass
class Readings:
    """The latest ones, so that a baseline, or a version that comes back, is played only once."""

    _known: OrderedDict[object, Reading] = field(default_factory=OrderedDict)

    def get(self, key: object) -> Reading | None:
        if key in self._known:
            self._known.move_to_end(key)
        return self._known.get(key)

    def put(self, key: object, reading: Reading) -> None:
        self._known[key] = reading
        if len(self._known) > _READINGS_KEPT:
            self._known.popitem(last=False)


class AtTable(NamedTuple):
    """A look at one player count. The curves are A's and B's."""

    differences: pd.DataFrame
    curves: tuple[pd.DataFrame, pd.DataFrame]
    notes: list[str]


@dataclass(frozen=True)
class Look:
    games: int  # of each scenario and player count
    planned: int
    players: int  # the count to show first
    tables: dict[int, AtTable]

    @property
    def is_last(self) -> bool:
        return self.games == self.planned


@dataclass
class _Side:
    """One scenario at one player count, and its run so far."""

    runner: Runner
    match: Match
    baseline: Match
    costly: Sequence[Metric]
    known: Readings
    _run: Run | None = None

    def _key(self, step: Step) -> object:
        match, costly = self.match, tuple(self.costly) if step.is_last else ()
        learns = step.is_last and (match.learns or any(each in costly for each in CARD_METRICS))
        table = match.model_dump_json(exclude={"scenario", "source"})
        taught_by = self.baseline.played.fingerprint if learns else None
        digest = hashlib.sha256(table.encode()).digest()
        return match.played.fingerprint, digest, step.games, costly, taught_by

    def read(self, step: Step) -> Reading:
        key = self._key(step)
        if (reading := self.known.get(key)) is None:
            run = self._play(step)
            reading = Reading(measure(run), over_by_minute(run, _CURVE_POINTS), run.pulse)
            if step.is_last:
                self._run = None
                further = measure_costly(
                    self.runner, self.match, step.games, self.costly, self.baseline
                )
                reading.measures.update(further)
            self.known.put(key, reading)
        return reading

    def _play(self, step: Step) -> Run:
        if step.is_last and self.baseline.learns:
            return play_adapted(self.runner, self.baseline, self.match, step.games)
        # A judge changes no game, and would keep the first figures waiting for its practice.
        run = self._run or Run(self.runner.teacher.taught(self.match.but(judge=None)), step.games)
        self._run, run.planned = run, step.games
        self.runner.extend(run, step.games, run.add, rows=False)
        return run


def _at_table(a: _Side, b: _Side, step: Step) -> AtTable:
    old, new, scenario = a.read(step), b.read(step), b.match.scenario
    versions = Versions(a.match.scenario, scenario, step.games, step.caution)
    table = differences_table(old.measures, new.measures, versions)
    if step.caution > 1:
        bands = scenario.all_targets
        table["b_target"] = [
            judge(widened(new.measures[each].judged, step.caution), bands[each]).value
            if each in bands
            else None
            for each in map(Metric, table["metric"])
        ]
    notes = alarms(b.match, new.pulse)
    if step.is_last:
        notes += [*never_fired(scenario, new.pulse), *cut_off_notes(table)]
    return AtTable(table, (old.curve, new.curve), notes)


def narrow(runner: Runner, a: Match, b: Match, games: int, known: Readings) -> Iterator[Look]:
    """B against A, with each player count that B is sold for."""
    sides, costly = {}, compared_metrics(b.scenario)
    for count in counts_of(b):
        old, new = (with_players(each, count).but(judge=b.judge) for each in (a, b))
        sides[count] = [_Side(runner, each, old, costly, known) for each in (old, new)]
    steps = schedule(games, len(sides))
    # Bots that learn must practise first, and only whole runs allow for the luck of that.
    for step in steps[-1:] if b.but(judge=None).learns else steps:
        tables = {count: _at_table(old, new, step) for count, (old, new) in sides.items()}
        yield Look(step.games, games, b.players, tables)
