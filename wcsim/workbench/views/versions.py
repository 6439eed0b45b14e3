"""The baseline, the version at hand and the pinned ones, side by side."""

from functools import lru_cache
from typing import Any

from wcsim.api.loaded import Scenario
from wcsim.report.sections.writer import Writer
from wcsim.scenario.model.targets import by_story
from wcsim.studies.core.judging import Standing
from wcsim.workbench.bench import Bench
from wcsim.workbench.state import Compared, State
from wcsim.workbench.views.cells import model
from wcsim.workbench.views.changes import change_lines
from wcsim.workbench.views.figures import compared, figure, rows_of
from wcsim.workbench.views.header import baseline_label
from wcsim.workbench.views.standings import mark, standings, still_to_play, targets_of
from wcsim.workbench.words import problem_words


@lru_cache(maxsize=64)
def _changes(say: Writer, old: Scenario, new: Scenario) -> tuple[str, list[tuple[str, str]]]:
    return change_lines(say, model(old), model(new))


def _column(
    say: Writer, state: State, scenario: Scenario | None, score: Compared | None
) -> dict[str, Any]:
    baseline = state.baseline.scenario
    score = score if score and score.is_of(baseline, scenario) else None
    look, met = score and score.look, ""
    marks = {}
    if score and look:
        marks = {metric: mark(score, [metric]) for metric in targets_of(score)}
        found = standings(score, marks)
        met = say("workbench.versions.met", met=found.count(Standing.MET), count=len(found))
        if unclear := found.count(Standing.UNCLEAR):
            met = say("workbench.versions.still_open", met=met, count=unclear)
    return {
        "changes": _changes(say, baseline, scenario) if scenario else None,
        "is_comparison": scenario is not None and scenario.fingerprint != baseline.fingerprint,
        "games": say.games(look.games) if look else "",
        "is_running": scenario is not None and not (score and score.is_settled),
        "error": say.language.worded(score.error) if score else "",
        "met": met,
        "marks": marks,
        "waiting": still_to_play(say, score) if score and look else "",
        "figures": {
            count: {
                metric: compared(say, row, is_last=look.is_last)
                for metric, row in rows_of(table).items()
            }
            for count, table in look.tables.items()
        }
        if look
        else {},
    }


def versions(bench: Bench, say: Writer, state: State) -> dict[str, Any]:
    present = {"name": say("workbench.score.now"), "folder": "", "path": "", "problems": []}
    columns = [present | _column(say, state, state.scenario, state.score)]
    for version in state.versions:
        name, content = version.folder.name, version.content
        columns.append(
            {"name": version.name, "folder": name, "path": str(version.folder)}
            | {"problems": [problem_words(say.language, x) for x in content.errors]}
            | _column(say, state, content.value, state.version_scores.get(name))
        )
    tables, score = [], state.score
    look = score.look if score and score.baseline == state.baseline.scenario else None
    for count, table in look.tables.items() if look else ():
        rows = rows_of(table)
        aims = by_story(look.judged.targets) if look else []
        metrics = [*aims, *(each for each in by_story(rows) if each not in aims)]
        tables.append((count, [(x, x in rows and figure(say, rows[x], "a")) for x in metrics]))
    return {
        "columns": columns,
        "tables": tables,
        "players": look and look.players,
        "baseline": baseline_label(say, state),
        "is_file": state.baseline.parts.digest == state.work.base.digest,
        "folder": bench.folder.home / "versions",
    }
