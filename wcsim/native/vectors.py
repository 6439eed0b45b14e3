"""Arithmetic on whole arrays, as small neural networks and sums over the board need it.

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

# The most that `standardise` gives, in standard deviations.
LIMIT = 4.0


def _vectorised(number_type: Any) -> Callable[[F], F]:
    def decorate(steps: F) -> F:
        def converted(given: Any) -> Any:
            if isinstance(given, float):
                return number_type(given)
            return given if isinstance(given, int) else as_array(given)

        @wraps(steps)
        def interpreted(*arguments: Any) -> Any:
            result = steps(*map(converted, arguments))
            return None if result is None else np.array(result).tolist()

        vars(interpreted)["number_type"] = number_type
        return cast(F, interpreted)

    return decorate


# For arrays of `Single`, and of `float`. An `int` argument can only be the start of a slice.
vectorised, vectorised_floats = _vectorised(np.float32), _vectorised(np.float64)


def total(terms: Any) -> float:
    """For use in a vectorised function. Their number is a power of two, or three times one."""
    if len(terms) % 3 == 0:
        third = len(terms) // 3
        terms = terms[:third] + terms[third : 2 * third] + terms[2 * third :]
    while (half := len(terms) // 2) > 0:
        terms = terms[:half] + terms[half:]
    return cast(float, terms[0])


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
    """The weighted sum of the units that are above 0."""
    return total(units * (units > 0) * weights)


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
