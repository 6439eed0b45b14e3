"""The balance metrics, defined once for every command. See docs/reference/metrics.md."""

from dataclasses import replace

import numpy as np
import pandas as pd

from wcsim.analysis.cutoff import FEW_UNFINISHED, by_winner, growing
from wcsim.analysis.measure import Measure, Measures
from wcsim.analysis.pace_doubt import with_pace_doubt
from wcsim.engine.house_setup import has_clock
from wcsim.engine.state.tally import CERTAIN, WHOLE_WIN, Ending
from wcsim.result import titled
from wcsim.runner.run import Run
from wcsim.scenario.model.targets import Metric
from wcsim.stats.estimates import Array, Interval, divide, largest_gap, mean, ratio, share
from wcsim.stats.quantiles import Histogram, whole_numbers

# With fewer games, the intervals themselves cannot be trusted, so nothing is judged.
FEWEST_GAMES = 30
# A lead is early only if the typical game lasts so many times as long.
_EARLY = 2


def _share(events: Array, trials: Array) -> Measure:
    return Measure(ratio(events, trials), share(events, trials))


def _mean(events: Array, trials: Array) -> Measure:
    return Measure(ratio(events, trials), mean(events, trials), cases=float(trials.sum()))


def _length(played: Histogram, part: float, least_unfinished: float) -> Measure:
    interval = played.quantile(part)
    if np.isnan(interval.value):
        # With few games, enough of them may be unfinished by chance.
        finished = share(played.counts.sum(axis=1), played.totals)
        lowest = played.at(part - (finished.high - finished.value))
        interval = Interval(np.nan, least_unfinished if np.isnan(lowest) else lowest, np.nan)
    return Measure(played.sample(part), interval)


def _decided(run: Run) -> Measure:
    """An unfinished game may have any share, so it counts as 0 for one end and 1 for the other.

    It is the experts who judge, also where they do not play.
    """
    is_judged = run.match.experts and run.is_by_expert is None
    blocks = run.grouped(by_expert=True).blocks if is_judged else run.blocks
    unfinished = run.unfinished_share
    measured = _mean(blocks["decided"] / CERTAIN, blocks["judged_games"])
    measured = measured.widened(0, unfinished, 1)
    return measured.as_bound() if unfinished > FEW_UNFINISHED else measured


def _all(run: Run) -> Measures:
    return lengths(run) | _waits(run) | _leads(run) | _ends(run) | _rest(run)


def measure(run: Run) -> Measures:
    """Every metric but those that take games of their own."""
    equal, found = run.match.has_equal_bots, _all(run)
    if run.match.experts:
        # Five experts can agree by chance, but the luck of the dice is there all the same.
        dice = _all(run.grouped(by_expert=False))
        found = {
            m: replace(x, interval=x.interval.holding(dice[m].interval)) for m, x in found.items()
        }
    found |= with_pace_doubt(found, run.match)
    return {
        metric: replace(found[metric], describes_game=equal or not metric.traits.needs_equal_bots)
        for metric in Metric
        if metric in found
    }


def _per_game(run: Run, tally: str) -> Measure:
    """Of something that goes on at its usual pace in an unfinished game."""
    blocks, unfinished = run.blocks, run.unfinished_share
    pace = blocks[tally].sum() / blocks["rounds"].sum()
    further = unfinished * run.match.played.rules.round_cap * pace
    return growing(_mean(blocks[tally], blocks["games"]), unfinished, further)


def lengths(run: Run, rounds_before: int = 0) -> Measures:
    """Games that began later than round 1 have had `rounds_before` at most."""
    blocks, scenario = run.blocks, run.match.played
    games, cap = blocks["games"], scenario.rules.round_cap
    rounds = whole_numbers(blocks["finished_in_round"][:, : cap + 1], games)
    turns = whole_numbers(blocks["finished_in_turns"][:, : cap * run.match.players + 1], games)
    minutes = scenario.analysis.seconds_per_turn / 60
    # At least two players are left in every round of an unfinished game.
    most_rounds = cap - rounds_before
    typical = _length(turns, 0.5, 2 * most_rounds)
    long = _length(turns, 0.9, 2 * most_rounds)
    if long.is_bound:
        least = np.fmax(long.interval.low, typical.interval.low)
        long = replace(long, interval=long.interval._replace(low=least))
    return {
        Metric.MEDIAN_ROUNDS: _length(rounds, 0.5, most_rounds),
        Metric.P90_ROUNDS: _length(rounds, 0.9, most_rounds),
        Metric.MEAN_ROUNDS: _per_game(run, "rounds"),
        Metric.MEDIAN_MINUTES: typical.rescaled(minutes),
        Metric.P90_MINUTES: long.rescaled(minutes),
        Metric.FINISHED_SHARE: _share(games - blocks["endings"][:, Ending.UNFINISHED], games),
    }


def _waits(run: Run) -> Measures:
    blocks, scenario, players = run.blocks, run.match.played, run.match.players
    waits = blocks["waits"]
    rounds = _mean(blocks["first_out_wait"], blocks["games_with_out"])
    turns, long = _mean(waits["turns"], waits["outs"]), _share(waits["long"], waits["games"])
    if players == 2:
        # The first who goes out ends the game, so the wait is exactly 0.
        rounds, turns, long = (
            replace(x, interval=Interval(*[x.interval.value] * 3)) for x in (rounds, turns, long)
        )
    elif run.unfinished_share:
        unfinished = run.unfinished_share
        further = divide(unfinished * run.games, blocks["games_with_out"].sum())
        further *= scenario.rules.round_cap
        rounds = growing(rounds, unfinished, further)
        turns = growing(turns, unfinished, further * (players - 1))
        long = long.widened(0, divide(waits["open"].sum(), waits["games"].sum()), 1)
    if waits["games"].any() and not waits["outs"].any() and run.unfinished_share <= FEW_UNFINISHED:
        rounds, turns = (replace(each, never_happens=True) for each in (rounds, turns))
    return {
        Metric.FIRST_OUT_WAIT: rounds,
        Metric.FIRST_OUT_MINUTES: turns.rescaled(scenario.analysis.seconds_per_turn / 60),
        Metric.LONG_WAIT_SHARE: long,
    }


def has_early_round(run: Run) -> bool:
    """If it is late in the game, its leader wins by definition, which says nothing."""
    early = run.match.played.analysis.early_round
    ended = run.blocks["finished_in_round"][:, : _EARLY * early].sum()
    return bool(ended <= run.games / 2 and run.match.played.rules.round_cap >= _EARLY * early)


def _leads(run: Run) -> Measures:
    blocks, fair = run.blocks, 1 / run.match.players
    early, comeback = (
        by_winner(_share(blocks[name] / WHOLE_WIN, blocks["games"]), run.unfinished_share)
        for name in ("early_leader_wins", "comebacks")
    )
    found = {
        Metric.EARLY_LEADER_WINS: early,
        Metric.EARLY_LEADER_EDGE: early.rescaled(1 / (1 - fair), -fair / (1 - fair)),
        Metric.COMEBACK_SHARE: comeback,
        Metric.LEAD_CHANGES: _per_game(run, "lead_changes"),
    }
    return found if has_early_round(run) else {m: x.as_missing() for m, x in found.items()}


def _ends(run: Run) -> Measures:
    """An unfinished game counts as neither, but might yet have ended in either way."""
    ends, unfinished = run.blocks["ends"], run.unfinished_share
    dominated, clocked = (_share(ends[name], ends["games"]) for name in ("dominated", "clocked"))
    if has_clock(run.match.played):
        clocked = clocked.widened(0, unfinished, 1)
    else:
        clocked = replace(clocked, interval=Interval(*[clocked.interval.value] * 3))
    return {
        Metric.DOMINATION_SHARE: dominated.widened(0, unfinished, 1),
        Metric.CLOCK_SHARE: clocked,
    }


def _rest(run: Run) -> Measures:
    blocks, unbought = run.blocks, run.blocks["unbought"]
    seats = ratio(blocks["seat_wins"][:, : run.match.players] / WHOLE_WIN, blocks["games"])
    still_open = divide(unbought["open"].sum(), unbought["cities"].sum())
    never_owned = _share(unbought["never_owned"], unbought["cities"])
    return {
        Metric.SEAT_GAP: by_winner(Measure(*largest_gap(seats)), run.unfinished_share),
        Metric.WARS_PER_GAME: _per_game(run, "wars"),
        Metric.DECIDED_SHARE: _decided(run),
        Metric.CITIES_UNBOUGHT: never_owned.widened(still_open, 0),
    }


def metrics_table(run: Run) -> pd.DataFrame:
    rows = [
        {"metric": x.value} | each.interval.columns("value") for x, each in measure(run).items()
    ]
    seconds = run.match.played.analysis.seconds_per_turn
    return titled(pd.DataFrame(rows), "metrics_result", seconds=seconds)
