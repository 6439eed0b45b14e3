"""The seconds that a turn takes at real tables.

A game's minutes are its turns times its table's pace, and the logarithms of the paces are normal.
The turns are unknown, so the likelihood averages over simulated ones. The posterior is on a grid.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.ndimage import gaussian_filter1d

from wcsim.stats.estimates import ALPHA, Array, Interval
from wcsim.studies.playtests.columns import Noted
from wcsim.studies.playtests.simulated import Pair, Simulated

_STEP = 0.01
_LOG_PACES = np.arange(0, np.log(3600), _STEP)
_LOG_TURNS = -6 + _STEP * np.arange(2048)
# Assumed until the log says otherwise: evenings differ by about a fifth in pace.
_SPREADS = 0.2 * np.exp(0.5 * np.linspace(-2.5, 2.5, 11))
_SPREAD_PRIOR = -0.5 * np.linspace(-2.5, 2.5, 11)[:, None] ** 2
# One game in so many may be far off, by a slip of the pen or a long supper.
_ODD_SHARE, _ODD_SPREAD = 0.02, 1.0
# Convolving with those two normal curves, as a product of Fourier transforms.
_WAVES = -2 * (np.pi * np.fft.rfftfreq(len(_LOG_TURNS), _STEP)) ** 2
_BLUR = (1 - _ODD_SHARE) * np.exp(_WAVES * _SPREADS[:, None] ** 2)
_BLUR += _ODD_SHARE * np.exp(_WAVES * _ODD_SPREAD**2)
FEWEST_TO_LEAVE_OUT = 3


@dataclass(frozen=True, eq=False)
class Pace:
    seconds: Interval  # at the typical table
    spread: float  # between evenings, as a standard deviation of the logarithm
    games: int
    with_rounds: int  # of those. The others count as if the simulated length were right.
    # Minutes by which each game left out is missed: at the other games' pace, and the scenario's.
    misses: Array

    @property
    def setting(self) -> int:
        return max(round(float(self.seconds.value)), 1)

    @property
    def error(self) -> float:
        """The standard error of its logarithm."""
        return float(np.log(self.seconds.high / self.seconds.low) / 3.92)

    def minutes(self, simulated: Simulated) -> Array:
        """Of the simulated games, each at a table of its own."""
        paces = self.seconds.value * np.exp(self.spread * simulated.luck)
        return np.asarray(simulated.whole_turns * paces / 60)


def fit_pace(pairs: Sequence[Pair], stretch: float = 1) -> Pace | None:
    """None if the minutes set no upper limit to it. Real games have `stretch` times the rounds."""
    timed = [each for each in pairs if each.game.minutes is not None]
    if all(map(_is_open, timed)):
        return None
    turns = [each.simulated.turns_of(each.game, stretch) for each in timed]
    likelihoods = list(map(_log_likelihood, timed, turns))
    total = _SPREAD_PRIOR + sum(likelihoods)
    # The simulated games are a sample too.
    noise = np.mean([np.log(each).std() / np.sqrt(len(each)) for each in turns])
    misses = []
    for pair, its_turns, own in zip(timed, turns, likelihoods, strict=True):
        if not _is_open(pair):
            before = pair.simulated.match.played.analysis.seconds_per_turn
            paces = np.array([_seconds(total - own, noise).value, before])
            misses.append(abs(np.median(its_turns) * paces / 60 - pair.game.values[Noted.MINUTES]))
    weights = np.exp(total - total.max()).sum(axis=1)
    return Pace(
        _seconds(total, noise),
        float(np.average(_SPREADS, weights=weights)),
        len(timed),
        sum(each.game.rounds is not None for each in timed),
        np.array(misses if len(misses) >= FEWEST_TO_LEAVE_OUT else []),
    )


def _is_open(pair: Pair) -> bool:
    """With its rounds, a game that was broken off shows the pace as well as any."""
    return pair.game.is_broken_off and pair.game.rounds is None


def _log_likelihood(pair: Pair, turns: Array) -> Array:
    """By spread and pace."""
    bins = np.clip(np.rint((np.log(turns) - _LOG_TURNS[0]) / _STEP), 0, len(_LOG_TURNS) - 1)
    shares = np.bincount(bins.astype(int), minlength=len(_LOG_TURNS)) / len(turns)
    chances = np.fft.irfft(np.fft.rfft(shares) * _BLUR).clip(0)
    if _is_open(pair):
        chances = chances[:, ::-1].cumsum(axis=1)[:, ::-1]
    needed = np.log(60 * pair.game.values[Noted.MINUTES]) - _LOG_PACES
    found: Array = np.log([np.interp(needed, _LOG_TURNS, each) + 1e-12 for each in chances])
    return found


def _seconds(log_posterior: Array, noise: float) -> Interval:
    weights = np.exp(log_posterior - log_posterior.max()).sum(axis=0)
    weights = gaussian_filter1d(weights, max(noise / _STEP, 0.1))
    shares = weights.cumsum() / weights.sum()
    ends = np.interp([0.5, ALPHA / 2, 1 - ALPHA / 2], shares, _LOG_PACES + _STEP / 2)
    return Interval(*map(float, np.exp(ends)))
