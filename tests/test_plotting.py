"""A notebook's MPLBACKEND reaches every program that a cell starts."""

import os
import subprocess
import sys

import pytest

SEARCH = """from wcsim.studies.players.search import Search
Search(2, 1.0, 4, 1, 1).minimise(lambda points, _: [x @ x for x in points])"""


@pytest.mark.parametrize(
    ("code", "backend", "kept"),
    [
        ("import wcsim.report.charts", "no_such_backend", "None"),
        (SEARCH, "no_such_backend", "None"),
        ("import wcsim.report.lettering", "svg", "svg"),
    ],
    ids=["charts", "search", "valid"],
)
def test_only_a_valid_backend_is_kept(code, backend, kept):
    code += "\nimport os, matplotlib"
    code += "\nprint(matplotlib.get_backend(auto_select=False), os.environ['MPLBACKEND'])"
    done = subprocess.run(
        [sys.executable, "-c", code],
        env=os.environ | {"MPLBACKEND": backend},
        capture_output=True,
        text=True,
    )
    assert done.stdout.split() == [kept, backend], done.stderr
