import numpy as np
import pandas as pd
import pytest

from wcsim.report.grid import build_grid, share_out
from wcsim.report.language import load_language


def texts(frame):
    return [[str(cell) for cell in row] for row in build_grid(frame, load_language()).rows]


@pytest.mark.parametrize(
    ("values", "shown"),
    [
        ([1500.0, 20.0], ["1,500", "20"]),
        ([0.5, 2.0], ["0.5", "2.0"]),
        ([1 / 3, 2 / 3], ["0.333", "0.667"]),
        ([np.nan, np.inf], ["–", "∞"]),
        (pd.array([3, None], dtype="Int64"), ["3", "–"]),
        ([True, None, "word", ["a", "b"]], ["yes", "–", "word", "a, b"]),
    ],
)
def test_a_column_without_intervals(values, shown):
    assert [text for (text,) in texts(pd.DataFrame({"x": values}))] == shown


def test_in_a_table_of_metrics_each_row_has_its_own_unit_and_digits():
    frame = pd.DataFrame(
        {
            "metric": ["seat_gap", "median_rounds"],
            "value": [0.031, 45.0],
            "value_low": [0.025, 44.0],
            "value_high": [0.037, 46.0],
            "games": [100, 100],
        }
    )
    assert texts(frame) == [
        ["seat_gap", "3.1% (2.5–3.7)", "100"],
        ["median_rounds", "45 (44–46)", "100"],
    ]


def test_a_seed_can_be_copied():
    assert texts(pd.DataFrame({"seed": [123456]})) == [["123456"]]


def test_a_matrix_marks_its_gaps():
    frame = pd.DataFrame({"army": [1, 2, 2], "garrison": [1, 0, 1], "wins": [5, 6, 7]})
    frame.attrs["pivot"] = (("army",), "garrison", "wins")
    assert texts(frame) == [["1", "–", "5"], ["2", "6", "7"]]


def test_rows_that_would_share_a_cell_stay_a_long_table():
    frame = pd.DataFrame({"army": [1, 1], "garrison": [0, 0], "wins": [5, 6]})
    frame.attrs["pivot"] = (("army",), "garrison", "wins")
    assert texts(frame) == [["1", "0", "5"], ["1", "0", "6"]]


def test_an_interval_is_shown_however_open_it_is():
    ends = {"x_low": [0.1, 2.0, None, None], "x_high": [40.0, None, 9.0, None]}
    (column,) = build_grid(pd.DataFrame({"x": [0.3, 5, 5, 5]} | ends), load_language()).columns
    shown = ["0.3 (0.1–40.0)", "5.0 (at least 2.0)", "5.0 (at most 9.0)", "5.0 (no bounds)"]
    assert list(map(str, column.cells)) == shown


def test_like_columns_share_the_spare_room_evenly():
    assert share_out(40, [5, 5, 5, 5], [7, 20, 20, 20]) == [7, 11, 11, 11]


def test_a_difference_of_shares_may_round_to_0():
    frame = pd.DataFrame({"x": [0.003], "x_low": [-0.04], "x_high": [0.05]})
    frame.attrs["shares"] = ("x",)
    assert str(build_grid(frame, load_language()).rows[0][0]) == "0% (−4 to 5)"
