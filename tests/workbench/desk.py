"""A designer's folder with a small scenario, whose names are all hostile."""

import re
import time
import warnings
from html import unescape
from pathlib import Path

import openpyxl
import pandas as pd

import wcsim
from wcsim.workbench.actions import Action, perform
from wcsim.workbench.views.page import Page
from wcsim.workbench.words import page_language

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


def act(bench, action, key="", value="", **more):
    return perform(bench, Action(action=action, key=key, value=str(value), **more))


def type_in(bench, key, text):
    """Into the cell that has this key at present."""
    return act(bench, "edit", bench.state.work.played.address(key), text)


def parts(bench, lang="de"):
    found = dict(iter(Page(bench, page_language(lang), "token").next_part, None))
    assert [
        name for name, html in found.items() if re.search("(error|Fehler) in wcsim", html)
    ] == []
    return found


def follow(bench):
    for _ in range(2):
        bench.look_at_files()


def tags(html, name):
    """The attributes of each element of this name."""
    return [
        {key: unescape(value) for key, value in re.findall(r'([\w-]+)(?:="([^"]*)")?', found)}
        for found in re.findall(rf"<{name} ([^>]*)>", html)
    ]


def text_of(html):
    return " ".join(unescape(re.sub("<[^>]*>", " ", html)).split())


def proposing(settings):
    """In place of `wcsim.design`, whose search takes minutes."""

    def design(scenario, out, **_):
        with warnings.catch_warnings(action="ignore"):
            files = wcsim.init(out, scenario, set=settings)
        edition = {"edition": "own-ending", "verdict": "meets the brief", "cost": None}
        tables = {
            "editions": pd.DataFrame([edition | {"folder": str(out)}]),
            "changes": pd.DataFrame([{"change": "Other numbers.", "missed_without": None}]),
            "brief": pd.DataFrame(),
        }
        return wcsim.Result({"files": list(map(str, files))}, tables)

    return design


def finding_of(bench, study, **more):
    assert act(bench, "start", study, **more)
    until(lambda: bench.state.study(study).activity is None)
    assert bench.state.study(study).remark == ""
    return bench.state.study(study).finding
