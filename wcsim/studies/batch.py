"""Many scenarios, one summary table."""

from collections.abc import Callable, Sequence
from typing import Any

import pandas as pd

from wcsim.analysis.metrics import Standing, measure, target_columns
from wcsim.errors import WcsimError
from wcsim.result import Result, titled
from wcsim.runner.match import Match
from wcsim.runner.runner import Runner
from wcsim.scenario.model import STAND_IN_NOTE
from wcsim.scenario.targets import SHARES, Metric
from wcsim.version import __version__

DEFAULT_GAMES = 10_000
_SHOWN = (Metric.MEDIAN_ROUNDS, Metric.FINISHED_SHARE, Metric.SEAT_GAP)


def _summary_row(runner: Runner, match: Match, games: int) -> dict[str, Any]:
    measures = measure(runner.play(match, games))
    missed = [
        metric.value
        for metric, measured in measures.items()
        if target_columns(match.scenario, metric, measured.interval)["target"] == Standing.MISSED
    ]
    row = {
        "stand_in": match.scenario.is_stand_in,
        "games": games,
        "missed": ", ".join(missed) or None,
    }
    for metric, measured in measures.items():
        row |= measured.interval.columns(metric.value)
    return row


def batch(
    runner: Runner, sources: Sequence[str], load: Callable[[str], Match], games: int
) -> Result:
    """Goes on past a bad scenario, whose row then has the error."""
    runner.expect(games * len(sources))
    rows, meta = [], {"version": __version__, "seed": None, "games": 0, "turns": 0, "seconds": 0.0}
    for source in sources:
        runner.stage = source
        try:
            match = load(source)
            rows.append(
                {"scenario": source, "status": "ok", "error": None}
                | _summary_row(runner, match, games)
            )
            meta = runner.meta(match)
        except WcsimError as error:
            rows.append({"scenario": source, "status": "failed", "error": str(error)})
    table = titled(pd.DataFrame(rows), "Scenarios", shares=tuple(metric.value for metric in SHARES))
    if "games" in table:
        table["games"] = table["games"].astype("Int64")
    table.attrs["hidden"] = (
        "error",
        "games",
        *(each.value for each in Metric if each not in _SHOWN),
    )
    stand_in = any(row.get("stand_in") for row in rows)
    meta = {key: value for key, value in meta.items() if key != "fingerprint"}
    meta |= {"scenario": list(sources), "stand_in": stand_in}
    return Result(meta, {"batch": table}, [STAND_IN_NOTE] if stand_in else [])
