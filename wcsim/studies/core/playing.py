"""Plays versions of a game at tables, all on the same dice, and measures them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

import numpy as np

from wcsim.analysis.breakdowns import Breakdown, breakdowns
from wcsim.analysis.measure import UNKNOWN, Measures, level
from wcsim.analysis.metrics import FEWEST_GAMES, measure
from wcsim.bots.spec import LEARNED, Learned
from wcsim.runner.match import Match, fresh_seed
from wcsim.runner.run import Basics, Run
from wcsim.runner.runner import Runner
from wcsim.runner.storing.played import packed, unpacked
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.model.targets import CARD_METRICS, Metric
from wcsim.stats.estimates import Array, Interval
from wcsim.studies.core.panel import Table, seated, table_of
from wcsim.studies.explaining.swings import news_swing
from wcsim.studies.players.skill import skill_edge
from wcsim.studies.players.tournament import MixedPlay, play_styles
from wcsim.studies.worth.buy_edge import Edges, measure_edges

# These take bots that have learned the game, whoever plays at the table.
BY_EXPERTS = (Metric.DECIDED_SHARE, Metric.SKILL_EDGE, Metric.NEWS_SWING)
# These take games of their own.
COSTLY = (Metric.STYLE_DOMINANCE, *BY_EXPERTS, *CARD_METRICS)
# The experiment on cards has so many times the games of a plain run.
_CARD_GAMES = 5
# The experts look on in this part of the games. Their spread is the larger doubt anyway.
_JUDGED, _FEWEST_JUDGED = 1 / 5, 300


@dataclass(frozen=True)
class Played:
    """One version at one table."""

    match: Match
    games: int
    measures: Measures
    basics: Basics
    bought: Array  # by property: its purchases per game
    tallies: Run | bytes  # a study's are packed, since a search holds hundreds of them
    styles: MixedPlay | None = None
    edges: Edges | None = None

    @classmethod
    def of(cls, run: Run) -> "Played":
        positions = [each.position for each in run.match.scenario.properties]
        bought = run.acquired.sum(axis=0)[positions] / run.games
        tallies = run if run.is_whole else packed(run)
        return cls(run.match, run.games, measure(run), run.basics, bought, tallies)

    def with_edges(self, edges: Edges) -> "Played":
        return replace(self, measures=self.measures | edges.measures(), edges=edges)

    def with_styles(self, styles: MixedPlay | None) -> "Played":
        # Every table of styles plays the same games, so each table must have enough on its own.
        if styles is None or len(styles.seats) < FEWEST_GAMES:
            return self
        measures = self.measures | {Metric.STYLE_DOMINANCE: styles.dominance()}
        return replace(self, measures=measures, styles=styles)

    @property
    def run(self) -> Run:
        if isinstance(self.tallies, Run):
            return self.tallies
        return unpacked(self.tallies, Run(self.match, self.games, is_whole=False))

    @property
    def table(self) -> Table:
        return table_of(self.match)

    @property
    def breakdowns(self) -> list[Breakdown]:
        return breakdowns(self.match, self.basics)

    def has(self, metric: Metric) -> bool:
        return metric in self.measures and not self.measures[metric].is_missing

    def interval(self, metric: Metric) -> Interval:
        """As a target sees it. With too few games, it has no ends."""
        if metric not in self.measures:
            return UNKNOWN
        interval = self.measures[metric].judged
        return interval if self.games >= FEWEST_GAMES else Interval(interval.value, np.nan, np.nan)

    def excess(self, metric: Metric) -> float:
        """How far beyond the nearer end of its target a metric lies; negative inside it."""
        if metric not in self.match.scenario.all_targets:
            return np.nan
        band, value = self.match.scenario.all_targets[metric], level(self.interval(metric))
        below = -np.inf if band.low is None else band.low - value
        above = -np.inf if band.high is None else value - band.high
        return np.nan if np.isnan(value) else max(below, above)


ByTable = dict[Table, Played]
Lent = dict[int, tuple[Learned, ...]]  # experts, by player count


def on_stream(match: Match, *stream: str | int) -> Match:
    """On dice that no other stream plays."""
    return match.but(seed=fresh_seed(match.seed, *stream))


def asked_for(scenario: Scenario) -> list[Metric]:
    """The costly metrics that a comparison measures. Most need a target that is stated."""
    stated = [x for x in COSTLY if x in scenario.all_targets and not scenario.only_suggests(x)]
    return list(dict.fromkeys([Metric.STYLE_DOMINANCE, *stated]))


def play(
    runner: Runner,
    versions: Sequence[Match],
    panel: Sequence[Table],
    games: int,
    also: Collection[Metric] = (),
    lent: Lent | None = None,
) -> list[ByTable]:
    """Each version's experts learn it from scratch. `also` names the costly metrics to measure.

    A search cannot wait for that, and plays with experts who are `lent` from a similar game.
    They read the new numbers, but have not practised them.
    """
    matches = [seated(version, table) for version in versions for table in panel]
    matches = [x.but(experts=(lent or {}).get(x.players, x.experts)) for x in matches]
    found = iter(play_each(runner, matches, games, also, lent))
    return [{table: next(found) for table in panel} for _ in versions]


def play_each(
    runner: Runner,
    matches: Sequence[Match],
    games: int,
    also: Collection[Metric] = (),
    lent: Lent | None = None,
) -> list[Played]:
    """For matches that are already seated."""
    styles, cards = Metric.STYLE_DOMINANCE in also, any(each in also for each in CARD_METRICS)
    runner.expect(len(matches) * games * (1 + styles + _CARD_GAMES * cards))
    found = [
        Played.of(run) for run in runner.play_each([x.but(judge=None) for x in matches], games)
    ]
    return [with_costly(runner, each, also, lent) for each in found]


def with_costly(
    runner: Runner, played: Played, metrics: Collection[Metric], lent: Lent | None = None
) -> Played:
    match, games = played.match, played.games
    if Metric.STYLE_DOMINANCE in metrics:
        played = played.with_styles(play_styles(runner, match, games))
    if Metric.DECIDED_SHARE in metrics and not match.experts:
        fewer = max(round(games * _JUDGED), min(games, _FEWEST_JUDGED))
        (judged,) = runner.play_each([match.but(judge=LEARNED)], fewer)
        decided = {Metric.DECIDED_SHARE: measure(judged)[Metric.DECIDED_SHARE]}
        played = replace(played, measures=played.measures | decided)
    for metric, formula in (Metric.SKILL_EDGE, skill_edge), (Metric.NEWS_SWING, news_swing):
        # A search does without them until it has experts to lend.
        if metric in metrics and (lent is None or match.players in lent):
            measured = formula(
                runner, match.but(experts=lent[match.players]) if lent else match, games
            )
            played = replace(played, measures=played.measures | {metric: measured})
    if any(each in metrics for each in CARD_METRICS):
        played = played.with_edges(measure_edges(runner, match, _CARD_GAMES * games))
    return played
