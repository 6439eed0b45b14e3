"""Where a real game stands among the simulated ones.

If the model is right, its rank is uniform. A tie, a game that was broken off and a simulated game
cut at the round cap each leave a stretch of ranks open. The score is the mean normal score there.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
from scipy.special import ndtri

from wcsim.stats.estimates import Array
from wcsim.studies.playtests.columns import LENGTHS, Noted
from wcsim.studies.playtests.pace import Pace
from wcsim.studies.playtests.simulated import Pair, Simulated

QUANTILES = (0.05, 0.25, 0.5, 0.75, 0.95)
# A misfit matters from this factor on the typical game. For the seats it is a shift in normal
# scores, of about 10 points in the win rate of the first or last. One whole score always matters.
MATTERS = 4 / 3
_SEAT_MARGIN, _WIDEST_MARGIN = 0.3, 1.0
_FEWEST_SIMULATED = 20


@dataclass(frozen=True)
class Placed:
    pair: Pair
    value: float
    among: Array  # the simulated values, sorted
    ranks: tuple[float, float]
    score: float
    information: float  # 1 for an exact rank, 0 if all are open
    margins: tuple[float, float]  # the misfits that matter, down and up, in scores

    @property
    def rank(self) -> float:
        return sum(self.ranks) / 2

    def among_longest(self, share: float) -> "Placed":
        """If it was broken off: as one of that share of the games that run longest."""
        if not self.pair.game.is_broken_off:
            return self
        low, high = max(self.ranks[0], 1 - share), self.ranks[1]
        return replace(
            self, ranks=(low, high), score=float(_scores(np.array(low), np.array(high))[0])
        )

    @property
    def is_far_off(self) -> bool:
        """So far beyond every simulated game that it may be a slip of the pen."""
        is_low = 2 * self.value + 1 < self.among[0] and not self.pair.game.is_broken_off
        is_high = self.value > 2 * self.among[-1] + 1 and self.pair.simulated.is_finished.all()
        return bool(is_low or is_high)

    @property
    def quantiles(self) -> Array:
        return np.quantile(self.among, QUANTILES, method="inverted_cdf")


def _scores(low: Array, high: Array) -> tuple[Array, Array]:
    """The mean and variance of a standard normal number whose rank lies between these."""
    ends = ndtri(np.clip([low, high], 1e-15, 1 - 1e-15))
    density = np.exp(-(ends**2) / 2) / np.sqrt(2 * np.pi)
    mean = (density[0] - density[1]) / (high - low)
    return mean, 1 + (ends[0] * density[0] - ends[1] * density[1]) / (high - low) - mean**2


def _ranks(among: Array, least: Array, most: Array) -> tuple[Array, Array]:
    """The real game counts as one more, so no rank is 0 or 1."""
    count = len(among) + 1
    return among.searchsorted(least) / count, (among.searchsorted(most, "right") + 1) / count


@dataclass(frozen=True)
class _Scale:
    among: Array  # sorted
    scores: Array  # by game; 0 where it has no value
    margins: tuple[float, float]


@lru_cache(maxsize=32)
def _scale(simulated: Simulated, noted: Noted, pace: Pace | None) -> _Scale | None:
    if noted != Noted.MINUTES:
        values = simulated.values(noted)
    else:
        values = pace.minutes(simulated) if pace else np.zeros(0)
    known, scores = ~np.isnan(values), np.zeros(len(values))
    if known.sum() < _FEWEST_SIMULATED:
        return None
    among = np.sort(values[known])
    scores[known] = _scores(*_ranks(among, values[known], values[known]))[0]
    whole = np.sort(simulated.whole_rounds) if noted == Noted.ROUNDS else among
    return _Scale(among, scores, _margins(whole, noted))


def place(pair: Pair, noted: Noted, pace: Pace | None) -> Placed | None:
    """None if the game has no such figure, or it cannot be compared."""
    game, simulated, value = pair.game, pair.simulated, pair.game.values.get(noted)
    if value is None or (scale := _scale(simulated, noted, pace)) is None:
        return None
    if noted not in LENGTHS and (game.is_broken_off or _is_beyond_cap(pair, pace)):
        return None
    # As a share of the game's own minutes, it does not depend on the pace.
    if not (unit := game.minutes if noted == Noted.FIRST_OUT_AFTER else 1):
        return None
    among = scale.among * unit
    # A game cut at the cap may have ended before or after a real one that went beyond it.
    least = min(value, simulated.cap + 0.5) if noted == Noted.ROUNDS else value
    low, high = _ranks(among, np.array(least), np.array(np.inf if game.is_broken_off else value))
    score, variance = _scores(low, high)
    ranks, information = (float(low), float(high)), max(float(1 - variance), 0)
    return Placed(pair, value, among, ranks, float(score), information, scale.margins)


def _is_beyond_cap(pair: Pair, pace: Pace | None) -> bool:
    """Then the simulated games that were finished are no fair comparison."""
    game, simulated = pair.game, pair.simulated
    if simulated.is_finished.all():
        return False
    if game.rounds is not None or game.minutes is None or pace is None:
        return (game.rounds or 0) > simulated.cap
    at_cap = np.median(simulated.notes["turns"][~simulated.is_finished])
    return bool(60 * game.minutes > at_cap * pace.seconds.value)


def _margins(among: Array, noted: Noted) -> tuple[float, float]:
    if noted == Noted.WINNER_SEAT:
        return _SEAT_MARGIN, _SEAT_MARGIN
    typical, values = np.median(among), np.unique(among)
    scores = ndtri(np.mean(_ranks(among, values, values), axis=0))
    # Less than one war or one city never matters.
    step = 0 if noted == Noted.FIRST_OUT_AFTER else 1
    points = [
        min(typical / MATTERS, typical - step),
        typical,
        max(typical * MATTERS, typical + step),
    ]
    steps = np.diff(np.interp(points, values, scores, -np.inf, np.inf))
    down, up = np.clip(steps, 0.05, _WIDEST_MARGIN)
    return float(down), float(up)


def scores_if_finished(
    pairs: Sequence[Pair], noted: Noted, pace: Pace | None, longest: float = 1
) -> Array:
    """For games that were broken off: the score to expect of a game that ran at least so long,
    and is among that share of the games that run `longest`."""
    expected = []
    for pair in pairs:
        game, simulated, scale = pair.game, pair.simulated, _scale(pair.simulated, noted, pace)
        if game.rounds is not None:
            is_longer = simulated.whole_rounds >= game.rounds
        elif game.minutes is not None and pace is not None:
            is_longer = pace.minutes(simulated) >= game.minutes
        else:
            is_longer = np.ones(len(simulated.notes), bool)
        drag = simulated.whole_rounds
        if scale and noted == Noted.FIRST_OUT_ROUND:
            drag = scale.scores  # a game also drags while nobody goes out
        is_longer &= drag >= np.quantile(drag, 1 - longest)
        expected.append(scale.scores[is_longer].sum() / max(is_longer.sum(), 1) if scale else 0)
    return np.array(expected)
