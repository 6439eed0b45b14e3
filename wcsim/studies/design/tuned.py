"""What a tuned scenario achieves, target by target."""

from itertools import product

import numpy as np
import pandas as pd

from wcsim.analysis.measure import UNKNOWN
from wcsim.message import Message
from wcsim.result import titled
from wcsim.scenario.model.targets import SHARES, Metric
from wcsim.stats.estimates import Interval
from wcsim.studies.core.judging import Assessment, Standing, add_targets
from wcsim.studies.core.panel import Table, tables_in_words
from wcsim.studies.core.playing import ByTable, Played


def _interval(played: Played, metric: Metric) -> Interval:
    return played.measures[metric].interval if metric in played.measures else UNKNOWN


def _missed_by(judged: Assessment, table: Table, metric: Metric) -> float:
    value = _interval(judged.played[table], metric).value
    return np.nan if np.isnan(value) else judged.targets[metric].miss(value)


def targets_table(before: ByTable, judged: Assessment) -> pd.DataFrame:
    """A row for each target and player count, with the figures of the bots that decide it."""
    counts, rows, targets = sorted({each.players for each in judged.played}), [], []
    for metric, players in product(judged.targets, counts):
        here = judged.only(each for each in judged.played if each.players == players)
        measured = [table for table, each in here.played.items() if metric in each.measures]
        if measured and metric in here.targets:
            table = here.only(measured).deciding(metric)
            row = {"metric": metric.value} | _interval(before[table], metric).columns("before")
            row |= _interval(here.played[table], metric).columns("after") | here.columns(metric)
            row |= {"missed_by": _missed_by(here, table, metric)}
            rows.append(row | {"players": players, "bot": table.bots})
            targets.append(here.columns(metric))
    frame = titled(add_targets(pd.DataFrame(rows), targets), "tuned_targets")
    # The notes say by how much, and with whom.
    frame.attrs["hidden"] = ("missed_by", "missed_with", *["players"] * (len(counts) == 1))
    return frame


def target_notes(judged: Assessment, pursued: list[Metric]) -> list[str]:
    """On the pursued targets first. Of the others, only a miss is worth a note."""
    is_open = [each for each in judged.targets if judged.standing(each) != Standing.MET]
    if not is_open:
        return [Message("note.target.all_met")]
    told = [each for each in is_open if each in pursued]
    notes: list[str] = [] if told else [Message("note.target.own_met")]
    for metric in dict.fromkeys([*told, *judged.with_standing(Standing.MISSED)]):
        standing, table = judged.standing(metric), judged.deciding(metric)
        if standing == Standing.MISSED:
            note = _missed(metric.value, _missed_by(judged, table, metric))
        else:
            note = Message(f"note.target.{standing.name.lower()}", metric=metric.value)
        tables = [each for each in judged.played if judged.at(each, metric) == standing]
        is_named = len(judged.played) > 1 and standing != Standing.NOT_MEASURED
        notes.append(
            Message("note.target.with", text=note, tables=tables_in_words(tables))
            if is_named
            else note
        )
    return notes


def _missed(metric: str, miss: float) -> Message:
    if np.isnan(miss):
        return Message("note.target.beyond_cap", metric=metric)
    unit, scale = ("points", 100) if metric in SHARES else ("amount", 1)
    size = Message(f"note.target.{unit}", size=abs(miss) * scale)
    return Message("note.target.high" if miss > 0 else "note.target.low", metric=metric, size=size)
