"""Finds the best few of many versions, and plays on only those whose place is still open.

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
# So many standard errors from its rival, a candidate is left where it is. A wrong place between
# close rivals costs little.
_CLEAR = 1.5


class Loss(NamedTuple):
    value: float
    # Each block's part in its error, whose size is this vector's length. Versions on the same
    # dice share much of it, so it cancels in their difference.
    noise: Array


# From the candidates' numbers and the games for each, all on the same fresh dice, to their losses.
Look = Callable[[list[int], int], Sequence[Loss]]


def race(look: Look, count: int, kept: int, games: int, negligible: float = 0) -> Array:
    """Each one's loss, after at most so many games. An error below `negligible` settles it."""
    parts = _LOOKS if games * min(_LOOKS) >= _FEWEST_A_LOOK and count > kept else (1,)
    # A row is a candidate's loss, and then its noise in each look so far.
    rows, played, running = np.zeros((count, 1)), np.zeros((count, 1)), np.arange(count)
    for part in parts:
        each = max(round(games * part), 1)
        losses = look(running.tolist(), each)
        earlier = np.zeros(rows.shape[1] - 1)
        new = np.array([np.hstack([x.value, earlier, x.noise]) for x in losses])
        rows = np.pad(rows, ((0, 0), (0, new.shape[1] - rows.shape[1])))
        if played.any():
            # The luck that this look's dice bring to all would set them apart from those who rest.
            new += rows[running].mean(axis=0) - new.mean(axis=0)
        played[running] += each
        rows[running] += (new - rows[running]) * each / played[running]
        if len(parts) == 1 or not len(running := _still_open(rows, kept, negligible)):
            break
    return rows[:, 0]


def _still_open(rows: Array, kept: int, negligible: float) -> Array:
    """A candidate's rival is the nearest one on the other side of the line. Both play on."""
    order = np.argsort(rows[:, 0], kind="stable")
    rivals = np.full(len(rows), order[kept - 1])
    rivals[order[:kept]] = order[kept]
    apart = rows - rows[rivals]
    error = np.linalg.norm(apart[:, 1:], axis=1)
    (close,) = np.nonzero((np.abs(apart[:, 0]) < _CLEAR * error) & (error > negligible))
    return np.union1d(close, rivals[close])
