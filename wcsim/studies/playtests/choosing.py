"""Which table of bots the real games are most like. See docs/reference/methods.md."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import softmax

from wcsim.stats.estimates import Array
from wcsim.studies.playtests.calibration import CLEAR_ODDS, observed, worth_of
from wcsim.studies.playtests.emulator import Emulator
from wcsim.studies.playtests.fit import Fit, FitVerdict, assess
from wcsim.studies.playtests.pace import Pace
from wcsim.studies.playtests.simulated import Pair


@dataclass(frozen=True)
class Choice:
    """Tables go by the names of their bots."""

    best: str
    fits: Sequence[Fit]
    pace: Pace | None
    tried: Sequence[str]
    rivals: Sequence[str]  # the others that the log does not rule out
    is_tie: bool  # nothing in the log tells them apart

    @property
    def is_rejected(self) -> bool:
        return _is_rejected(self.fits)


def _is_rejected(fits: Sequence[Fit]) -> bool:
    return any(each.verdict == FitVerdict.DOES_NOT_FIT for each in fits)


def choose_table(tables: Mapping[str, Sequence[Pair]]) -> Choice:
    """The likeliest of those that no measure rejects, and the first of equals.

    So the model is rejected only if every table is, which a true one is in one log of twenty.
    """
    names = list(tables)
    assessed = [assess(pairs, len(names)) for pairs in tables.values()]
    is_left = np.array([not _is_rejected(fits) for fits, _ in assessed])
    logs = _log_likelihoods(list(tables.values()))
    weights = softmax(np.where(is_left | ~is_left.any(), logs, -np.inf))
    best = int(weights.argmax())
    is_rival = CLEAR_ODDS * weights > weights[best]
    # Luck had a say only among those that the log leaves close.
    fits, pace = assessed[best] if is_rival.all() else assess(tables[names[best]], is_rival.sum())
    if pace is not None:
        paces = {index: each for index, (_, each) in enumerate(assessed) if each is not None}
        pace = pace.among(list(paces.values()), weights[list(paces)])
    is_rival &= is_left
    rivals = [name for index, name in enumerate(names) if is_rival[index] and index != best]
    return Choice(names[best], fits, pace, names, rivals, bool(rivals) and not logs.any())


def _log_likelihoods(tables: Sequence[Sequence[Pair]]) -> Array:
    """Of the figures that every table has. Minutes are not among them: each gets its own pace."""
    logs, games = np.zeros(len(tables)), 0
    simulated = dict.fromkeys(each.simulated for pairs in tables for each in pairs)
    emulators = {each: Emulator.of([each], np.eye(1)) for each in simulated}
    for pairs in zip(*tables, strict=True):
        own = [emulators[each.simulated] for each in pairs]
        game = observed(pairs[0], own, None)
        if not np.isnan(game.figures).all():
            logs += [game.log_likelihood(each.slopes, each.covariance)[0] for each in own]
            games += 1
    return worth_of(games) * logs
