"""The evidence for one report. A part that was not run is None or empty."""

from dataclasses import dataclass, field
from enum import StrEnum

import numpy as np
import pandas as pd

from wcsim.analysis.heart import Lack
from wcsim.analysis.metrics import FEWEST_GAMES, Standing
from wcsim.result import Result
from wcsim.runner.match import Match
from wcsim.runner.run import Run
from wcsim.scenario.model.targets import Metric
from wcsim.studies.evidence.effects import Seating
from wcsim.studies.evidence.flaws import Flaw, among
from wcsim.studies.evidence.remedies import Advice
from wcsim.studies.evidence.snapshot import Snapshot, together
from wcsim.studies.measuring import TABLES, Variation, Varied, counts_of
from wcsim.studies.playtests.study import Findings
from wcsim.studies.worth.buy_edge import Edges


class Depth(StrEnum):
    SAVED = "saved"
    QUICK = "quick"
    USUAL = "usual"
    THOROUGH = "thorough"


@dataclass(frozen=True)
class Baseline:
    """The scenario that a proposal would replace, played on the same seeds."""

    snapshot: Snapshot
    changes: pd.DataFrame
    differences: pd.DataFrame
    robustness: pd.DataFrame | None


@dataclass
class Evidence:
    """`tables` are the main run's. `by_players` includes `main`; `varied` is by player count."""

    depth: Depth
    run: Run
    tables: dict[str, pd.DataFrame]
    main: Snapshot
    by_players: dict[int, Snapshot]
    card_match: Match | None = None  # the table of `mechanics` and `prices`
    mechanics: pd.DataFrame | None = None
    prices: Result | None = None
    sensitivity: Result | None = None
    yardstick: pd.DataFrame | None = None
    baseline: Baseline | None = None
    playtests: Findings | None = None
    flaws: list[Flaw] = field(default_factory=list)
    advice: dict[Flaw, Advice] = field(default_factory=dict)
    varied: dict[int, dict[Variation, Snapshot]] = field(default_factory=dict)
    by_table: dict[Seating, Snapshot] = field(default_factory=dict)  # for the designer's targets
    # The experiments on cards and mechanics, repeated by other tables where they found a flaw.
    other_edges: dict[Variation, Edges] = field(default_factory=dict)
    other_mechanics: dict[Variation, pd.DataFrame] = field(default_factory=dict)

    @property
    def match(self) -> Match:
        return self.run.match

    @property
    def can_judge(self) -> bool:
        return self.run.games >= FEWEST_GAMES

    def standing_with(self, players: int, metric: Metric) -> Standing:
        checks = among(self.by_players, self.main, players)
        return self.by_players[players].standing(metric, checks)

    @property
    def brief(self) -> list[int]:
        """The player counts that were played, of those at which the targets count."""
        return [count for count in counts_of(self.match) if count in self.by_players]

    def standing(self, metric: Metric) -> Standing:
        """For all of those together."""
        counts = [count for count in self.brief if metric in self.by_players[count].targets]
        return together([self.standing_with(count, metric) for count in counts])

    @property
    def own_targets(self) -> list[Metric]:
        scenario = self.match.scenario
        return [metric for metric in scenario.all_targets if scenario.is_own_target(metric)]

    def standing_at(self, table: Seating, metric: Metric) -> Standing:
        return self.by_table[table].standing(metric, len(self.by_table))

    def missed_by_others(self) -> dict[Metric, list[Seating]]:
        """The designer's targets that only other kinds of player than the report's miss."""
        missed = {
            metric: [at for at in self.by_table if self.standing_at(at, metric) == Standing.MISSED]
            for metric in self.own_targets
            if self.standing(metric) != Standing.MISSED
        }
        return {metric: tables for metric, tables in missed.items() if tables}

    def lacked_by_others(self) -> dict[Lack, list[Seating]]:
        """What only other kinds of player lack. Where nobody buys, no card is a must-buy."""
        found: dict[Lack, list[Seating]] = {}
        for at, snapshot in self.by_table.items():
            for lack in snapshot.lacks:
                if lack not in self.by_players[at.players].lacks:
                    found.setdefault(lack, []).append(at)
        return found

    @property
    def holds_for_all(self) -> bool:
        """Whether every kind of player surely meets the designer's targets."""
        standings = {self.standing_at(at, x) for at in self.by_table for x in self.own_targets}
        return standings == {Standing.MET} and not self.lacked_by_others()

    @property
    def tables_of_bots(self) -> dict[str, Snapshot]:
        """Those of the three that were played, at the report's player count."""
        varied = self.varied.get(self.match.players, {})
        played = {each.match.lineup: each for at, each in varied.items() if at.kind == Varied.BOTS}
        played[self.match.lineup] = self.main
        return {name: played[name] for name in TABLES if name in played}

    def worst_players(self, metric: Metric) -> int | None:
        """The count furthest beyond the target, or nearest to it.

        A sure miss comes first, and among those a length beyond the round cap.
        """
        ranks = {}
        for players, each in self.by_players.items():
            missed = self.standing_with(players, metric) == Standing.MISSED
            if not np.isnan(excess := each.excess(metric)):
                # Beyond the cap, the fewer games finish, the longer they are.
                beyond = missed and np.isnan(each.interval(metric).value)
                unfinished = 1 - each.interval(Metric.FINISHED_SHARE).value
                ranks[players] = missed, beyond, unfinished if beyond else excess
        return max(ranks, key=lambda players: ranks[players]) if len(ranks) > 1 else None

    def rechecks(self, flaw: Flaw) -> dict[Variation, bool | None]:
        """Whether the flaw is still there with other bots and rule readings."""
        if flaw.is_about_mechanics:
            return {each: flaw.holds_with(table) for each, table in self.other_mechanics.items()}
        if flaw.cards:
            return {each: flaw.holds_for(edges) for each, edges in self.other_edges.items()}
        return {
            variation: flaw.holds_in(snapshot)
            for variation, snapshot in self.varied.get(flaw.players, {}).items()
            # The tournament of styles is the same whatever the line-up.
            if not (flaw.needs_styles and variation.kind == Varied.BOTS)
        }

    def fragile_targets(self) -> dict[Variation, list[Metric]]:
        """Targets that are met here, but missed with other bots or rule readings."""
        varied, met = self.varied.get(self.match.players, {}), self.main.with_standing(Standing.MET)
        missed = {
            variation: [m for m in met if each.standing(m, len(varied)) == Standing.MISSED]
            for variation, each in varied.items()
        }
        return {variation: metrics for variation, metrics in missed.items() if metrics}
