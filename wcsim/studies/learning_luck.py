"""Two learning seeds give slightly different bots. That difference must never become a finding."""

from collections.abc import Sequence

import numpy as np

from wcsim.analysis.measure import Measures
from wcsim.analysis.metrics import measure
from wcsim.runner.match import DEFAULT_SEED, Match, fresh_seed
from wcsim.runner.run import Run, pooled
from wcsim.runner.runner import Runner
from wcsim.scenario.model.targets import SHARES
from wcsim.stats.estimates import Interval, Sample, critical_value

# How far the seed moves a result, as a standard deviation in win chance: at least what
# `python -m benchmarks.learning seeds standard` measures.
BUY_EDGE_LUCK, MECHANIC_LUCK = 0.004, 0.006
# The same for a property that is bought at about this share of its offers, on `second-edition`.
_BOUGHT_LUCK, _BOUGHT = 0.065, 0.85

# How far a metric strays from the middle of those seeds' results: as a part of it, and for a share.
_LUCK, _SHARE_LUCK = 0.04, 0.015

# For each version of a scenario.
BOTS_ADAPTED = 8
_STAGE = 500


def _has_learned(match: Match) -> bool:
    return any(bot.kind == "learned" for bot in match.bots)


def bought_with_luck(bought: Interval, match: Match) -> Interval:
    """Like any share, it moves less the nearer it is to none or all."""
    size = np.sqrt(bought.value * (1 - bought.value) / (_BOUGHT * (1 - _BOUGHT)))
    reach = critical_value(None) * _BOUGHT_LUCK * size * _has_learned(match)
    return Interval(bought.value, bought.low - reach, bought.high + reach)


def with_luck(sample: Sample, luck: float, match: Match, comparisons: int = 1) -> Interval:
    """For verdicts. At a table with a learned bot, the luck of its learning joins the dice."""
    luck *= _has_learned(match)
    reach = critical_value(len(sample.replicates), comparisons) * np.hypot(sample.error, luck)
    return Interval(sample.value, sample.value - reach, sample.value + reach)


def of_one_bot(measures: Measures) -> Measures:
    """For a table of one learned bot: each figure allows for the luck of its learning."""
    found = {}
    for metric, measured in measures.items():
        is_share, value = metric in SHARES, np.nan_to_num(abs(measured.interval.value))
        luck = _SHARE_LUCK if is_share else _LUCK * value
        found[metric] = measured.widened(luck, luck, 1 if is_share else np.inf)
    return found


def play_adapted(runner: Runner, baseline: Match, match: Match, games: int) -> Run:
    """Several bots start from the baseline's and adapt to the scenario, and share its games.

    Each bot's games make one block, so the intervals cover the luck of learning too.
    """
    runs, count = [], min(BOTS_ADAPTED, games)
    for index in range(count):
        adapted = runner.teacher.adapted(match, baseline, DEFAULT_SEED + 1 + index)
        dice = adapted.but(seed=fresh_seed(match.seed, _STAGE + index))
        runs.append(runner.play(dice, len(range(index, games, count))))
    return pooled(runs)


def measure_adapted(
    runner: Runner, baseline: Match, matches: Sequence[Match], games: int
) -> list[Measures]:
    return [measure(play_adapted(runner, baseline, match, games)) for match in matches]
