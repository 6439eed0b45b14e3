"""What a changed game must keep, whichever targets it meets.

It ends by play and not by a clock, players still buy and fight, and a good opening still counts.
"""

import numpy as np

from wcsim.analysis.measure import level
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.model.targets import Band, Metric
from wcsim.studies.core.judging import Standing, judge
from wcsim.studies.core.panel import Table
from wcsim.studies.core.playing import ByTable, Played

# The part of what the game had that must stay. Against other kinds of bot, it is half of that.
_PART = 0.5
# So much is always enough: wars in a game, and the early leader's edge.
_ENOUGH = {Metric.WARS_PER_GAME: 3, Metric.EARLY_LEADER_EDGE: 0.05}
# A property may lose this share of its buyers unremarked.
_TOLERATED_LOSS = 0.4
# Purchases per game. Keeps what was hardly ever bought, and its noise, from counting.
_PADDING = 0.05
_MORE_CLOCK = 0.05
_FINISHED = 0.8  # of the games that finished before


def starts_for(start: ByTable, table: Table) -> list[Played]:
    """The game as it is at this table, or else with the other bots."""
    if table in start:
        return [start[table]]
    return [each for at, each in start.items() if at.players == table.players]


def allows_clock(scenario: Scenario) -> bool:
    """Whether the brief lets most games end by one."""
    band = scenario.all_targets.get(Metric.CLOCK_SHARE, Band())
    return band.high is None or band.high > 1 / 2


def limits_at(scenario: Scenario, start: ByTable, table: Table) -> dict[Metric, Band]:
    """A target of the designer's own for a metric has the say."""
    starts, part = starts_for(start, table), _PART if table in start else _PART / 2

    def before(metric: Metric) -> list[float]:
        values = (level(each.interval(metric)) for each in starts)
        return [each for each in values if not np.isnan(each)]

    limits = {
        metric: Band(low=min(part * min(had), enough * part / _PART))
        for metric, enough in _ENOUGH.items()
        if (had := before(metric)) and min(had) > 0
    }
    if table not in start:
        # Who leads early depends too much on how the bots invest to go by others.
        limits.pop(Metric.EARLY_LEADER_EDGE, None)
    if finished := before(Metric.FINISHED_SHARE):
        limits[Metric.FINISHED_SHARE] = Band(low=_FINISHED * min(finished))
    if unbought := before(Metric.CITIES_UNBOUGHT):
        limits[Metric.CITIES_UNBOUGHT] = Band(high=1 - part * (1 - max(unbought)))
    limits = {x: band for x, band in limits.items() if not _is_overruled(scenario, x, band)}
    if most := scenario.all_targets.get(Metric.CLOCK_SHARE):
        # A game that has a clock may keep it, unless the designer asks otherwise.
        had = [] if scenario.is_own_target(Metric.CLOCK_SHARE) else before(Metric.CLOCK_SHARE)
        high = 1 if most.high is None else most.high
        limits[Metric.CLOCK_SHARE] = Band(high=max([high, *(x + _MORE_CLOCK for x in had)]))
    return limits


def _is_overruled(scenario: Scenario, metric: Metric, limit: Band) -> bool:
    """The designer asks for the very thing that the limit forbids."""
    if not scenario.is_own_target(metric):
        return False
    own = scenario.targets[metric]
    if limit.low is not None:
        return own.high is not None and own.high <= limit.low
    return own.low is not None and own.low >= (limit.high or 0)


def lost(scenario: Scenario, start: ByTable, played: ByTable) -> dict[Metric, list[Table]]:
    """What the changed game surely does not keep, and where."""
    found: dict[Metric, list[Table]] = {}
    for table, each in played.items():
        for metric, band in limits_at(scenario, start, table).items():
            if judge(each.interval(metric), band, each.games) == Standing.MISSED:
                found.setdefault(metric, []).append(table)
    return found


def neglect(start: ByTable, played: ByTable) -> float:
    """The share of the properties that lose their buyers, which no target sees."""
    kept = [
        (x.bought + _PADDING) / (start[at].bought + _PADDING)
        for at, x in played.items()
        if at in start
    ]
    return float(np.clip(1 - np.array(kept) / (1 - _TOLERATED_LOSS), 0, 1).mean()) if kept else 0
