"""The scorecard: each measure against its target and against the baseline."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from wcsim.message import Alarm, Message
from wcsim.report.sections.house_rules import new_rules
from wcsim.report.sections.page_one import status_of, tally_of
from wcsim.report.sections.writer import Writer
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.model.targets import Metric, by_story
from wcsim.studies.comparing.differences import ChangeVerdict
from wcsim.studies.comparing.narrowing import Look
from wcsim.studies.core.judging import Standing, worst
from wcsim.workbench.state import Activity, Score, State
from wcsim.workbench.views.cells import model
from wcsim.workbench.views.curve import curve
from wcsim.workbench.views.figures import Row, compared, rows_of, targeted

ByPlayers = Mapping[int, Mapping[Metric, Row]]


def _is_current(state: State) -> bool:
    return state.score is not None and state.score.is_of(state.baseline.scenario, state.scenario)


def _is_comparison(score: Score) -> bool:
    return score.baseline.fingerprint != score.scenario.fingerprint


def waiting_for(say: Writer, state: State, activity: Activity) -> str:
    """Why nothing moves for a while, or ""."""
    if state.is_compiling:
        return say("workbench.progress.compiling")
    is_learning = activity.stage == Message("stage.learning")
    return say("workbench.progress.learning") if is_learning else ""


def progress(say: Writer, state: State) -> dict[str, Any]:
    score = state.score if _is_current(state) else None
    look, is_running = score and score.look, not (score and score.is_settled)
    activity = state.activity or Activity()
    waiting = waiting_for(say, state, activity) if is_running else ""
    if look is None:
        text = say("workbench.progress.first") if is_running else ""
        percent = None
    else:
        key = "running" if is_running else "done"
        text = say(f"workbench.progress.{key}", games=say.games(look.games))
        percent = 100 * look.games // look.planned
    if waiting:
        percent = None if state.is_compiling else activity.percent
    summary = ""
    if score and look and _is_comparison(score):
        summary = _gains(say, (row for x in look.tables.values() for row in rows_of(x).values()))
    return {
        "text": waiting or text,
        "percent": percent,
        "is_running": is_running,
        "summary": summary,
        "is_waiting": bool(waiting),
    }


def _gains(say: Writer, rows: Iterable[Row]) -> str:
    """A measure that is better at one table and worse at another counts for both."""
    counts = Counter(verdict for verdict, _ in {(row["verdict"], row["metric"]) for row in rows})
    better, worse = counts[ChangeVerdict.BETTER], counts[ChangeVerdict.WORSE]
    if not better and not worse:
        return say("workbench.score.no_gains")
    return say("workbench.score.gains", better=better, worse=worse)


def _standing(rows: Mapping[Metric, Row], metric: Metric, look: Look) -> Standing:
    if metric in rows:
        return Standing(rows[metric]["b_target"])
    return Standing.NOT_MEASURED if look.is_last else Standing.UNCLEAR


def standings(scenario: Scenario, look: Look) -> list[Standing]:
    """Of each target, over all player counts."""
    tables = [rows_of(each) for each in look.tables.values()]
    metrics = targeted(scenario, tables[0])
    return [worst([_standing(rows, each, look) for rows in tables]) for each in metrics]


def scorecard(say: Writer, state: State) -> dict[str, Any]:
    score = state.score
    if score is None or score.look is None:
        error = say.language.worded(score.error) if score and _is_current(state) else ""
        return {"tables": [], "error": error}
    look, scenario = score.look, model(score.scenario)
    by_players = {count: rows_of(table) for count, table in look.tables.items()}
    found = standings(scenario, look)
    notes = [say.language.worded(each) for each in scenario.notes]
    if new_rules(say, model(score.baseline), scenario):
        notes.append(say("workbench.score.house_rules"))
    return {
        "error": "",
        "is_stale": not _is_current(state),
        "is_last": look.is_last,
        "is_comparison": _is_comparison(score),
        "headline": tally_of(say, found, look.judged.played),
        "status": status_of(found).value,
        "players": look.players,
        "tables": [_table(say, state, score, by_players, count) for count in look.tables],
        "notes": notes,
        "warnings": list(map(say.problem, score.warnings)),
    }


def _table(
    say: Writer, state: State, score: Score, tables: ByPlayers, count: int
) -> dict[str, Any]:
    look, scenario, rows = score.look, model(score.scenario), tables[count]
    assert look is not None

    def line(metric: Metric) -> dict[str, Any]:
        band = scenario.all_targets.get(metric)
        missed = [
            n
            for n, others in tables.items()
            if band and n != count and _standing(others, metric, look) == Standing.MISSED
        ]
        return {
            "metric": metric.value,
            "label": say.metric(metric),
            "meaning": say.language.wording.get(f"meaning.{metric}", ""),
            "target": say.band(metric, band) if band else "",
            "missed_with": say.counts(missed),
            "row": compared(say, rows[metric], is_last=look.is_last) if metric in rows else None,
        }

    log = (state.playtests and state.playtests.value) or []
    real = [
        (x.minutes, x.is_broken_off, x.version) for x in log if x.players == count and x.minutes
    ]
    aims, notes = targeted(scenario, rows), look.tables[count].notes
    return {
        "players": count,
        "status": status_of([_standing(rows, each, look) for each in aims]).value,
        "other_gains": _gains(say, (row for each, row in rows.items() if each not in aims)),
        "targets": [line(each) for each in aims],
        "others": [line(each) for each in by_story(rows) if each not in aims],
        "alarms": [say.language.worded(each) for each in notes if isinstance(each, Alarm)],
        "notes": [say.language.worded(each) for each in notes if not isinstance(each, Alarm)],
        "curve": curve(
            say,
            look.tables[count].curves[0 if _is_comparison(score) else 1 :],
            scenario.all_targets.get(Metric.MEDIAN_MINUTES),
            real,
        ),
        "unmarked": len(log) - len(real),
    }
