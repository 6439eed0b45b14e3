"""Many scenarios, one summary table."""

from collections.abc import Callable, Sequence
from typing import Any

import pandas as pd

from wcsim.analysis.heart import alarms_of
from wcsim.analysis.metrics import Standing, measure, target_columns
from wcsim.errors import Cancelled, WcsimError, with_result
from wcsim.message import Judgement, Message
from wcsim.result import Result, titled
from wcsim.runner.match import Match
from wcsim.runner.runner import Runner
from wcsim.runner.workers.cluster import ClusterError
from wcsim.scenario.model.targets import SHARES, Metric

DEFAULT_GAMES = 10_000
_SHOWN = (Metric.MEDIAN_ROUNDS, Metric.FINISHED_SHARE, Metric.SEAT_GAP)
_NUMBERS = [f"{metric.value}{end}" for metric in Metric for end in ("", "_low", "_high")]
# Scripts get the same columns whichever scenarios failed.
_COLUMNS = ["scenario", "status", "error", "stand_in", "games", "missed", *_NUMBERS]


class BatchStatus(Judgement):
    OK = "ok"
    FAILED = "failed"


def batch(
    runner: Runner, base: Match, sources: Sequence[str], load: Callable[[str], Match], games: int
) -> Result:
    """Goes on past a bad scenario, whose row then has the error. `base` has the bots and seed.

    Ctrl-C, cancelling and the loss of the cluster carry the rows that were complete.
    """
    rows: list[dict[str, Any]] = []
    alarms: list[str] = []
    try:
        for index, source in enumerate(sources):
            runner.stage = source
            runner.expect(games * (len(sources) - index))
            try:
                match = load(source)
                row = {"status": BatchStatus.OK.value} | _summary_row(runner, match, games)
                alarms += alarms_of(runner, {source: match})
            except (Cancelled, ClusterError):
                raise
            except WcsimError as error:
                row = {"status": BatchStatus.FAILED.value, "error": str(error)}
            rows.append({"scenario": source} | row)
    except (KeyboardInterrupt, Cancelled, ClusterError) as error:
        if rows:
            with_result(error, _result(runner.meta(base), sources, rows, alarms))
        raise
    return _result(runner.meta(base), sources, rows, alarms)


def _summary_row(runner: Runner, match: Match, games: int) -> dict[str, Any]:
    measures = measure(runner.play(match, games))
    missed = [
        metric.value
        for metric, measured in measures.items()
        if target_columns(match.scenario, metric, measured.judged)["target"] == Standing.MISSED
    ]
    row = {
        "stand_in": match.scenario.is_stand_in,
        "games": games,
        "missed": ", ".join(missed) or None,
    }
    for metric, measured in measures.items():
        row |= measured.interval.columns(metric.value)
    return row


def _result(
    meta: dict[str, Any], sources: Sequence[str], rows: list[dict[str, Any]], alarms: list[str]
) -> Result:
    table = pd.DataFrame([dict.fromkeys(_COLUMNS) | row for row in rows])
    table = table.astype({"games": "Int64"} | dict.fromkeys(_NUMBERS, "float64"))
    titled(table, "batch", shares=tuple(metric.value for metric in SHARES))
    table.attrs["hidden"] = ("error", "games", *(x.value for x in Metric if x not in _SHOWN))
    stand_in, partial = any(row.get("stand_in") for row in rows), len(rows) < len(sources)
    notes = [*alarms, *([Message("note.stand_in.whole")] if stand_in else [])]
    if partial:
        notes.append(Message("note.partial.batch", count=len(rows), total=len(sources)))
    del meta["fingerprint"]
    meta |= {"scenario": list(sources), "stand_in": stand_in, "partial": partial}
    return Result(meta, {"batch": table}, notes)
