import numpy as np
import pandas as pd
import pytest
from openpyxl import load_workbook

from tests.report import sample
from wcsim.errors import InputError
from wcsim.report.workbook import write_workbook
from wcsim.result import Result


def saved(tmp_path, **tables):
    write_workbook(Result({"seed": 2**63 - 1}, tables, ["Mind this."]), tmp_path / "a.xlsx")
    return load_workbook(tmp_path / "a.xlsx")


def test_a_reports_workbook_has_every_table_with_numbers_as_numbers(reports):
    book = load_workbook(reports["de"] / "tables.xlsx")
    assert book.sheetnames == ["Info", "prices", "fees", "war", "none", "more", "raw"]
    sheet = book["prices"]
    assert [cell.value for cell in sheet[1]][5:7] == ["Buyer wins", "Buyer wins (von)"]
    assert sheet["F2"].value == pytest.approx(sample.cities().share[0], rel=1e-14)
    assert (sheet["F2"].number_format, sheet["B2"].number_format) == ("0.0%", "#,##0")
    assert (sheet["F5"].value, sheet.freeze_panes) == (None, "A2")


def test_text_is_never_a_formula_or_an_error(tmp_path):
    texts = ["=1+1", "#N/A", "+A1", "@x", "007"]
    cells = saved(tmp_path, t=pd.DataFrame({"=head": texts}))["t"]["A"]
    assert [(cell.value, cell.data_type) for cell in cells] == [(t, "s") for t in ["=head", *texts]]


def test_what_excel_cannot_hold_becomes_text(tmp_path):
    sheet = saved(tmp_path, t=pd.DataFrame({"x": ["a\x07b", np.inf, ["a", "b"]]}))["t"]
    assert [cell.value for cell in sheet["A"]] == ["x", "a b", "inf", "a, b"]


def test_the_about_sheet_has_the_exact_seed_and_the_notes(tmp_path):
    rows = list(saved(tmp_path)["about"].values)
    assert ("seed", str(2**63 - 1)) in rows
    assert (None, "Mind this.") in rows


def test_sheet_names_are_legal_and_distinct(tmp_path):
    names = ["a/b", "About", "history", "x" * 40, "x" * 41]
    book = saved(tmp_path, **dict.fromkeys(names, pd.DataFrame()))
    assert book.sheetnames[1:] == ["a_b", "About_2", "history_2", "x" * 31, "x" * 29 + "_2"]


def test_an_existing_file_needs_force(tmp_path):
    path = tmp_path / "mine.xlsx"
    path.write_bytes(b"mine")
    with pytest.raises(InputError, match="force=True"):
        write_workbook(Result({}, {}), path)
    assert path.read_bytes() == b"mine"
    write_workbook(Result({}, {}), path, force=True)
    assert load_workbook(path).sheetnames == ["about"]
