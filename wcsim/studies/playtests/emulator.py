"""A synthetic likelihood: how likely a real game's figures are, by habits and reading.

Games are played with habits and readings spread over their ranges. A regression on those gives the
mean of each figure anywhere in between, and its residuals give how the figures vary together.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import ndtr

from wcsim.stats.estimates import Array
from wcsim.studies.playtests.columns import Noted
from wcsim.studies.playtests.simulated import Simulated

# The rounds come first. Minutes are not among them, since they went into the pace.
FIGURES = (Noted.ROUNDS, Noted.WARS, Noted.FIRST_OUT_ROUND, Noted.UNSOLD_CITIES, Noted.SCORES)
_IS_COUNT = np.array([each in (Noted.WARS, Noted.UNSOLD_CITIES) for each in FIGURES])
# Student's t, so that one odd game decides nothing.
_FREEDOM = 10
# Even a figure that the rules fix may be noted a little wrongly.
_LEAST_VARIANCE = 0.05**2


def scaled(figures: Array) -> Array:
    """On scales where they are about normal, and vary alike whatever their mean."""
    return np.where(
        _IS_COUNT, np.sqrt(np.maximum(figures, 0) + 3 / 8), np.log(np.maximum(figures, 1))
    )


@dataclass(frozen=True)
class Emulator:
    slopes: Array  # by term and figure; NaN for a figure that too few games have
    covariance: Array

    @classmethod
    def of(cls, runs: Sequence[Simulated], terms: Array) -> "Emulator":
        """`terms` has a row for each run."""
        rows = np.repeat(terms, [len(each.notes) for each in runs], axis=0)
        columns = [[x.whole_rounds, *map(x.values, FIGURES[1:])] for x in runs]
        figures = scaled(np.concatenate(columns, axis=1).T)
        finished = np.concatenate([each.is_finished for each in runs])
        slopes = np.full((terms.shape[1], len(FIGURES)), np.nan)
        slopes[:, 0] = np.linalg.lstsq(rows, figures[:, 0])[0]
        longer = figures[:, 0] - rows @ slopes[:, 0]
        # Only finished games have the other figures, so those are taken for a given length.
        known = (~np.isnan(figures)).sum(axis=0) >= max(0.95 * finished.sum(), 5 * len(slopes))
        known[0] = False
        whole = ~np.isnan(figures[:, known]).any(axis=1)
        given, others = np.column_stack([rows, longer])[whole], figures[whole][:, known]
        fitted = np.linalg.lstsq(given, others)[0]
        slopes[:, known], by_length = fitted[:-1], np.eye(len(FIGURES))[0]
        by_length[known], rest = fitted[-1], others - given @ fitted
        covariance = np.outer(by_length, by_length) * longer.var()
        covariance[np.ix_(known, known)] += rest.T @ rest / len(rest)
        return cls(slopes, covariance + _LEAST_VARIANCE * np.eye(len(FIGURES)))


@dataclass(frozen=True)
class Observed:
    """A real game's scaled figures; NaN where it has none. Broken off, it has its rounds alone."""

    figures: Array
    is_broken_off: bool

    def log_likelihood(self, means: Array, covariance: Array) -> Array:
        """For each row of `means`, up to a constant."""
        known = ~np.isnan(self.figures)
        off, part = self.figures[known] - means[..., known], covariance[np.ix_(known, known)]
        if self.is_broken_off:
            return np.asarray(np.log(ndtr(-off[..., 0] / np.sqrt(part[0, 0])) + 1e-4))
        distance = (off @ np.linalg.inv(part) * off).sum(axis=-1) / (_FREEDOM - 2)
        size = np.linalg.slogdet(part)[1]
        return np.asarray(-(size + (_FREEDOM + known.sum()) * np.log1p(distance)) / 2)

    def residuals(self, mean: Array, covariance: Array) -> Array:
        """In standard deviations. For a game that was broken off, those to expect."""
        scales = np.sqrt(np.diag(covariance))
        off = (self.figures - mean) / scales
        if not self.is_broken_off:
            return np.asarray(off)
        beyond = np.exp(-(off[0] ** 2) / 2) / np.sqrt(2 * np.pi) / max(ndtr(-off[0]), 1e-300)
        return np.asarray(max(beyond, off[0]) * covariance[0] / scales / scales[0])
