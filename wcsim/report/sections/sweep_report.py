"""A sweep as curves, or for two settings as heat maps."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from wcsim.report.charts import Axis, Dots, HeatMap, Lines, Plot
from wcsim.report.document import Block, Chart, Section, Status, Verdict
from wcsim.report.sections.setting_words import key_in_words
from wcsim.report.sections.writer import Writer, estimates_in, interval_in, line_in
from wcsim.report.values import is_number, plain
from wcsim.result import Result
from wcsim.runner.match import Match
from wcsim.scenario.model.targets import SHARES, Band, Metric
from wcsim.scenario.model.words import Word
from wcsim.scenario.text.catalog import as_text
from wcsim.stats.estimates import Interval
from wcsim.studies.core.judging import Standing, judge, some_tables
from wcsim.studies.core.panel import panel_of, table_of

MOST_CHARTS = 8
MOST_NAMED = 6

Keys = Mapping[str, str]  # those that vary, each with its words


def typed_value(value: Any) -> str:
    """As it is typed on a command line."""
    return as_text(value if isinstance(value, Word) else plain(value))


def _points(table: pd.DataFrame, keys: Iterable[str]) -> list[str]:
    return [" / ".join(map(typed_value, row)) for row in table[list(keys)].itertuples(index=False)]


def _names(say: Writer, keys: Keys) -> str:
    return " / ".join(say("sweep.key", name=name) for name in keys.values())


def _standings(table: pd.DataFrame, metric: Metric, band: Band) -> list[Standing]:
    return [
        judge(interval_in(row, metric.value), band, row["games"])
        for row in table.to_dict("records")
    ]


def sweep_parts(say: Writer, result: Result, match: Match) -> tuple[list[Block], list[Section]]:
    """Page one, and the sections."""
    scenario = match.scenario
    table, targets = result["sweep"], scenario.all_targets
    keys = {key: key_in_words(say, scenario, key) for key in result.meta["vary"]}
    metrics = [Metric(name) for name in result.meta["metrics"]]
    standings = {m: _standings(table, m, targets[m]) for m in metrics if m in targets}
    drawn = metrics if len(metrics) <= MOST_CHARTS else list(standings) or metrics[:MOST_CHARTS]
    charts = [_chart(say, table, keys, m, targets.get(m), standings.get(m)) for m in drawn]
    met = [
        sum(each[row] == Standing.MET for each in standings.values()) for row in range(len(table))
    ]
    shown = [*keys, *(["targets_met"] if standings else []), *(m.value for m in metrics)]
    figures = say.table("sweep", table.assign(targets_met=met), shown, total=len(standings))
    # Two curves fit on page one; a heat map may be tall.
    room = 2 if len(keys) == 1 else 1
    leading, rest = charts[:room], charts[room:]
    sections = [say.section("sweep_charts", *rest)] if rest else []
    verdict = _verdict(say, table, keys, met, len(standings))
    for note in some_tables(scenario, [table_of(match)], panel_of(match)) if standings else ():
        verdict = Verdict(f"{verdict.text} {say.language.worded(note)}", Status.UNCLEAR)
    summary: list[Block] = [verdict, *leading]
    return summary, [*sections, say.section("sweep_table", figures)]


def _verdict(say: Writer, table: pd.DataFrame, keys: Keys, met: list[int], total: int) -> Verdict:
    values = {"keys": _names(say, keys), "count": len(table), "total": total, "most": max(met)}
    if not total or not max(met):
        return Verdict(say(f"sweep.{'none' if total else 'no_targets'}", **values), Status.UNCLEAR)
    best = [p for p, count in zip(_points(table, keys), met, strict=True) if count == max(met)]
    key, status = ("all", Status.MET) if max(met) == total else ("best", Status.UNCLEAR)
    if len(best) == len(table):
        key = "same"
    return Verdict(say(f"sweep.{key}", points=say.listed(best, MOST_NAMED, "or"), **values), status)


def _chart(
    say: Writer,
    table: pd.DataFrame,
    keys: Keys,
    metric: Metric,
    band: Band | None,
    standings: list[Standing] | None,
) -> Chart:
    if len(keys) == 1:
        key, plot = "sweep", _curve(say, table, keys, metric, band)
    else:
        key, plot = "sweep_map", _map(say, table, keys, metric, standings)
    values = {"measure": say.metric(metric), "keys": _names(say, keys)}
    known = table.dropna(subset=metric.value).sort_values(metric.value)
    if len(known) < 2:
        return say.chart(key, plot, "", **values)
    least, most = (Interval(*interval_in(known.iloc[row], metric.value)) for row in (0, -1))
    if not most.for_many(len(table)).low > least.for_many(len(table)).high:
        return say.chart(key, plot, "flat" if len(known) == len(table) else "", **values)
    low_at, *_, high_at = _points(known, keys)
    values |= {"low": say.measured(metric, least), "high": say.measured(metric, most)}
    return say.chart(key, plot, "moves", low_at=low_at, high_at=high_at, **values)


def _curve(say: Writer, table: pd.DataFrame, keys: Keys, metric: Metric, band: Band | None) -> Plot:
    ((key, name),) = keys.items()
    given, axis = [plain(value) for value in table[key]], say.metric_axis(metric)
    percent = all(str(each).endswith("%") and str(each)[:-1].isdigit() for each in given)
    if not percent and not all(map(is_number, given)):
        series = [estimates_in(table, metric.value)]
        return Dots(_points(table, [key]), series, axis, target=say.target(band, "x"))
    at = [int(each[:-1]) / 100 for each in given] if percent else given
    line = line_in(table.assign(at=at).sort_values("at"), "at", metric.value)
    return Lines([line], Axis(name, percent, not percent), axis, target=say.target(band, "y"))


def _map(
    say: Writer,
    table: pd.DataFrame,
    keys: Keys,
    metric: Metric,
    standings: list[Standing] | None,
) -> Plot:
    down, across = (_points(table, [key]) for key in keys)
    row_name, column_name = keys.values()
    rows, columns = list(dict.fromkeys(down)), list(dict.fromkeys(across))
    cells = [rows.index(each) for each in down], [columns.index(each) for each in across]

    def grid(values: Any, blank: Any = np.nan) -> Any:
        matrix = np.full((len(rows), len(columns)), blank)
        matrix[cells] = values
        return matrix

    value, low, high = interval_in(table, metric.value)
    met = grid([each == Standing.MET for each in standings], False) if standings else None
    return HeatMap(
        rows,
        columns,
        grid(value),
        row_name,
        column_name,
        say.metric_axis(metric),
        digits=1 if metric in SHARES or value.max() < 30 else 0,
        margins=grid(np.maximum(high - value, value - low)),
        inside=met if met is not None and met.any() and not met.all() else None,
        boundary=say("axis.target_line"),
    )
