"""The evidence for one report. A part that was not run is None or empty."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property

import pandas as pd

from wcsim.analysis.metrics import FEWEST_GAMES
from wcsim.message import Message
from wcsim.result import Result
from wcsim.runner.match import Match
from wcsim.runner.run import Run
from wcsim.scenario.model.targets import Band, Metric
from wcsim.studies.comparing.variations import Variation, Varied
from wcsim.studies.core.describing import Description
from wcsim.studies.core.judging import Assessment, Standing, standing_of
from wcsim.studies.core.panel import Table, table_of, with_players
from wcsim.studies.core.playing import ByTable, Played
from wcsim.studies.design.edition import Edition
from wcsim.studies.design.job import Design
from wcsim.studies.evidence.flaws import Flaw, FlawTopic
from wcsim.studies.playtests.study import Findings


class Depth(StrEnum):
    SAVED = "saved"
    QUICK = "quick"
    USUAL = "usual"
    THOROUGH = "thorough"


@dataclass(frozen=True)
class Baseline:
    """The scenario that a proposal would replace, played on the same seeds."""

    played: Played  # at the report's own table
    by_table: ByTable
    described: Description
    differences: pd.DataFrame
    robustness: pd.DataFrame | None


@dataclass
class Evidence:
    """`tables` are the main run's. `main` is one of the tables that are `judged`."""

    depth: Depth
    run: Run
    tables: dict[str, pd.DataFrame]
    main: Played
    judged: Assessment
    beyond: Assessment  # the same bots with player counts that are no part of the brief
    card_match: Match | None = None  # the table of `mechanics` and `prices`
    mechanics: pd.DataFrame | None = None
    prices: Result | None = None
    sensitivity: Result | None = None
    yardstick: pd.DataFrame | None = None
    baseline: Baseline | None = None
    playtests: Findings | None = None
    flaws: list[Flaw] = field(default_factory=list)
    reasons: dict[Flaw, Message] = field(default_factory=dict)
    proposal: Design | None = None
    varied: dict[Table, dict[Variation, Played]] = field(default_factory=dict)
    # The experiment on mechanics, repeated by the brief's other bots where it found a flaw.
    other_mechanics: dict[Variation, pd.DataFrame] = field(default_factory=dict)

    @property
    def match(self) -> Match:
        return self.run.match

    @property
    def edition(self) -> Edition | None:
        """The proposal, unless the search found nothing to change."""
        best = self.proposal and self.proposal.editions[0]
        return best if best and best.parts else None

    @property
    def can_judge(self) -> bool:
        return self.run.games >= FEWEST_GAMES

    @property
    def targets(self) -> dict[Metric, Band]:
        return self.judged.targets

    @property
    def played(self) -> ByTable:
        return self.judged.played | self.beyond.played

    @cached_property
    def by_players(self) -> dict[int, Played]:
        """The report's own bots."""
        own = [
            x
            for at, x in self.played.items()
            if at == table_of(with_players(self.match, at.players))
        ]
        return {each.match.players: each for each in sorted(own, key=lambda each: each.table)}

    @property
    def brief(self) -> list[int]:
        """The player counts that were played, of those at which the targets count."""
        return sorted({each.players for each in self.judged.played})

    @property
    def own_targets(self) -> list[Metric]:
        scenario = self.match.scenario
        return [metric for metric in scenario.all_targets if scenario.is_own_target(metric)]

    @property
    def tables_of_bots(self) -> dict[str, Played]:
        """The brief's kinds of bot that were played, at the report's player count."""
        return {
            at.bots: x for at, x in self.judged.played.items() if at.players == self.match.players
        }

    def standing_at(self, table: Table, metric: Metric) -> Standing:
        return (self.judged if table in self.judged.played else self.beyond).at(table, metric)

    def worst_table(self, metric: Metric) -> Table | None:
        """The one that decides a target. Where it is met, other player counts are looked at too."""
        is_met = self.judged.standing(metric) == Standing.MET
        among = {
            at: x
            for at, x in (self.played if is_met else self.judged.played).items()
            if x.has(metric)
        }
        return replace(self.judged, played=among).deciding(metric) if len(among) > 1 else None

    def with_other_bots(self, flaw: Flaw) -> dict[Variation, bool | None]:
        """Whether the brief's other kinds of bot have a flaw that is no missed target."""
        if flaw.is_about_mechanics:
            return {each: flaw.holds_with(table) for each, table in self.other_mechanics.items()}
        others = {
            Variation(Varied.BOTS, at.bots): each
            for at, each in self.judged.played.items()
            if at.players == flaw.players and at != flaw.table
        }
        if flaw.cards:
            return {at: flaw.holds_for(x.edges) for at, x in others.items() if x.edges}
        is_seen = flaw.topic in (FlawTopic.SHUNNED, FlawTopic.SHORTAGE)
        return {at: flaw.holds_in(each) for at, each in others.items()} if is_seen else {}

    def is_theirs(self, flaw: Flaw) -> bool:
        """Whether only the bots with which it was found have it."""
        return set(self.with_other_bots(flaw).values()) == {False}

    def rechecks(self, flaw: Flaw) -> dict[Variation, bool | None]:
        """Whether the flaw is still there with other bots and rule readings."""
        if flaw.is_about_mechanics or flaw.cards or flaw.topic == FlawTopic.TWO_WAYS:
            return self.with_other_bots(flaw)
        return self.with_other_bots(flaw) | {
            variation: flaw.holds_in(played)
            for variation, played in self.varied.get(flaw.table, {}).items()
            # The tournament of styles is the same whatever the line-up.
            if not (flaw.needs_styles and variation.kind == Varied.BOTS)
        }

    def fragile_targets(self) -> dict[Variation, list[Metric]]:
        """Targets that are met, but missed with bots outside the brief or other rule readings."""
        varied, met = self.varied.get(self.main.table, {}), self.judged.with_standing(Standing.MET)
        missed = {
            variation: [
                x for x in met if standing_of(each, x, len(varied) * len(met)) == Standing.MISSED
            ]
            for variation, each in varied.items()
        }
        return {variation: metrics for variation, metrics in missed.items() if metrics}
