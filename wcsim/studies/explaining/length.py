"""Why is it so long, or so short?"""

from functools import partial

import numpy as np
import pandas as pd

from wcsim.engine.state.probes import Phase
from wcsim.engine.state.tally import Flow
from wcsim.message import Judgement, Message
from wcsim.result import put_messages, titled
from wcsim.runner.run import Run
from wcsim.scenario.model.targets import SHARES, Metric
from wcsim.stats.estimates import Array, Interval, mean, ratio
from wcsim.studies.explaining.estimating import at, covering
from wcsim.studies.explaining.removing import Removal, Removals
from wcsim.studies.explaining.sentences import listed

_MINUTES = Metric.MEDIAN_MINUTES
# So many causes that lengthen a game go into its sentence, and one that shortens it.
_NAMED = 3


class LengthVerdict(Judgement):
    LENGTHENS = "lengthens"
    SHORTENS = "shortens"
    TOO_SMALL = "too small to matter"
    UNCLEAR = "cannot tell"
    NOT_PRACTISED = "not practised"


def _verdict(removals: Removals, removal: Removal) -> LengthVerdict:
    effect, small = removal.effect(_MINUTES), removals.small(_MINUTES)
    if not removal.is_practised:
        return LengthVerdict.NOT_PRACTISED
    if -small <= effect.low and effect.high <= small and removals.can_judge:
        return LengthVerdict.TOO_SMALL
    ways = {1: LengthVerdict.LENGTHENS, -1: LengthVerdict.SHORTENS, 0: LengthVerdict.UNCLEAR}
    return ways[removals.sign(_MINUTES, removal)]


def length_table(removals: Removals) -> pd.DataFrame:
    ranked = removals.ranked(_MINUTES)
    table = pd.DataFrame(
        {"cause": None}
        | each.effect(_MINUTES).columns("effect")
        | {"verdict": _verdict(removals, each).value}
        | each.without.usual[_MINUTES].interval.columns("without")
        | each.without.usual[Metric.FINISHED_SHARE].interval.columns("finished")
        for each in ranked
    )
    put_messages(table, "cause", [each.cause.name for each in ranked])
    remarks = [Message("explain.length.practice")] * removals.match.learns
    titled(table, "explain_length", shares=("finished",), remarks=remarks)
    table.attrs["shown"] = ("cause", "effect", "verdict", "without")
    return table


def _figure(interval: Interval, metric: Metric, *, with_ends: bool = False) -> Message:
    """Of something positive."""
    value, low, high = map(float, interval.times(100 if metric in SHARES else 1))
    number = partial(Message, f"explain.number.{'small' if np.fmax(value, low) < 10 else 'whole'}")
    shown = (
        Message("number.at_least", low=number(value=low))
        if np.isnan(value)
        else number(value=value)
    )
    if with_ends and not np.isnan(high - low):
        ends = {"low": number(value=low), "high": number(value=high)}
        shown = Message("explain.number.within", value=shown, **ends)
    return Message("explain.number.points", value=shown) if metric in SHARES else shown


def _cases(
    removals: Removals, metric: Metric, sign: int, most: int, *, with_ends: bool = False
) -> Message | None:
    """Such as: 50 less without oceans and 30 less without News."""
    key, cases = f"explain.length.{'less' if sign > 0 else 'more'}", []
    for each in removals.leading(metric, sign)[:most]:
        effect = each.effect(metric) if sign > 0 else -each.effect(metric)
        size = _figure(effect, metric, with_ends=with_ends)
        cases.append(Message(key, cause=each.cause.name, value=size))
    return listed(cases) if cases else None


def length_answer(removals: Removals) -> Message:
    minutes = _figure(removals.usual[_MINUTES].interval, _MINUTES)
    less, more = _cases(removals, _MINUTES, 1, _NAMED), _cases(removals, _MINUTES, -1, 1)
    if less and more:
        return Message("explain.length.both", minutes=minutes, less=less, more=more)
    if less or more:
        return Message("explain.length.one_way", minutes=minutes, cases=less or more)
    is_endless = removals.usual[_MINUTES].is_bound
    if is_endless and (ending := _cases(removals, Metric.FINISHED_SHARE, -1, _NAMED)):
        return Message("explain.length.endless", cases=ending)
    return Message("explain.length.none", minutes=minutes)


def cause_reason(removals: Removals, metric: Metric, too_high: bool) -> Message | None:
    """It names the table, since a cause may work the other way with other bots."""
    cases, match = (
        _cases(removals, metric, 1 if too_high else -1, 2, with_ends=True),
        removals.match,
    )
    table = {"players": match.players, "bot": match.lineup}
    key = "wait_reason" if metric == Metric.FIRST_OUT_MINUTES else "reason"
    return Message(f"explain.length.{key}", cases=cases, **table) if cases else None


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
