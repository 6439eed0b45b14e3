"""Finds the best few of many candidates, and plays on only those whose place is still open.

A race only chooses. Its scores are biased by stopping early, so no interval is made from them.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from wcsim.stats.estimates import Array

# Each look's part of a candidate's games.
_LOOKS = (1 / 5, 1 / 5, 3 / 5)
# With fewer games, a look costs more to set up than to play, and its error is a guess.
_FEWEST_A_LOOK = 100
# So many standard errors from the line, a candidate is left where it is. A wrong place near the
# line costs little.
_CLEAR = 1.0


class Score(NamedTuple):
    loss: float
    error: float  # standard


# From the candidates' numbers and the games for each, on fresh dice, to their scores.
Look = Callable[[list[int], int], Sequence[Score]]


def race(look: Look, count: int, kept: int, games: int, negligible: float = 0) -> Array:
    """Each one's loss, after at most so many games. An error below `negligible` settles it."""
    parts = _LOOKS if games * min(_LOOKS) >= _FEWEST_A_LOOK and count > kept else (1,)
    played, sums, squares = np.zeros((3, count))
    running = np.arange(count)
    for part in parts:
        each = max(round(games * part), 1)
        losses, errors = np.array(look(running.tolist(), each)).T
        played[running] += each
        sums[running] += each * losses
        squares[running] += (each * errors) ** 2
        losses, errors = sums / played, np.sqrt(squares) / played
        line = np.sort(losses)[kept - 1 : kept + 1].mean()
        (running,) = np.nonzero((np.abs(losses - line) < _CLEAR * errors) & (errors > negligible))
        if not len(running):
            break
    return np.asarray(sums / played)
