"""A designer's folder with a small scenario, whose names are all hostile."""

import time
import warnings
from pathlib import Path

import openpyxl

import wcsim

BOARD = Path(__file__).parents[1] / "scenario" / "boards" / "hostile.csv"
# Of the field 4, which is called #let.
FEE = "cities.#let.fee_1"


def make_scenario(folder, xlsx=False):
    settings = {"start.cash": 600, "bonus.cash": 0, "debt.loan": 0, "rules.round_cap": 60}
    with warnings.catch_warnings(action="ignore"):  # of the News cards that do not fit
        wcsim.init(folder, BOARD, set=settings, xlsx=xlsx)
    return folder


def type_into(workbook, position, column, value):
    """Saves as Excel does: a new file takes the old one's place."""
    book = openpyxl.load_workbook(workbook)
    sheet = book["board"]
    heads = [cell.value for cell in sheet[2]]
    sheet.cell(position + 3, heads.index(column) + 1).value = value
    book.save(draft := workbook.with_name("A1B2C3"))
    draft.replace(workbook)


def until(condition, seconds=120):
    """Long enough for a first compilation."""
    end = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < end
        time.sleep(0.02)
    return found
