"""Sets up `bots.learning.adam` for one network."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wcsim.bots.binding import PRACTICE
from wcsim.bots.learning.adam import MEMORY, MOMENTUM, ROW, ROWS, Adam, Rows
from wcsim.bots.learning.network import FieldWeights, Weights
from wcsim.native.records import address_of, aligned, as_array, as_record, record_at, size_of
from wcsim.runner.learning.practising import PracticeTable
from wcsim.scenario.model.limits import MAX_FIELDS

# Added to each input's variance, so that a direction in which the inputs hardly vary is not
# blown up into noise.
_DAMPING = 0.3
# Inputs are rounded to such parts. Their products then add up exactly, in any order.
_PARTS = 256


class Climber:
    def __init__(self, weights: Weights, tables: Sequence[PracticeTable], seen: Any) -> None:
        """`seen` has rows of inputs about a player, as the network gets them."""
        match = tables[0].match
        self._adam = adam = aligned(Adam)
        adam.weights, adam.step_as = _rows(weights), _rows(adam.step)
        for gradient, table in zip(adam.gradients, tables, strict=True):
            gradient.of = _rows(table.gradient)
        unused = (MAX_FIELDS - len(match.scenario.board)) * size_of(FieldWeights)
        adam.row_count = ROWS - unused // (4 * ROW)
        as_array(adam.advises)[:] = _advisers_rows()
        as_array(adam.whitening)[:] = whitening(seen)
        as_array(adam.transposed)[:] = as_array(adam.whitening).T
        self._climb = PRACTICE.function("climb", match.mode)
        self._mean_lacks = self._square_lacks = 1.0

    def climb(self, chance_rate: float, advice_rate: float) -> None:
        self._mean_lacks *= MOMENTUM
        self._square_lacks *= MEMORY
        early = math.sqrt(1 - self._square_lacks) / (1 - self._mean_lacks)
        self._adam.rates[:] = early * chance_rate, early * advice_rate
        self._climb(self._adam)


def whitening(seen: NDArray[Any]) -> NDArray[Any]:
    """The inverse Cholesky factor of the inputs' covariance. LAPACK's bits differ by system."""
    parts, size = np.round(seen.astype(float) * _PARTS), seen.shape[1]
    covariance = parts.T @ parts / (max(len(seen), 1) * _PARTS**2) + _DAMPING * np.eye(size)
    rows = np.hstack([covariance, np.eye(size)])
    for index, row in enumerate(rows):
        row /= math.sqrt(row[index])
        rows[index + 1 :] -= np.outer(row[index + 1 : size], row)
    return rows[:, size:]


def _rows(weights: Weights) -> Rows:
    return record_at(Rows, address_of(weights))


def _advisers_rows() -> Any:
    marks = aligned(Weights)
    parts = as_record(marks)
    parts["fields"]["asked_about"] = 1
    for name in parts["advisers"].dtype.names:
        parts["advisers"][name] = 1
    return as_array(_rows(marks).rows)[:, 0] > 0
