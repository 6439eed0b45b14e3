"""What a report keeps of a run, and how it is judged against the targets."""

from collections.abc import Collection
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from wcsim.analysis.heart import Lack, lacks
from wcsim.analysis.measure import UNKNOWN, Measures, level
from wcsim.analysis.metrics import FEWEST_GAMES, Standing, judge, measure
from wcsim.analysis.outcomes import length_table, seats_table
from wcsim.analysis.wealth import pieces_table
from wcsim.runner.match import Match
from wcsim.runner.run import Pulse, Run
from wcsim.runner.runner import Runner
from wcsim.scenario.model.targets import Band, Metric
from wcsim.scenario.model.words import Stoxx
from wcsim.stats.estimates import Array, Interval, critical_value, mean, share
from wcsim.studies.players.tournament import MixedPlay, play_styles
from wcsim.studies.worth.buy_edge import Edges


def widened(interval: Interval, comparisons: int) -> Interval:
    """Bonferroni's rule, for an interval that is one of many. A bare lower bound stays."""
    value, low, high = interval
    if np.isnan(value):
        return interval
    factor = critical_value(None, comparisons) / critical_value(None)
    return Interval(value, value - (value - low) * factor, value + (high - value) * factor)


def standing_of(interval: Interval, band: Band, games: int, comparisons: int) -> Standing:
    """A miss allows for the number of checks, since one false alarm would condemn the game."""
    standing = judge(interval, band)
    if standing == Standing.NOT_MEASURED:
        return standing
    if games < FEWEST_GAMES:
        return Standing.UNCLEAR
    return judge(widened(interval, comparisons), band) if standing == Standing.MISSED else standing


def together(standings: Collection[Standing]) -> Standing:
    """Over several player counts: met only if it is met with each."""
    order = (Standing.MISSED, Standing.UNCLEAR, Standing.NOT_MEASURED, Standing.MET)
    return next((each for each in order if each in standings), Standing.NOT_MEASURED)


def trusted(table: pd.DataFrame, games: int) -> pd.DataFrame:
    """Without its intervals, if there were too few games for them to hold."""
    ends = [name for name in table.columns if name.endswith(("_low", "_high"))]
    return table if games >= FEWEST_GAMES else table.assign(**dict.fromkeys(ends, np.nan))


@dataclass(frozen=True)
class Snapshot:
    """`purchases` per game and `shortages` have intervals that hold for all their keys at once."""

    match: Match
    games: int
    measures: Measures
    seats: pd.DataFrame
    length: pd.DataFrame
    pieces: pd.DataFrame
    purchases: dict[str, Interval]
    shortages: dict[str, Interval]
    pulse: Pulse
    styles: MixedPlay | None = None
    edges: Edges | None = None

    def with_edges(self, edges: Edges) -> "Snapshot":
        return replace(self, measures=self.measures | edges.measures(), edges=edges)

    @property
    def lacks(self) -> list[Lack]:
        return lacks(self.match, self.pulse)

    def has(self, metric: Metric) -> bool:
        return metric in self.measures and not self.measures[metric].is_missing

    @property
    def targets(self) -> dict[Metric, Band]:
        """A mere suggestion counts only where it was measured."""
        scenario = self.match.scenario
        return {
            metric: band
            for metric, band in scenario.all_targets.items()
            if self.has(metric) or not scenario.only_suggests(metric)
        }

    def interval(self, metric: Metric) -> Interval:
        if metric not in self.measures:
            return UNKNOWN
        interval = self.measures[metric].judged
        return interval if self.games >= FEWEST_GAMES else Interval(interval.value, np.nan, np.nan)

    def standing(self, metric: Metric, among: int = 1) -> Standing:
        """`among`: how many snapshots are searched for a miss."""
        checks = among * len(self.targets)
        band = self.match.scenario.all_targets[metric]
        return standing_of(self.interval(metric), band, self.games, checks)

    def with_standing(self, standing: Standing, among: int = 1) -> list[Metric]:
        return [metric for metric in self.targets if self.standing(metric, among) == standing]

    def excess(self, metric: Metric) -> float:
        """How far beyond the nearer end of its target a metric lies; negative inside it."""
        band, value = self.match.scenario.all_targets[metric], level(self.interval(metric))
        below = -np.inf if band.low is None else band.low - value
        above = -np.inf if band.high is None else value - band.high
        return np.nan if np.isnan(value) else max(below, above)


def _rare_mean(events: Array, games: Array, comparisons: int) -> Interval:
    """A jackknife on a handful of events is too sure, so the bound for none is added on top."""
    value, low, high = mean(events, games, comparisons)
    return Interval(value, low, np.maximum(high, value + mean(events * 0, games, comparisons).high))


def snapshot_of(run: Run, styles: MixedPlay | None = None) -> Snapshot:
    blocks, properties, measures = run.blocks, run.match.scenario.properties, measure(run)
    # Every table of styles plays the same games, so each table must have enough on its own.
    if styles is not None and len(styles.seats) < FEWEST_GAMES:
        styles = None
    if styles is not None:
        measures[Metric.STYLE_DOMINANCE] = styles.dominance()
    bought = run.acquired[:, [each.position for each in properties]]
    rates = zip(*_rare_mean(bought, blocks["games"], len(properties)), strict=True)
    purchases = {each.name: Interval(*x) for each, x in zip(properties, rates, strict=True)}
    shortages = {
        each.word: share(blocks["stoxx_missed"][:, each], blocks["stoxx_due"][:, each], len(Stoxx))
        for each in Stoxx
    }
    tables = (trusted(build(run), run.games) for build in (seats_table, length_table, pieces_table))
    seats, length, pieces = tables
    return Snapshot(
        run.match,
        run.games,
        measures,
        seats,
        length,
        pieces,
        purchases,
        shortages,
        run.pulse,
        styles,
    )


def play_snapshot(runner: Runner, match: Match, games: int, *, styles: bool = False) -> Snapshot:
    """With `styles`, as many games again are played at tables of mixed styles."""
    mixed = play_styles(runner, match, games) if styles else None
    return snapshot_of(runner.play(match, games), mixed)
