"""Why is it so long, or so short?"""

from functools import partial

import numpy as np
import pandas as pd

from wcsim.engine.state.probes import Phase
from wcsim.engine.state.tally import Flow
from wcsim.message import Judgement, Message, linked
from wcsim.result import put_messages, titled
from wcsim.runner.run import Run
from wcsim.scenario.model.targets import SHARES, Metric
from wcsim.stats.estimates import Array, Interval, mean, ratio
from wcsim.studies.core.contrast import SMALL_PART, SMALL_SHARE
from wcsim.studies.explaining.causes import Cause, Causes, Measured
from wcsim.studies.explaining.estimating import at, covering

_MINUTES = Metric.MEDIAN_MINUTES
# So many causes that lengthen a game go into its sentence, and one that shortens it.
_NAMED = 3


class LengthVerdict(Judgement):
    LENGTHENS = "lengthens"
    SHORTENS = "shortens"
    TOO_SMALL = "too small to matter"
    UNCLEAR = "cannot tell"


def _small(causes: Causes, metric: Metric) -> float:
    usual = causes.usual.by_expert[metric].interval
    return SMALL_SHARE if metric in SHARES else SMALL_PART * float(np.fmax(usual.value, usual.low))


def _verdict(causes: Causes, without: Measured) -> LengthVerdict:
    effect, small = causes.effect(_MINUTES, without), _small(causes, _MINUTES)
    if -small <= effect.low and effect.high <= small:
        return LengthVerdict.TOO_SMALL
    ways = {1: LengthVerdict.LENGTHENS, -1: LengthVerdict.SHORTENS, 0: LengthVerdict.UNCLEAR}
    return ways[causes.sign(_MINUTES, without)]


def length_table(causes: Causes) -> pd.DataFrame:
    ranked = causes.ranked(_MINUTES)
    rows = [
        causes.effect(_MINUTES, without).columns("effect")
        | {"verdict": _verdict(causes, without).value}
        | without.by_expert[_MINUTES].interval.columns("without")
        | without.by_expert[Metric.FINISHED_SHARE].interval.columns("finished")
        | {"key": cause.key}
        for cause, without in ranked
    ]
    table = pd.DataFrame(index=range(len(rows)))
    put_messages(table, "cause", [cause.name for cause, _ in ranked])
    table = table.assign(**pd.DataFrame(rows).to_dict("series"))  # type: ignore[misc]
    titled(table, "explain_length", shares=("finished",))
    table.attrs["shown"] = ("cause", "effect", "verdict", "without")
    return table


def figure(measured: Measured, metric: Metric, *, with_interval: bool = False) -> Message:
    value, low, high = map(float, measured.by_expert[metric].interval)
    form = "share" if metric in SHARES else "small" if np.fmax(value, low) < 10 else "whole"
    number = partial(Message, f"explain.number.{form}")
    if np.isnan(value):
        return Message("number.over", low=number(value=low))
    if not with_interval or np.isnan(high - low):
        return number(value=value)
    ends = {"low": number(value=low), "high": number(value=high)}
    return Message("explain.number.within", value=number(value=value), **ends)


def leading(causes: Causes, metric: Metric, sign: int) -> list[tuple[Cause, Measured]]:
    """Those that surely move the metric this way, and enough to be noticed. The largest first."""
    small = _small(causes, metric)
    return [
        (cause, without)
        for cause, without in causes.ranked(metric)
        if causes.sign(metric, without) == sign
        and not abs(causes.effect(metric, without).value) < small
    ]


def _cases(found: list[tuple[Cause, Measured]], metric: Metric, with_interval: bool) -> Message:
    cases = [
        Message(
            "explain.length.case",
            cause=x.name,
            value=figure(y, metric, with_interval=with_interval),
        )
        for x, y in found
    ]
    if len(cases) == 1:
        return cases[0]
    return Message("list.and", first=linked("explain.comma", cases[:-1]), last=cases[-1])


def length_answer(causes: Causes) -> Message:
    longer, shorter = leading(causes, _MINUTES, 1)[:_NAMED], leading(causes, _MINUTES, -1)[:1]
    values = {"minutes": figure(causes.usual, _MINUTES)}
    if longer and shorter:
        both = {
            "longer": _cases(longer, _MINUTES, False),
            "shorter": _cases(shorter, _MINUTES, False),
        }
        return Message("explain.length.both", **values, **both)
    if longer or shorter:
        cases = _cases(longer or shorter, _MINUTES, False)
        return Message("explain.length.one_way", **values, cases=cases)
    return Message("explain.length.none", **values)


def cause_reason(causes: Causes, metric: Metric, too_high: bool) -> Message | None:
    found = leading(causes, metric, 1 if too_high else -1)[:2]
    return Message("explain.length.reason", cases=_cases(found, metric, True)) if found else None


def _per_game(run: Run, amounts: str, summed: bool = False) -> Interval:
    def estimate(blocks: Array) -> Interval:
        counted = blocks["probes"]["phases"][amounts]
        value, low, high = ratio(
            counted.sum(axis=2) if summed else counted, blocks["games"]
        ).interval()
        return Interval(value, np.maximum(low, 0), high)

    return covering(run, estimate)


def phases_table(watched: Run) -> pd.DataFrame:
    """Means over all games, so that the phases add up."""
    pace = watched.match.played.analysis.seconds_per_turn / 60
    turns = covering(watched, lambda x: mean(x["probes"]["phases"]["turns"], x["games"]))
    table = {"phase": [phase.word for phase in Phase]} | turns.times(pace).columns("minutes")
    table |= _per_game(watched, "fees").columns("fees")
    for side in "from_bank", "to_bank":
        table |= _per_game(watched, side, summed=True).columns(side)
    unfinished = watched.unfinished_share
    remarks = [Message("explain.unfinished", share=unfinished)] if unfinished >= 0.005 else []
    return titled(pd.DataFrame(table), "explain_phases", remarks=remarks)


def flows_table(watched: Run) -> pd.DataFrame:
    """Without those in which no money ever moved."""
    given, taken = _per_game(watched, "from_bank"), _per_game(watched, "to_bank")
    rows = [
        {"phase": phase.word, "flow": flow.word}
        | at(given, (phase, flow)).columns("from_bank")
        | at(taken, (phase, flow)).columns("to_bank")
        for phase in Phase
        for flow in Flow
        if given.value[phase, flow] or taken.value[phase, flow]
    ]
    sides = [name for side in ("from_bank", "to_bank") for name in Interval(0, 0, 0).columns(side)]
    return titled(pd.DataFrame(rows, columns=["phase", "flow", *sides]), "explain_flows")
