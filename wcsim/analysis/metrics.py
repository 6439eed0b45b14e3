"""The balance metrics, defined once for every command. docs/metrics.md explains them."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from wcsim.engine.state.tally import CERTAIN, WHOLE_WIN, Ending
from wcsim.message import Judgement
from wcsim.result import titled
from wcsim.runner.run import Run
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.model.targets import Band, Metric
from wcsim.stats.estimates import Array, Interval, Sample, largest_gap, mean, ratio, share
from wcsim.stats.quantiles import Histogram, whole_numbers

# With fewer games, the intervals themselves cannot be trusted, so nothing is judged.
FEWEST_GAMES = 30
_FEW_UNFINISHED = 0.05
# Two standard deviations of `decided_share` between the seeds of `benchmarks.learning seeds`.
_MODEL_LUCK = 0.03


class Standing(Judgement):
    MET = "met"
    MISSED = "missed"
    UNCLEAR = "cannot tell"
    NOT_MEASURED = "not measured"


@dataclass(frozen=True)
class Measure:
    """A length that most games do not reach before the round cap has only its lower bound."""

    sample: Sample
    interval: Interval
    describes_game: bool = True  # not if it shows the skill of unequal bots

    @property
    def judged(self) -> Interval:
        """What a target is held against."""
        return self.interval if self.describes_game else Interval(np.nan, np.nan, np.nan)

    @property
    def is_missing(self) -> bool:
        return bool(np.isnan(self.interval.value) and np.isnan(self.interval.low))

    def rescaled(self, factor: float, shift: float = 0) -> "Measure":
        moved = Interval(*(end * factor + shift for end in self.interval))
        return Measure(self.sample.rescaled(factor, shift), moved)


Measures = dict[Metric, Measure]


def level(interval: Interval) -> float:
    """A length beyond the round cap counts as its lower bound."""
    return float(interval.low if np.isnan(interval.value) else interval.value)


def _share(events: Array, trials: Array) -> Measure:
    return Measure(ratio(events, trials), share(events, trials))


def _mean(events: Array, trials: Array) -> Measure:
    return Measure(ratio(events, trials), mean(events, trials))


def _length(lengths: Histogram, part: float, least_unfinished: float) -> Measure:
    interval = lengths.quantile(part)
    if np.isnan(interval.value):
        # With few games, enough of them may be unfinished by chance.
        finished = share(lengths.counts.sum(axis=1), lengths.totals)
        lowest = lengths.at(part - (finished.high - finished.value))
        interval = Interval(np.nan, least_unfinished if np.isnan(lowest) else lowest, np.nan)
    return Measure(lengths.sample(part), interval)


def _decided(blocks: Array) -> Measure:
    """An unfinished game may have any share, so it counts as 0 for one end and 1 for the other."""
    measured = _mean(blocks["decided"] / CERTAIN, blocks["judged_games"])
    value, _, high = measured.interval
    reach = np.hypot(high - value, _MODEL_LUCK)
    low, high = np.maximum(value - reach, 0), value + reach
    unfinished = blocks["endings"][:, Ending.UNFINISHED].sum() / blocks["games"].sum()
    if unfinished > _FEW_UNFINISHED:
        return Measure(measured.sample.rescaled(np.nan), Interval(np.nan, low, np.nan))
    return Measure(measured.sample, Interval(value, low, np.minimum(high + unfinished, 1)))


def measure(run: Run) -> Measures:
    """Every metric but style dominance, which takes a tournament."""
    equal = run.match.has_equal_bots
    return {
        metric: replace(measured, describes_game=equal or not metric.traits.needs_equal_bots)
        for metric, measured in _formulas(run).items()
    }


def _formulas(run: Run) -> Measures:
    blocks, scenario, players = run.blocks, run.match.played, run.match.players
    games, cap = blocks["games"], scenario.rules.round_cap
    rounds = whole_numbers(blocks["finished_in_round"][:, : cap + 1], games)
    turns = whole_numbers(blocks["finished_in_turns"][:, : cap * players + 1], games)
    minutes = scenario.analysis.seconds_per_turn / 60
    early = _share(blocks["early_leader_wins"] / WHOLE_WIN, games)
    fair = 1 / players
    return {
        Metric.MEDIAN_ROUNDS: _length(rounds, 0.5, cap),
        Metric.P90_ROUNDS: _length(rounds, 0.9, cap),
        Metric.MEAN_ROUNDS: _mean(blocks["rounds"], games),
        # At least two players are left in every round of an unfinished game.
        Metric.MEDIAN_MINUTES: _length(turns, 0.5, 2 * cap).rescaled(minutes),
        Metric.P90_MINUTES: _length(turns, 0.9, 2 * cap).rescaled(minutes),
        Metric.FINISHED_SHARE: _share(games - blocks["endings"][:, Ending.UNFINISHED], games),
        Metric.SEAT_GAP: Measure(
            *largest_gap(ratio(blocks["seat_wins"][:, :players] / WHOLE_WIN, games))
        ),
        Metric.FIRST_OUT_WAIT: _mean(blocks["first_out_wait"], blocks["games_with_out"]),
        Metric.EARLY_LEADER_WINS: early,
        Metric.EARLY_LEADER_EDGE: early.rescaled(1 / (1 - fair), -fair / (1 - fair)),
        Metric.COMEBACK_SHARE: _share(blocks["comebacks"] / WHOLE_WIN, games),
        Metric.LEAD_CHANGES: _mean(blocks["lead_changes"], games),
        Metric.WARS_PER_GAME: _mean(blocks["wars"], games),
        Metric.DECIDED_SHARE: _decided(blocks),
    }


def target_of(scenario: Scenario, metric: Metric) -> Band | None:
    return scenario.all_targets.get(metric)


def judge(interval: Interval, band: Band) -> Standing:
    """Met or missed only if the whole interval says so."""
    if np.isnan(interval.value) and np.isnan(interval.low):
        return Standing.NOT_MEASURED
    low = -np.inf if np.isnan(interval.low) else interval.low
    high = np.inf if np.isnan(interval.high) else interval.high
    if band.miss(low) == 0 and band.miss(high) == 0:
        return Standing.MET
    return Standing.MISSED if band.miss(low) > 0 or band.miss(high) < 0 else Standing.UNCLEAR


def target_columns(scenario: Scenario, metric: Metric, interval: Interval) -> dict[str, object]:
    band = target_of(scenario, metric)
    if band is None:
        return {"target_min": np.nan, "target_max": np.nan, "target": None}
    ends = [np.nan if end is None else float(end) for end in (band.low, band.high)]
    return {"target_min": ends[0], "target_max": ends[1], "target": judge(interval, band).value}


def metrics_table(scenario: Scenario, measures: Measures) -> pd.DataFrame:
    rows = [
        {"metric": metric.value}
        | measured.interval.columns("value")
        | target_columns(scenario, metric, measured.judged)
        for metric, measured in measures.items()
    ]
    return titled(pd.DataFrame(rows), "metrics_result", seconds=scenario.analysis.seconds_per_turn)
