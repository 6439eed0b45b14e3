"""What users stored with a release opens whole in every later one. Each folder is one release."""

import json
from pathlib import Path

import pytest

from tests.release.values import READERS

RECORDED = {
    each.parent: json.loads(each.read_text(encoding="utf-8"))
    for each in sorted(Path(__file__).parent.glob("*/values.json"))
}
FILES = [(release, name) for release, values in RECORDED.items() for name in values]
# The column that names a row, in the tables that may gain rows.
KEYS = {"settings": "setting", "targets": "metric", "metrics": "metric", "weights": "weight"}


def close_to(expected):
    if isinstance(expected, list):
        return [close_to(each) for each in expected]
    return pytest.approx(expected, abs=1e-9, rel=1e-6) if type(expected) is float else expected


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(("release", "name"), FILES, ids=lambda x: getattr(x, "name", x))
def test_a_released_file_gives_the_values_that_it_gave(release, name, tmp_path, monkeypatch):
    monkeypatch.chdir(release)
    then, now = RECORDED[release][name], READERS[name](tmp_path)
    for table, columns in then.items():
        for column, expected in columns.items():
            found = now[table][column]
            if table in KEYS:
                by_key = dict(zip(now[table][KEYS[table]], found, strict=True))
                found = [by_key[key] for key in columns[KEYS[table]]]
            assert found == close_to(expected), (table, column)
