"""Arithmetic on whole arrays of `Single`, as small neural networks need it.

Each function is written once. Interpreted, its arguments are NumPy arrays; compiled, they are
`vector_lowering.Lanes`, which turn the same steps into vector instructions. The order of the
steps is fixed, so every processor gives the same bits.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

import numpy as np

from wcsim.native.records import as_array

F = TypeVar("F", bound=Callable[..., Any])

VECTORISED: list[Any] = []
# The most that `standardise` gives, in standard deviations.
LIMIT = 4.0


def vectorised(steps: F) -> F:
    @wraps(steps)
    def interpreted(*arguments: Any) -> float | None:
        result = steps(*(np.float32(x) if isinstance(x, float) else as_array(x) for x in arguments))
        return None if result is None else float(result)

    VECTORISED.append(interpreted)
    return cast(F, interpreted)


@vectorised
def add_vector(target: Any, source: Any) -> None:
    target[:] = target + source


@vectorised
def add_rows(target: Any, matrix: Any, factors: Any) -> None:
    """Each row of the matrix, times its factor. Two sums run side by side."""
    even, odd = target + matrix[0] * factors[0], matrix[1] * factors[1]
    for row in range(2, len(matrix), 2):
        even = even + matrix[row] * factors[row]
        odd = odd + matrix[row + 1] * factors[row + 1]
    target[:] = even + odd


@vectorised
def add_to_rows(matrix: Any, factors: Any, source: Any) -> None:
    """Each row gains the source, times its factor."""
    held = source[:]
    for row in range(len(matrix)):
        matrix[row][:] = matrix[row] + held * factors[row]


@vectorised
def rectified_dot(units: Any, weights: Any) -> float:
    """The weighted sum of the units that are above 0. Their number is a power of two."""
    terms = units * (units > 0) * weights
    while (half := len(terms) // 2) > 0:
        terms = terms[:half] + terms[half:]
    return cast(float, terms[0])


@vectorised
def undo_rectified_dot(slopes: Any, gradient: Any, units: Any, weights: Any, error: float) -> None:
    """Sets the slopes of the units, and adds to the gradient of the weights."""
    passed = (units > 0) * error
    gradient[:] = gradient + units * passed
    slopes[:] = weights * passed


@vectorised
def standardise(values: Any, centres: Any, factors: Any) -> None:
    """Also bends far values towards LIMIT."""
    scaled = (values - centres) * factors
    values[:] = scaled / (abs(scaled) * (1 / LIMIT) + 1)
