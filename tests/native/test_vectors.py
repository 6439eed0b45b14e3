"""Vector arithmetic against plain sums. Whole games compare it with the machine code."""

import ctypes

import numpy as np
import pytest

from wcsim.native import vectors
from wcsim.native.records import as_array


def stored(values):
    values = np.array(values, np.float32)
    ctype = ctypes.c_float
    for size in reversed(values.shape):
        ctype *= size
    return ctype.from_buffer(values)


def test_rows_are_added_by_their_factors():
    target = stored([1, 1])
    vectors.add_rows(target, stored([[1, 2], [3, 4], [5, 6], [7, 8]]), stored([1, 0, -1, 0.5]))
    assert list(target) == [1 + 1 - 5 + 3.5, 1 + 2 - 6 + 4]


def test_each_row_gains_the_source():
    matrix = stored([[1, 1], [1, 1]])
    vectors.add_to_rows(matrix, stored([2, -1]), stored([3, 4]))
    assert as_array(matrix).tolist() == [[7, 9], [-2, -3]]


def test_only_units_above_0_count_and_learn():
    units, weights = stored([2, -3, 0.5, 0]), stored([10, 100, 4, 7])
    assert vectors.rectified_dot(units, weights) == 22
    slopes, gradient = stored([9] * 4), stored([1] * 4)
    vectors.undo_rectified_dot(slopes, gradient, units, weights, 2.0)
    assert (list(slopes), list(gradient)) == ([20, 0, 8, 0], [5, 1, 2, 1])


def test_a_far_value_is_bent_towards_the_limit():
    values = stored([10, 18, -1e9])
    vectors.standardise(values, stored([10] * 3), stored([0.5] * 3))
    assert list(values) == pytest.approx([0, 2, -vectors.LIMIT])


@pytest.mark.parametrize("count", [1, 3, 8, 12])
def test_a_total_takes_each_term_once(count):
    assert vectors.total(2.0 ** np.arange(count)) == 2**count - 1
