"""Plays whole games without each cause, all on the same dice.

Experts who are surprised by a missing mechanic can move a game the opposite way from those who
know it. Nobody can wait for full courses without every cause. So a first look picks the likeliest
causes, and new experts take a shorter course without each of those.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from wcsim.analysis.measure import Measures, change, level
from wcsim.analysis.metrics import FEWEST_GAMES, measure
from wcsim.bots.catalogue import find_bot
from wcsim.bots.spec import DEFAULT_BOT
from wcsim.runner.learning.teacher import expert_courses
from wcsim.runner.match import Match
from wcsim.runner.run import Run
from wcsim.runner.runner import Runner
from wcsim.scenario.model.targets import SHARES, Metric
from wcsim.stats.estimates import Interval
from wcsim.studies.core.contrast import SMALL_PART, SMALL_SHARE
from wcsim.studies.explaining.causes import Cause, causes_of
from wcsim.studies.explaining.plan import Plan

_MINUTES = Metric.MEDIAN_MINUTES
# Parts of a full course, by expert. With under half of one, a changed game can run a fifth longer.
_COURSES = (0.75, 0.75, 0.65, 0.55, 0.55)


class Measured(NamedTuple):
    usual: Measures
    by_dice: Measures  # with no regard to who the expert is

    @classmethod
    def of(cls, run: Run) -> "Measured":
        usual = measure(run)
        return cls(usual, measure(run.grouped(by_expert=False)) if run.has_experts else usual)


class Removal(NamedTuple):
    cause: Cause
    with_it: Measured
    without: Measured
    is_practised: bool  # or needs no practice

    def effect(self, metric: Metric) -> Interval:
        """What the cause adds."""
        pairs = zip(self.without, self.with_it, strict=True)
        usual, by_dice = (change(old[metric], new[metric]) for old, new in pairs)
        return usual.holding(by_dice)


@dataclass(frozen=True)
class Removals:
    match: Match
    usual: Measures
    each: list[Removal]
    can_judge: bool

    def small(self, metric: Metric) -> float:
        """What a table would not notice."""
        return SMALL_SHARE if metric in SHARES else SMALL_PART * level(self.usual[metric].interval)

    def sign(self, metric: Metric, removal: Removal) -> int:
        """1 or -1 if the cause surely moves the metric, although so many were looked through."""
        old, new = removal.without.by_dice[metric], removal.with_it.by_dice[metric]
        sure = removal.effect(metric).holding(change(old, new, len(self.each)))
        return (int(sure.low > 0) - int(sure.high < 0)) * (self.can_judge and removal.is_practised)

    def ranked(self, metric: Metric) -> list[Removal]:
        """The largest effect first. One that the round cap cuts off counts as its bound."""

        def size(removal: Removal) -> float:
            value, low, high = removal.effect(metric)
            return float(np.fmax.reduce([low, -high, -1]) if np.isnan(value) else abs(value))

        return sorted(self.each, key=size, reverse=True)

    def leading(self, metric: Metric, sign: int) -> list[Removal]:
        """Those that surely move the metric this way, and enough to be noticed."""
        noticed = (
            x for x in self.ranked(metric) if not abs(x.effect(metric).value) < self.small(metric)
        )
        return [each for each in noticed if self.sign(metric, each) == sign]


def _remove(
    runner: Runner, match: Match, causes: Sequence[Cause], games: int, is_practised: bool
) -> list[Removal]:
    usual, *others = map(
        Measured.of, runner.play_each([match, *(x.without for x in causes)], games)
    )
    return [Removal(x, usual, y, is_practised) for x, y in zip(causes, others, strict=True)]


def _promise(removal: Removal) -> float:
    """How much of the game it adds or saves. Beyond the round cap, the games that end tell."""
    value, low, high = removal.effect(_MINUTES)
    minutes = np.fmax(low, -high) if np.isnan(value) else abs(value)
    ended = abs(removal.effect(Metric.FINISHED_SHARE).value)
    return float(np.fmax(minutes / level(removal.with_it.usual[_MINUTES].interval), ended))


def _likeliest(runner: Runner, match: Match, surprised: list[Removal], plan: Plan) -> list[Cause]:
    """The heuristic has a say too, since it reacts to any rules without practice.

    Most games are too long, so the cause that seems to add most is among them if it surely adds.
    """
    bots = (find_bot(DEFAULT_BOT),) * match.players
    causes = [x.cause._replace(without=x.cause.without.but(bots=bots)) for x in surprised]
    plain = _remove(runner, match.but(bots=bots), causes, max(plan.causes // 2, 1), True)
    promise = [max(_promise(x), _promise(y)) for x, y in zip(surprised, plain, strict=True)]
    added = [np.nan_to_num(each.effect(_MINUTES).low) for each in surprised]
    if max(added) > SMALL_PART * level(surprised[0].with_it.usual[_MINUTES].interval):
        promise[int(np.argmax(added))] = np.inf
    order = sorted(range(len(promise)), key=lambda index: -promise[index])
    return [surprised[index].cause for index in order[: plan.practised]]


def _practised(runner: Runner, match: Match, causes: list[Cause], games: int) -> list[Removal]:
    teacher, versions = runner.teacher, [each.without.but(experts=()) for each in causes]
    # Side by side, so that no core waits for the last expert of one version.
    teacher.learn([x for each in versions for x in expert_courses(each, _COURSES)])
    taught = (teacher.taught(each, _COURSES) for each in versions)
    causes = [x._replace(without=new) for x, new in zip(causes, taught, strict=True)]
    return _remove(runner, match, causes, games, True)


def remove_causes(runner: Runner, match: Match, plan: Plan) -> Removals:
    match = runner.teacher.taught(match.but(judge=None, pace_doubt=None))
    (run,) = runner.play_each([match], 2 * plan.causes)
    causes, usual, must_practise = causes_of(match, run), Measured.of(run), bool(match.experts)
    games = max(plan.causes // 2, 1) if must_practise else plan.causes
    found = _remove(runner, match, causes, games, not must_practise)
    if must_practise:
        likeliest = _likeliest(runner, match, found, plan)
        better = _practised(runner, match, likeliest, 2 * plan.causes)
        by_key = {each.cause.key: each for each in (*found, *better)}
        found = list(by_key.values())
    return Removals(match, usual.usual, found, plan.causes >= FEWEST_GAMES)
