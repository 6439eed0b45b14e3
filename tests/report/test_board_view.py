"""The board as data for a page."""

import json

import pytest

from wcsim.report.board_view import board_view, ring
from wcsim.report.language import load_language
from wcsim.scenario.files.load import load_scenario
from wcsim.scenario.model.limits import MAX_FIELDS, MIN_FIELDS


def test_any_number_of_fields_closes_the_ring_without_gap_or_overlap():
    for count in range(MIN_FIELDS, MAX_FIELDS + 1):
        cells = ring(count)
        path = [(x.row + down, x.column) for x in cells for down in reversed(range(x.rows))]
        rows, columns = map(max, zip(*path, strict=True))
        edge = {(row, column) for row in range(1, rows + 1) for column in (1, columns)}
        edge |= {(row, column) for row in (1, rows) for column in range(1, columns + 1)}
        assert len(cells) == count and sorted(path) == sorted(edge)
        for (row, column), (to_row, to_column) in zip(path, path[1:] + path[:1], strict=True):
            assert abs(to_row - row) + abs(to_column - column) == 1


@pytest.mark.parametrize(
    ("code", "corners"),
    [
        ("en", ["Fiscal Year", "HQ", "Vacation", "Crisis"]),
        ("de", ["Fiskaljahr", "HQ", "Urlaub", "Krise"]),
    ],
)
def test_the_rulebooks_corners_are_the_corners(code, corners):
    view = json.loads(json.dumps(board_view(load_scenario("standard"), load_language(code))))
    assert [field["name"] for field in view["fields"] if field["side"] == "corner"] == corners
    cities = [field for field in view["fields"] if field["kind"] == "city"]
    pairs = {(city["region"], city["colour"]) for city in cities}
    assert len(pairs) == len(dict(pairs)) == len(set(dict(pairs).values())) == 8
