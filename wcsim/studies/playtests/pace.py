"""The seconds that a turn takes at real tables.

A game's minutes are its turns times its pace. The logarithm of that pace is the typical one, plus a
normal number for the evening and one for the game. The turns are unknown, so the likelihood
averages over simulated ones. The posterior is on a grid.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.ndimage import gaussian_filter1d

from wcsim.stats.estimates import ALPHA, Array, Interval
from wcsim.studies.playtests.columns import Noted
from wcsim.studies.playtests.simulated import Pair, Simulated, broken_share

_STEP = 0.01
# A Fourier transform joins its two ends, so they lie well beyond any pace that is allowed.
_LOG_PACES = _STEP * np.arange(-100, 924)
_IS_ALLOWED = (_LOG_PACES >= 0) & (np.log(3600) > _LOG_PACES)
# Assumed until the log says otherwise: games differ by about a fifth in pace, and their evening
# accounts for either much or nearly all of that variance.
_STEPS, _OF_EVENING = (
    x.reshape(-1, 1) for x in np.meshgrid(np.linspace(-2.5, 2.5, 9), [0.5, 0.95])
)
_SPREADS = 0.2 * np.exp(0.5 * _STEPS)
_PRIOR = np.exp(-0.5 * _STEPS**2) * _IS_ALLOWED
# Assumed, for games without a date: a group plays one, two or three an evening on average. These
# are the chances that such a game begins an evening.
_BEGINS, _MOST_JOINED = np.array([1, 1 / 2, 1 / 3]).reshape(-1, 1, 1), 4
# So many games and evenings may be far off, by a slip of the pen or a long supper.
_ODD_SHARE, _ODD_SPREAD = 0.01, 1.0
# Relative to its peak, a likelihood is rounding noise below this.
_FLOOR = 1e-12
FEWEST_TO_LEAVE_OUT = 3


def _blur(variance: Array) -> Array:
    """The factor on a Fourier transform that convolves with a normal curve and the odd ones'."""
    waves = -2 * (np.pi * np.fft.rfftfreq(len(_LOG_PACES), _STEP)) ** 2
    usual, odd = np.exp(waves * variance), np.exp(waves * _ODD_SPREAD**2)
    return np.asarray((1 - _ODD_SHARE) * usual + _ODD_SHARE * odd)


_BY_EVENING, _BY_GAME = _blur(_OF_EVENING * _SPREADS**2), _blur((1 - _OF_EVENING) * _SPREADS**2)


@dataclass(frozen=True, eq=False)
class Pace:
    seconds: Interval  # at the typical table
    spread: float  # between games, as a standard deviation of the logarithm
    games: int
    with_rounds: int  # of those. The others count as if the simulated length were right.
    undated: int  # of those too
    # Minutes by which each game is missed: at the pace of the other evenings, and the scenario's.
    misses: Array
    # The posterior by pace. The second row holds if the games broken off would have dragged on.
    chances: Array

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

    def among(self, paces: Sequence["Pace"], weights: Array) -> "Pace":
        """With an interval that allows for any of these being the right one, by its weight."""
        chances = np.average([each.chances for each in paces], axis=0, weights=weights)
        value, (_, low, high) = self.seconds.value, _interval(chances)
        return replace(self, seconds=Interval(value, min(low, value), max(high, value)))


def fit_pace(pairs: Sequence[Pair], stretch: float = 1) -> Pace | None:
    """None if the minutes set no upper limit to it. Real games have `stretch` times the rounds."""
    timed = [each for each in pairs if each.game.minutes is not None]
    if all(map(_is_open, timed)):
        return None
    games = [_Game(each, each.simulated.turns_of(each.game, stretch)) for each in timed]
    posteriors = [_posterior(games)]
    if share := broken_share(pairs):
        # People break off the games that drag. At the most, those would have been the longest.
        most = max(x.game.values[Noted.MINUTES] for x in timed if not _is_open(x))
        dragging = [_Game(x, x.simulated.turns_of(x.game, stretch, share), most) for x in timed]
        posteriors.append(_posterior(dragging))
    # The simulated games are a sample too.
    noise = np.mean([np.log(each.turns).std() / np.sqrt(len(each.turns)) for each in games])
    chances = gaussian_filter1d([x.sum(axis=0) for x in posteriors], max(noise / _STEP, 0.1))
    return Pace(
        _interval(chances),
        float(posteriors[0].sum(axis=1) @ _SPREADS[:, 0]),
        len(timed),
        sum(each.game.rounds is not None for each in timed),
        sum(not each.game.evening for each in timed),
        _misses(games),
        chances[[0, -1]],
    )


def _is_open(pair: Pair) -> bool:
    """With its rounds, a game that was broken off shows the pace as well as any."""
    return pair.game.is_broken_off and pair.game.rounds is None


@dataclass(frozen=True)
class _Game:
    pair: Pair
    turns: Array  # what they may have been
    at_least: float = 0  # minutes, if its end is open

    @property
    def minutes(self) -> float:
        return max(self.pair.game.values[Noted.MINUTES], self.at_least * _is_open(self.pair))

    def likelihood(self, blur: Array) -> Array:
        """By pace, for each row of the blur."""
        needed = np.clip(np.log(60 * self.minutes / self.turns), -0.5, 8.7)
        bins = np.rint((needed - _LOG_PACES[0]) / _STEP).astype(int)
        found = _blurred(np.bincount(bins, minlength=len(_LOG_PACES)), blur)
        return found.cumsum(axis=-1) if _is_open(self.pair) else found


def _blurred(values: Array, blur: Array) -> Array:
    found: Array = np.fft.irfft(np.fft.rfft(values) * blur)
    return np.asarray(np.maximum(found, _FLOOR * found.max()))


def _by_date(games: Sequence[_Game]) -> list[list[_Game]]:
    """In the log's order. A game without a date stands alone."""
    found: dict[object, list[_Game]] = {}
    for index, each in enumerate(games):
        found.setdefault(each.pair.game.evening or index, []).append(each)
    return list(found.values())


def _posterior(games: Sequence[_Game]) -> Array:
    """By spread and pace, summed over all ways in which undated games may share evenings."""
    so_far = np.ones((len(_BEGINS), 1, 1)) * _PRIOR
    # For each group that the present evening may have begun with: the chances of all before it,
    # and the likelihood of the games since, by that evening's pace.
    begun = list[tuple[Array, Array]]()
    for group in _by_date(games):
        own = np.ones(1)
        for game in group:
            own = own * game.likelihood(_BY_GAME)
            own /= own.max()
        if group[0].pair.game.evening or not begun:
            begun = [(so_far, own)]
        else:
            joined = [(before * (1 - _BEGINS), since * own) for before, since in begun]
            begun = [*joined, (so_far * _BEGINS, own)][-_MOST_JOINED:]
        so_far = sum(
            (before * _blurred(since, _BY_EVENING) for before, since in begun), np.zeros(1)
        )
        scale = so_far.sum()
        so_far, begun = so_far / scale, [(before / scale, since) for before, since in begun]
    return np.asarray(so_far.sum(axis=0))


def _misses(games: Sequence[_Game]) -> Array:
    """Only a typical pace is needed here, so each game counts alone, at the assumed spread."""
    groups, usual = _by_date(games), _blur(np.array(0.2**2))
    logs = np.array([sum(np.log(each.likelihood(usual)) for each in group) for group in groups])
    closed = [[each for each in group if not _is_open(each.pair)] for group in groups]
    if sum(map(bool, closed)) < FEWEST_TO_LEAVE_OUT:
        return np.zeros(0)
    misses = []
    for others, group in zip(logs.sum(axis=0) - logs, closed, strict=True):
        pace = _interval(np.exp(others - others.max())[None]).value
        for each in group:
            paces = np.array([pace, each.pair.simulated.match.played.analysis.seconds_per_turn])
            misses.append(abs(np.median(each.turns) * paces / 60 - each.minutes))
    return np.array(misses)


def _interval(chances: Array) -> Interval:
    """The first row's median, and an interval that holds for every row."""
    shares = chances.cumsum(axis=1) / chances.sum(axis=1, keepdims=True)
    points = [0.5, ALPHA / 2, 1 - ALPHA / 2]
    ends = np.exp([np.interp(points, each, _LOG_PACES + _STEP / 2) for each in shares])
    return Interval(float(ends[0, 0]), float(ends[:, 1].min()), float(ends[:, 2].max()))
