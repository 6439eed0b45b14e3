"""A warning about the input reaches the result and the report, and the terminal once."""

import json

import pytest
from openpyxl import load_workbook

import wcsim
from tests.cli.program import call

SLIP, SAID = "debt.loan=20000", "20000 is far off the standard 200"
pytestmark = pytest.mark.filterwarnings("ignore:.*far off")


def cautions(result):
    return [note for note in result.notes if note.startswith("Warning: ")]


def test_a_result_has_its_own_warnings_and_those_of_a_loaded_scenario():
    (note,) = cautions(wcsim.exact_odds("craps", set=SLIP))
    assert SAID in note and SLIP in note
    loaded = wcsim.load(set=SLIP)
    assert cautions(wcsim.exact_odds("craps", wcsim.load(loaded, set="start.corpz=9"))) == [note]
    assert cautions(wcsim.exact_odds("craps", loaded, set="debt.loan=200")) == []
    assert len(cautions(wcsim.check(loaded))) == 1
    assert cautions(wcsim.exact_odds("craps")) == []


@pytest.mark.parametrize("form", ["table", "csv", "json"])
def test_the_terminal_says_it_once(capsys, form):
    call("odds", "craps", "--set", SLIP, "--format", form)
    out, err = capsys.readouterr()
    assert err.count(SAID) == 1
    assert SAID in json.loads(out)["meta"]["notes"][-1] if form == "json" else "far off" not in out


def test_a_report_lists_it(tmp_path):
    wcsim.sweep(vary={"start.corpz": [14, 15]}, set=SLIP, games=20, jobs=1, report=tmp_path)
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert SAID in page and page.count("Warnings about the input") >= 2
    cells = (x for sheet in load_workbook(tmp_path / "tables.xlsx") for x in sheet.values)
    assert any(SAID in str(row) for row in cells)
