"""A changed game, as it played on dice that no search has used."""

from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

import numpy as np

from wcsim.analysis.measure import level
from wcsim.message import Judgement
from wcsim.runner.match import Match
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.model.targets import CARD_METRICS, Metric
from wcsim.stats.estimates import Interval
from wcsim.studies.core.describing import Description, describe
from wcsim.studies.core.effects import Changes
from wcsim.studies.core.judging import Assessment, Standing, assess, brief_targets
from wcsim.studies.core.keeping import lost, starts_for
from wcsim.studies.core.panel import Table, table_of
from wcsim.studies.core.playing import ByTable
from wcsim.studies.core.shortfall import BY_NOISE, Goals
from wcsim.studies.design.space import Levels, Part, changes_of
from wcsim.studies.worth.buy_edge import GLARING_EDGE, Edges

# Unless the designer has a target for the cards, none is printed anew for a narrow miss.
ALLOWANCE = 0.01


class Ending(StrEnum):
    """Also the name of the folder that an edition is saved in."""

    OWN = "own-ending"
    EARLY = "early-end"


class EditionVerdict(Judgement):
    MEETS = "meets the brief"
    MISSES = "misses the brief"
    UNCLEAR = "cannot tell"
    BREAKS = "breaks the game"
    UNCONFIRMED = "not confirmed"


class Miss(NamedTuple):
    """What goes wrong without a change: a metric at its worst table, or the edge of some cards."""

    metric: Metric | None
    table: Table
    figure: Interval
    is_sure: bool
    is_shared: bool = False  # other cards were taken out with it
    card: str = ""  # whose edge it is, if not that of the change's own cards


def _ends(interval: Interval) -> list[float]:
    """What the round cap cuts off may be anything."""
    return [float(np.nan_to_num(interval.low)), float(np.nan_to_num(interval.high, nan=np.inf))]


@dataclass
class Edition:
    goals: Goals
    levels: Levels
    parts: tuple[Part, ...]
    match: Match  # with the changes
    ending: Ending
    played: ByTable = field(default_factory=dict)
    scouted: ByTable = field(default_factory=dict)  # the look at which the search gave it up
    without: dict[Part, list[Miss]] = field(default_factory=dict)
    for_order: set[Part] = field(default_factory=set)  # idle, but other new prices rest on them

    @property
    def scenario(self) -> Scenario:
        return self.match.scenario

    @property
    def changes(self) -> Changes:
        return changes_of(self.parts)

    @cached_property
    def described(self) -> Description:
        return describe(self.goals.scenario, self.scenario)

    @property
    def judged(self) -> Assessment:
        return assess(self.match, self.played.values())

    @property
    def edges(self) -> Edges | None:
        """At the table that judges the cards."""
        played = self.played.get(table_of(self.match.for_cards()))
        return played.edges if played else None

    @property
    def largest_edge(self) -> float:
        return float(np.nanmax([0, *np.abs(self.edges.gains.value)])) if self.edges else 0

    def is_less_fair_than(self, other: "Edition") -> bool:
        return self.largest_edge > max(other.largest_edge + ALLOWANCE, GLARING_EDGE)

    @property
    def lost(self) -> dict[Metric, list[Table]]:
        return lost(self.goals.scenario, self.goals.start, self.played)

    def _miss(self, metric: Metric, tables: list[Table]) -> Miss:
        table = self.judged.only(tables).deciding(metric)
        return Miss(metric, table, self.played[table].interval(metric), is_sure=True)

    @property
    def misses(self) -> list[Miss]:
        """The targets of the brief that it surely misses, and what it does not keep."""
        judged = self.judged
        missed = {x: judged.missed_with(x) for x in brief_targets(self.scenario)}
        found = [self._miss(metric, tables) for metric, tables in missed.items() if tables]
        return found + [
            Miss(metric, table, self.played[table].interval(metric), is_sure=True)
            for metric, (table, *_) in self.lost.items()
            if not missed.get(metric)
        ]

    def worse_than(self, other: "Edition") -> list[Miss]:
        """The pursued targets and the cards, where they lie further out than the other's."""
        judged, found = self.judged, []
        for metric in (
            each for each in (*self.goals.pursued, *CARD_METRICS) if each in judged.targets
        ):
            tables = [
                table
                for table, each in self.played.items()
                if judged.at(table, metric) in (Standing.MISSED, Standing.UNCLEAR)
                and each.excess(metric) > other.played[table].excess(metric)
            ]
            if tables:
                miss = self._miss(metric, tables)
                found.append(
                    miss._replace(is_sure=judged.at(miss.table, metric) == Standing.MISSED)
                )
        return found

    @property
    def doubts(self) -> list[Miss]:
        """What that look missed by its estimates, at tables that were not played again."""
        looked = assess(self.match, (x for at, x in self.scouted.items() if at not in self.played))
        worst = {x: looked.deciding(x) for x in self.goals.pursued if looked.played}
        return [
            Miss(metric, table, looked.played[table].interval(metric), is_sure=False)
            for metric, table in worst.items()
            if looked.played[table].excess(metric) > 0
        ]

    @property
    def harms(self) -> list[Miss]:
        """Other targets that it misses, and by more than the game as it is. One for each story."""
        found: dict[str, Miss] = {}
        told = {each.metric.story for each in self.misses if each.metric}
        for metric, band in self.judged.targets.items():
            tables = [
                table
                for table in self.judged.missed_with(metric)
                if (starts := starts_for(self.goals.start, table))
                and all(each.has(metric) for each in starts)
                and abs(band.miss(level(self.played[table].interval(metric))))
                > max(abs(band.miss(x)) for each in starts for x in _ends(each.interval(metric)))
            ]
            if tables and metric.story not in told:
                found.setdefault(metric.story, self._miss(metric, tables))
        return list(found.values())

    @property
    def holds(self) -> bool:
        """At the tables that were played, with the cards left aside."""
        standings = {each: self.judged.standing(each) for each in self.goals.pursued}
        # Other numbers would not settle what only more games can.
        is_open = any(x == Standing.UNCLEAR and m not in BY_NOISE for m, x in standings.items())
        return not (is_open or Standing.MISSED in standings.values() or self.lost)

    @property
    def verdict(self) -> EditionVerdict:
        judged = self.judged
        if self.parts and self.lost:
            return EditionVerdict.BREAKS
        if Standing.MISSED in map(judged.standing, brief_targets(self.scenario)):
            return EditionVerdict.MISSES
        if judged.unplayed:
            return EditionVerdict.UNCONFIRMED
        return EditionVerdict.MEETS if judged.meets_brief else EditionVerdict.UNCLEAR
