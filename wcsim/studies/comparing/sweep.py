"""Metrics against one or two settings."""

from collections.abc import Sequence
from itertools import product
from typing import Any

import pandas as pd

from wcsim.analysis.breakdowns import Breakdown, breakdowns
from wcsim.analysis.measure import UNKNOWN
from wcsim.errors import InputError
from wcsim.message import Alarm, Message
from wcsim.option_names import option_name
from wcsim.result import Result, titled
from wcsim.runner.match import Match
from wcsim.runner.runner import Runner
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.model.targets import CARD_METRICS, SHARES, Metric
from wcsim.scenario.overrides.apply import apply_overrides, setting_values
from wcsim.scenario.overrides.override import value_text
from wcsim.scenario.text.cells import Cell
from wcsim.studies.core.playing import play_each
from wcsim.studies.keys import MOST_POINTS, Axis, blamed_on, spelt_out

DEFAULT_GAMES = 4_000
_MOST_SHOWN = 8
_HEADLINE = (
    Metric.MEDIAN_ROUNDS,
    Metric.MEDIAN_MINUTES,
    Metric.FINISHED_SHARE,
    Metric.SEAT_GAP,
    Metric.WARS_PER_GAME,
)


def _printed(scenario: Scenario, axis: Axis, given: Cell) -> Any:
    """The value as it would be printed, if the key has just one."""
    values = set(setting_values(scenario, axis.key).values())
    return values.pop() if len(values) == 1 else value_text(given)


def sweep(
    runner: Runner, match: Match, vary: Sequence[Axis], games: int, metrics: list[Metric]
) -> Result:
    """Every point plays the same seeds, so neighbours differ by less noise than each has."""
    if not 1 <= len(vary) <= 2:
        example = option_name("vary", "start.cash=1000..2000")
        raise InputError.at(option_name("vary"), f"give it once or twice, as in {example}")
    axes = [spelt_out(match.scenario, axis) for axis in vary]
    covered = [set(setting_values(match.scenario, axis.key)) for axis in axes]
    if len(axes) == 2 and (shared := covered[0] & covered[1]):
        raise InputError.at(option_name("vary"), f"both keys change {min(shared)}")
    grid = list(product(*(axis.values for axis in axes)))
    if len(grid) > MOST_POINTS:
        raise InputError.at(
            option_name("vary"), f"{len(grid):,} points, but a sweep takes at most {MOST_POINTS}"
        )
    points: dict[tuple[Any, ...], Scenario] = {}
    for given in grid:
        pairs = list(zip(axes, given, strict=True))
        with blamed_on("vary", " and ".join(map(value_text, given))):
            scenario = apply_overrides(match.scenario, [(axis.key, value) for axis, value in pairs])
        points.setdefault(tuple(_printed(scenario, axis, value) for axis, value in pairs), scenario)
    matches = [match.but(scenario=scenario) for scenario in points.values()]
    on_cards = [each for each in metrics if each in CARD_METRICS]
    played = play_each(runner, matches, games, set(metrics) - set(on_cards))
    measured = [each.measures for each in played]
    if on_cards:
        judged = play_each(runner, [each.for_cards() for each in matches], games, on_cards)
        for measures, each in zip(measured, judged, strict=True):
            measures |= {metric: each.measures[metric] for metric in on_cards}
    keys, rows = [axis.key for axis in axes], []
    for point, measures in zip(points, measured, strict=True):
        row = dict(zip(keys, point, strict=True))
        for metric in metrics:
            row |= (measures[metric].interval if metric in measures else UNKNOWN).columns(
                metric.value
            )
        rows.append(row | {"games": games})
    notes = [*_alarms(runner, dict(zip(points, matches, strict=True))), *match.scenario.notes]
    if len(points) < len(grid):
        notes.append(Message("note.same_points", count=len(grid) - len(points)))
    meta = runner.meta(match) | {"vary": keys, "metrics": [metric.value for metric in metrics]}
    return Result(meta, {"sweep": _table(rows, metrics)}, notes)


def _alarms(runner: Runner, points: dict[tuple[Any, ...], Match]) -> list[str]:
    found: dict[Breakdown, list[str]] = {}
    for point, match in points.items():
        for breakdown in breakdowns(match, runner.basics(match)):
            found.setdefault(breakdown, []).append(" / ".join(map(value_text, point)))
    return [
        Alarm(f"note.breakdown.{breakdown}_at", points=names) for breakdown, names in found.items()
    ]


def _table(rows: list[dict[str, Any]], metrics: list[Metric]) -> pd.DataFrame:
    many = len(metrics) > _MOST_SHOWN
    remarks = [Message("remark.more_metrics", option=option_name("metrics"))] if many else []
    shares = tuple(metric.value for metric in metrics if metric in SHARES)
    table = titled(pd.DataFrame(rows), "sweep_result", shares=shares, remarks=remarks)
    table.attrs["hidden"] = tuple(each.value for each in metrics if many and each not in _HEADLINE)
    return table
