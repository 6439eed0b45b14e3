"""Many scenarios, one summary table."""

from collections.abc import Callable, Sequence
from typing import Any

import pandas as pd

from wcsim.analysis.breakdowns import alarms_of
from wcsim.errors import Cancelled, WcsimError, with_result
from wcsim.message import Judgement, Message
from wcsim.result import Result, put_messages, titled
from wcsim.runner.match import Match
from wcsim.runner.runner import Runner
from wcsim.runner.workers.cluster import ClusterError
from wcsim.scenario.model.targets import SHARES, Metric
from wcsim.studies.core.judging import Assessment, Standing, assess
from wcsim.studies.core.panel import tables_in_words
from wcsim.studies.core.playing import BY_EXPERTS, asked_for, play_each

DEFAULT_GAMES = 10_000
_SHOWN = (Metric.MEDIAN_ROUNDS, Metric.FINISHED_SHARE, Metric.SEAT_GAP)
_NUMBERS = [f"{metric.value}{end}" for metric in Metric for end in ("", "_low", "_high")]
# Scripts get the same columns whichever scenarios failed.
_COLUMNS = ["scenario", "status", "error", "stand_in", "games", "missed", *_NUMBERS, "missed_with"]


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
    notes: list[str] = []
    try:
        for index, source in enumerate(sources):
            runner.stage = source
            runner.expect(games * (len(sources) - index))
            try:
                match = load(source)
                also = set(BY_EXPERTS).intersection(asked_for(match.scenario))
                judged = assess(match, play_each(runner, [match], games, also))
                row = {"status": BatchStatus.OK.value} | _summary_row(judged)
                notes += judged.notes
                alarms += alarms_of(runner, {source: match})
            except (Cancelled, ClusterError):
                raise
            except WcsimError as error:
                row = {"status": BatchStatus.FAILED.value, "error": str(error)}
            rows.append({"scenario": source} | row)
    except (KeyboardInterrupt, Cancelled, ClusterError) as error:
        if rows:
            with_result(
                error, _result(runner.meta(base), sources, rows, [*alarms, *dict.fromkeys(notes)])
            )
        raise
    return _result(runner.meta(base), sources, rows, [*alarms, *dict.fromkeys(notes)])


def _summary_row(judged: Assessment) -> dict[str, Any]:
    (played,) = judged.played.values()
    missed = [each.value for each in judged.with_standing(Standing.MISSED)]
    row: dict[str, Any] = {"stand_in": judged.scenario.is_stand_in, "games": played.games}
    row |= {"missed": ", ".join(missed) or None}
    row |= {"missed_with": tables_in_words(judged.played) if missed else None}
    for metric, measured in played.measures.items():
        row |= measured.interval.columns(metric.value)
    return row


def _result(
    meta: dict[str, Any], sources: Sequence[str], rows: list[dict[str, Any]], remarks: list[str]
) -> Result:
    table = pd.DataFrame([dict.fromkeys(_COLUMNS) | row for row in rows])
    table = table.astype({"games": "Int64"} | dict.fromkeys(_NUMBERS, "float64"))
    put_messages(table, "missed_with", [row.get("missed_with") for row in rows])
    titled(table, "batch", shares=tuple(metric.value for metric in SHARES))
    table.attrs["hidden"] = (
        "error",
        "games",
        "missed_with",
        *(x.value for x in Metric if x not in _SHOWN),
    )
    stand_in, partial = any(row.get("stand_in") for row in rows), len(rows) < len(sources)
    notes = [*remarks, *([Message("note.stand_in.whole")] if stand_in else [])]
    if partial:
        notes.append(Message("note.partial.batch", count=len(rows), total=len(sources)))
    del meta["fingerprint"]
    meta |= {"scenario": list(sources), "stand_in": stand_in, "partial": partial}
    return Result(meta, {"batch": table}, notes)
