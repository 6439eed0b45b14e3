"""Each study's buttons and progress, and what it found."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from wcsim.report.columns import columns_of
from wcsim.report.grid import Grid, build_grid
from wcsim.report.sections.house_rules import new_rules
from wcsim.report.sections.writer import Writer
from wcsim.report.table_words import labelled, worded_cells
from wcsim.result import alarms_and_notes
from wcsim.scenario.overrides.apply import apply_overrides
from wcsim.workbench.state import Finding, State
from wcsim.workbench.views.cells import model
from wcsim.workbench.views.header import change_lines, slips_in
from wcsim.workbench.views.scorecard import waiting_for

PICKS = ("typical", "comeback", "longest", "shortest")


def _study_rests_on(name: str, state: State) -> tuple[object, ...]:
    return state.study(name), state.work, state.baseline, state.is_compiling, state.slip


def _study(name: str, say: Writer, state: State) -> dict[str, Any]:
    activity, found, remark = state.study(name)
    doing = activity and (waiting_for(say, state, activity) or say.language.worded(activity.stage))
    return {
        "name": name,
        "activity": activity,
        "doing": doing,
        "percent": None if state.is_compiling or not activity else activity.percent,
        "remark": say.language.worded(remark),
        "slips": slips_in(say, state, name),
        "is_old": found is not None and found.work.edited.scenario != state.scenario,
        "is_edited": state.baseline.scenario.fingerprint != state.scenario.fingerprint,
        "picks": PICKS,
    }


def _grid(say: Writer, name: str, frame: pd.DataFrame, shown: Sequence[str]) -> Grid:
    columns = {column.name: column for column in columns_of(frame)}
    heads = [labelled(say.language, name, columns[each]) for each in shown if each in columns]
    return build_grid(worded_cells(say.language, frame), say.language, heads)


def _prices(say: Writer, found: Finding) -> dict[str, Any]:
    table = found.result["prices"]
    shown = "name", "price", "buy_edge", "verdict", "fair_price", "flag"
    grid = _grid(say, "prices_result", table, shown)
    return {"grid": grid, "caption": say.language.worded(table.attrs["caption"])}


def _ideas(say: Writer, found: Finding) -> dict[str, Any]:
    table, scenario = found.result["ideas"], model(found.work.edited.scenario)
    table = table[table["rank"].notna()]
    ideas = [
        (row, new_rules(say, scenario, apply_overrides(scenario, lines.splitlines())))
        for row, lines in table["set"].items()
    ]
    shown = "rank", "verdict", "targets_missed", "median_minutes", "first_out_minutes"
    grid = _grid(say, "ideas", table, (*shown, "side_effects"))
    return {"grid": grid, "ideas": ideas, "caption": say.language.worded(table.attrs["caption"])}


def _tune(say: Writer, found: Finding) -> dict[str, Any]:
    before, targets = found.work.edited, found.result["targets"]
    after = before.with_proposal(found.result)
    amount, lines = change_lines(say, model(before.scenario), model(after.scenario))
    shown = [
        "metric",
        *["players"] * (targets["players"].nunique() > 1),
        "before",
        "after",
        "target",
    ]
    return {"amount": amount, "lines": lines, "grid": _grid(say, "tuned_targets", targets, shown)}


_DETAILS: dict[str, Callable[[Writer, Finding], dict[str, Any]]] = {
    "prices": _prices,
    "ideas": _ideas,
    "tune": _tune,
}


def _finding_rests_on(name: str, state: State) -> tuple[object, ...]:
    return (state.study(name).finding,)


def _finding(name: str, say: Writer, state: State) -> dict[str, Any]:
    found = state.study(name).finding
    if found is None:
        return {"name": ""}
    alarms, notes = alarms_and_notes(found.result)
    # The scorecard beside it has the scenario's own notes.
    notes = [each for each in notes if each not in model(found.work.edited.scenario).notes]
    files = [Path(each) for each in found.result.meta.get("files", ())]
    return {
        "name": name,
        "alarms": list(map(say.language.worded, alarms)),
        "notes": [*map(say.language.worded, notes), *map(say.problem, found.warnings)],
        "files": [each.name for each in sorted(files, key=lambda each: each.suffix != ".pdf")],
        "folder": files[0].parent if files else None,
        "number": found.number,
    } | (_DETAILS[name](say, found) if name in _DETAILS else {})


# The template, the view and what it rests on.
PARTS = ("study", _study, _study_rests_on), ("finding", _finding, _finding_rests_on)
