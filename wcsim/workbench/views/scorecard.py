"""The scorecard: each measure against its target and against the baseline."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from wcsim.bots.spec import LEARNED
from wcsim.message import Alarm, Message
from wcsim.report.sections.house_rules import new_rules
from wcsim.report.sections.page_one import tally_of
from wcsim.report.sections.writer import Writer
from wcsim.scenario.model.targets import Metric, by_story
from wcsim.studies.comparing.differences import ChangeVerdict
from wcsim.studies.comparing.narrowing import Look
from wcsim.workbench.state import Activity, Compared, Stage, State
from wcsim.workbench.views.cells import model
from wcsim.workbench.views.curve import curve
from wcsim.workbench.views.figures import Row, compared, rows_of
from wcsim.workbench.views.standings import mark, missed_with, standings, still_to_play, targets_of
from wcsim.workbench.words import problem_words


def _is_current(state: State) -> bool:
    return state.score is not None and state.score.is_of(state.baseline.scenario, state.scenario)


def _is_comparison(score: Compared) -> bool:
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


def experts(say: Writer, state: State) -> dict[str, Any]:
    """Who is still to play, and then what the experts make of the change."""
    score = state.score
    if not (score and score.look and _is_current(state)):
        return {"text": "", "is_running": False, "state": "running"}
    is_running, activity = score.done < Stage.EXPERTS, state.checking or Activity()
    waiting, text = still_to_play(say, score), ""
    theirs = [x for table, x in score.look.others.items() if table.bots == LEARNED.name]
    if score.error:
        text = say("workbench.experts.failed", cause=score.error)
    elif waiting:
        text = say("workbench.experts.waiting", tables=waiting)
    elif theirs and _is_comparison(score):
        gains = _gains(say, (row for each in theirs for row in rows_of(each).values()))
        text = say("workbench.experts.gains", bots=say.bots([LEARNED.name]), gains=gains)
    return {
        "text": text,
        "is_running": is_running,
        "state": "running" if is_running else "done",
        "doing": waiting_for(say, state, activity) if state.checking else "",
        "percent": None if state.is_compiling else activity.percent,
    }


def scorecard(say: Writer, state: State) -> dict[str, Any]:
    score = state.score
    if score is None or score.look is None:
        error = say.language.worded(score.error) if score and _is_current(state) else ""
        return {"tables": [], "error": error}
    look, scenario, aims = score.look, model(score.scenario), targets_of(score)
    notes = [say.language.worded(each) for each in scenario.notes]
    if new_rules(say, model(score.baseline), scenario):
        notes.append(say("workbench.score.house_rules"))
    played = look.judged.played
    return {
        "error": "",
        "is_stale": not _is_current(state),
        "is_last": look.is_last,
        "is_over": score.done == Stage.EXPERTS,
        "is_comparison": _is_comparison(score),
        "headline": tally_of(say, standings(score, aims), played) if played else "",
        "status": mark(score, aims),
        "players": look.players,
        "bots": [say.bots([x.bots]) for x in played if x not in look.others][:1],
        "tables": [_table(say, state, score, count) for count in look.tables],
        "notes": notes,
        "warnings": [problem_words(say.language, each) for each in score.warnings],
    }


def _other_bots(say: Writer, look: Look, count: int, aims: list[Metric]) -> dict[str, Any]:
    found = {x.bots: rows_of(each) for x, each in look.others.items() if x.players == count}
    return {
        "kinds": [say.bots([name]) for name in found],
        "lines": [
            (
                metric,
                [
                    compared(say, rows[metric], is_last=True) if metric in rows else None
                    for rows in found.values()
                ],
            )
            for metric in aims
        ],
    }


def _table(say: Writer, state: State, score: Compared, count: int) -> dict[str, Any]:
    look, scenario, aims = score.look, model(score.scenario), targets_of(score)
    assert look is not None
    rows = rows_of(look.tables[count])

    def line(metric: Metric) -> dict[str, Any]:
        band = look.judged.targets.get(metric)
        return {
            "metric": metric.value,
            "label": say.metric(metric),
            "meaning": say.language.wording.get(f"meaning.{metric}", ""),
            "target": say.band(metric, band) if band else "",
            "status": mark(score, [metric]) if band else "",
            "is_elsewhere": any(each.has(metric) for each in look.judged.played.values()),
            "missed_with": missed_with(say, score, metric) if band else "",
            "row": compared(say, rows[metric], is_last=look.is_last) if metric in rows else None,
        }

    log = (state.playtests and state.playtests.value) or []
    real = [
        (x.minutes, x.is_broken_off, x.version) for x in log if x.players == count and x.minutes
    ]
    notes = look.tables[count].notes
    # What makes the game lifeless for one kind of player must not hide behind another's figures.
    notes = notes + [
        Alarm("cause.of", name=say.bots([table.bots]), cause=each)
        for table, other in look.others.items()
        for each in other.notes
        if table.players == count and isinstance(each, Alarm)
    ]
    return {
        "players": count,
        "status": mark(score, aims, count),
        "other_bots": _other_bots(say, look, count, aims),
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
