"""Guesses an edition's figures from those of the editions that were played: kernel regression.

It only says what to play next. No figure that is shown comes from here.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from wcsim.scenario.model.targets import SHARES
from wcsim.stats.estimates import Array
from wcsim.studies.core.shortfall import METRICS

_IS_SHARE = np.array([each in SHARES for each in METRICS])
# The kernel: a constant, a straight line along each dial, and a bump for how dials act together.
_LINE, _WIDTH = 0.5, 0.9
# The luck in one game's figures, and what the kernel cannot fit, both against the bump's height.
_LUCK, _MISFIT = 2.5, 0.004
_AGEING = 4


def _straightened(figures: Array) -> Array:
    """On a scale where the effects of two changes roughly add up."""
    sizes = np.abs(figures)
    return np.asarray(np.sign(figures) * np.where(_IS_SHARE, np.sqrt(sizes), np.log1p(sizes)))


def _figures(straight: Array) -> Array:
    sizes = np.abs(straight)
    plain = np.where(_IS_SHARE, np.minimum(sizes, 1) ** 2, np.expm1(np.minimum(sizes, 20)))
    return np.asarray(np.sign(straight) * plain)


def _kernel(some: Array, others: Array) -> Array:
    products = some @ others.T
    apart = (some**2).sum(axis=1)[:, None] + (others**2).sum(axis=1) - 2 * products
    return np.asarray(1 + _LINE * products + np.exp(-apart / (2 * _WIDTH**2)))


@dataclass
class _Seen:
    """With one kind of bot."""

    points: list[Array] = field(default_factory=list)
    figures: list[Array] = field(default_factory=list)
    doubts: list[float] = field(default_factory=list)
    fitted: tuple[Array, Array, Array] | None = None

    def fit(self, usual: Array | float) -> None:
        points, rest = np.array(self.points), np.array(self.figures) - usual
        known = ~np.isnan(rest)
        means = np.nansum(rest, axis=0) / np.where(known.any(axis=0), known.sum(axis=0), np.nan)
        gram = _kernel(points, points) + np.diag(self.doubts)
        self.fitted = points, np.linalg.solve(gram, np.nan_to_num(rest - means)), means

    def at(self, points: Array) -> Array:
        assert self.fitted is not None
        seen, weights, means = self.fitted
        return np.asarray(_kernel(points, seen) @ weights + means)


class Forecast:
    """Experts play few editions. So theirs is the quick bots' forecast, and a correction."""

    def __init__(self, quick: Iterable[str]) -> None:
        self._quick = list(quick)
        self._seen: dict[str, _Seen] = {}

    def add(self, bots: str, point: Array, figures: Array, games: int, doubt: float = 0) -> None:
        seen = self._seen.setdefault(bots, _Seen())
        seen.points.append(point)
        seen.figures.append(_straightened(figures))
        seen.doubts.append(_LUCK / games + _MISFIT + doubt)
        seen.fitted = None

    def age(self, *, quick_too: bool) -> None:
        """What was seen so far counts for less, since the experts or the cards are others now."""
        for bots, seen in self._seen.items():
            if quick_too or bots not in self._quick:
                seen.doubts, seen.fitted = [_AGEING * each for each in seen.doubts], None

    def _usual(self, points: Array) -> Array:
        usual: Array = np.mean([self._seen[each].at(points) for each in self._quick], axis=0)
        return np.nan_to_num(usual)

    def at(self, points: Array) -> dict[str, Array]:
        """For each kind of bot that has played, the figures at these points."""
        if any(each.fitted is None for each in self._seen.values()):
            for bots in sorted(self._seen, key=lambda each: each not in self._quick):
                seen = self._seen[bots]
                seen.fit(0 if bots in self._quick else self._usual(np.array(seen.points)))
        flat = points.reshape(-1, points.shape[-1])
        found = {bots: seen.at(flat) for bots, seen in self._seen.items()}
        usual = np.nan_to_num(np.mean([found[each] for each in self._quick], axis=0))
        return {
            bots: _figures(each + usual * (bots not in self._quick)).reshape(*points.shape[:-1], -1)
            for bots, each in found.items()
        }
