"""The one judge. A target is met only if it is met at every table of the brief."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from wcsim.analysis.breakdowns import Breakdown
from wcsim.analysis.metrics import FEWEST_GAMES
from wcsim.message import Judgement, Message
from wcsim.result import put_messages, titled
from wcsim.runner.match import Match
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.model.targets import CARD_METRICS, SHARES, Band, Metric
from wcsim.stats.estimates import Interval
from wcsim.studies.core.panel import Table, panel_of, tables_in_words
from wcsim.studies.core.playing import ByTable, Played


class Standing(Judgement):
    """From the worst to the best."""

    MISSED = "missed"
    UNCLEAR = "cannot tell"
    NOT_MEASURED = "not measured"
    MET = "met"


def judge(interval: Interval, band: Band, games: int) -> Standing:
    """Met or missed only if the whole interval says so, and rests on enough games."""
    if np.isnan(interval.value) and np.isnan(interval.low):
        return Standing.NOT_MEASURED
    if games < FEWEST_GAMES:
        return Standing.UNCLEAR
    low = -np.inf if np.isnan(interval.low) else interval.low
    high = np.inf if np.isnan(interval.high) else interval.high
    if band.miss(low) == 0 and band.miss(high) == 0:
        return Standing.MET
    return Standing.MISSED if band.miss(low) > 0 or band.miss(high) < 0 else Standing.UNCLEAR


def standing_of(played: Played, metric: Metric, comparisons: int = 1) -> Standing:
    """At one table. The printed interval decides, unless it is one of many that are scanned."""
    # A change of the victory can take a suggested target away.
    if metric not in played.measures or metric not in played.match.scenario.all_targets:
        return Standing.NOT_MEASURED
    measured, band = played.measures[metric], played.match.scenario.all_targets[metric]
    if measured.never_happens and not band.miss(0):
        return judge(Interval(0, 0, 0), band, played.games)
    interval = measured.judged.for_many(comparisons, len(measured.sample.replicates))
    return judge(interval, band, played.games)


def worst(standings: Iterable[Standing]) -> Standing:
    return min(standings, key=list(Standing).index, default=Standing.NOT_MEASURED)


def brief_targets(scenario: Scenario) -> list[Metric]:
    """The designer's own, or else the shipped ones that are more than a suggestion."""
    stated = [each for each in scenario.all_targets if not scenario.only_suggests(each)]
    return [each for each in stated if scenario.is_own_target(each)] or stated


@dataclass(frozen=True)
class Assessment:
    """It speaks of the tables that were played, and knows which are still to play."""

    scenario: Scenario
    played: ByTable
    panel: Sequence[Table]
    comparisons: int = 1

    @property
    def unplayed(self) -> list[Table]:
        return [each for each in self.panel if each not in self.played]

    @cached_property
    def targets(self) -> dict[Metric, Band]:
        """A mere suggestion counts only where it was measured."""
        return {
            metric: band
            for metric, band in self.scenario.all_targets.items()
            if not self.scenario.only_suggests(metric)
            or any(each.has(metric) for each in self.played.values())
        }

    def at(self, table: Table, metric: Metric) -> Standing:
        return standing_of(self.played[table], metric, self.comparisons)

    def standing(self, metric: Metric) -> Standing:
        return worst(self.at(table, metric) for table in self.played)

    def with_standing(self, standing: Standing) -> list[Metric]:
        return [metric for metric in self.targets if self.standing(metric) == standing]

    def missed_with(self, metric: Metric) -> list[Table]:
        return [table for table in self.played if self.at(table, metric) == Standing.MISSED]

    def deciding(self, metric: Metric) -> Table:
        """The table with the worst standing, and among those the one furthest out."""
        is_length = self.scenario.all_targets[metric].high is not None and metric not in SHARES

        def badness(table: Table) -> tuple[int, bool, float]:
            played = self.played[table]
            # Beyond the round cap, the fewer games finish, the longer they are.
            is_beyond = is_length and played.has(metric) and played.measures[metric].is_bound
            excess = 1 - played.basics.finished if is_beyond else played.excess(metric)
            rank = -list(Standing).index(self.at(table, metric))
            return rank, is_beyond, -np.inf if np.isnan(excess) else excess

        return max(self.played, key=badness)

    @property
    def missed(self) -> list[Metric]:
        """The targets that fail a strict check, which a suggestion never does."""
        return [
            x for x in self.with_standing(Standing.MISSED) if not self.scenario.only_suggests(x)
        ]

    @property
    def breakdowns(self) -> dict[Breakdown, list[Table]]:
        found = {
            x: [at for at, each in self.played.items() if x in each.breakdowns] for x in Breakdown
        }
        return {breakdown: tables for breakdown, tables in found.items() if tables}

    @property
    def meets_so_far(self) -> bool:
        """The brief's targets, at the tables that were played."""
        return all(self.standing(each) == Standing.MET for each in brief_targets(self.scenario))

    @property
    def meets_brief(self) -> bool:
        return self.meets_so_far and not self.unplayed

    def only(self, tables: Iterable[Table]) -> "Assessment":
        played = {table: self.played[table] for table in tables}
        return Assessment(self.scenario, played, self.panel, self.comparisons)

    def columns(self, metric: Metric) -> dict[str, Any]:
        """For `add_targets`."""
        band = self.scenario.all_targets.get(metric)
        if band is None:
            return {"target_min": np.nan, "target_max": np.nan, "target": None, "missed_with": None}
        ends = [np.nan if end is None else float(end) for end in (band.low, band.high)]
        return {
            "target_min": ends[0],
            "target_max": ends[1],
            "target": self.standing(metric).value,
            "missed_with": tables_in_words(self.missed_with(metric)) or None,
        }

    @property
    def notes(self) -> list[str]:
        """Unless every table was played: which ones were."""
        return some_tables(self.scenario, self.played, self.panel)


def some_tables(scenario: Scenario, played: Collection[Table], panel: Sequence[Table]) -> list[str]:
    unplayed = [each for each in panel if each not in played]
    if not (unplayed and scenario.all_targets):
        return []
    words = {"played": tables_in_words(played), "unplayed": tables_in_words(unplayed)}
    return [Message("note.some_tables", **words)]


def assess(match: Match, played: Iterable[Played], comparisons: int = 1) -> Assessment:
    """The match gives the brief. Tables outside it are left out."""
    panel, by_table = panel_of(match), {each.table: each for each in played}
    judged = {table: by_table[table] for table in panel if table in by_table}
    return Assessment(match.scenario, judged, panel, comparisons)


def add_targets(table: pd.DataFrame, rows: Sequence[dict[str, Any]]) -> pd.DataFrame:
    """Gives each row the `columns` of an assessment."""
    for name in "target_min", "target_max", "target":
        table[name] = [row[name] for row in rows]
    put_messages(table, "missed_with", [row["missed_with"] for row in rows])
    return table


def brief_table(judged: Assessment, also: Sequence[Metric] = ()) -> pd.DataFrame:
    """At each table: the designer's own targets, or else the shipped ones."""
    metrics = [each for each in brief_targets(judged.scenario) if each in judged.targets]
    rows = []
    for at, played in judged.played.items():
        row: dict[str, Any] = {"players": at.players, "bot": at.bots}
        for metric in (*metrics, *also):
            row |= played.interval(metric).columns(metric.value)
        row["target"] = worst(judged.at(at, metric) for metric in metrics).value
        if (edges := played.edges) and set(CARD_METRICS) & set(metrics):
            names = [name for x in CARD_METRICS if x in metrics for name in edges.cards(x)]
            row["cards"] = ", ".join(names) or None
        rows.append(row)
    return titled(pd.DataFrame(rows), "brief", shares=tuple(each.value for each in SHARES))
