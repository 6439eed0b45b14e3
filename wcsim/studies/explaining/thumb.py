"""Rules of thumb for fighting and placing, from wars and placements that are decided by lot."""

import numpy as np
import pandas as pd

from wcsim.bots.spec import LEARNED
from wcsim.engine.state.probes import (
    FIRST_BORDER,
    FIRST_SITUATION,
    SITUATIONS,
    WAR_BANDS,
    Choice,
    Group,
    Probe,
)
from wcsim.message import Message
from wcsim.result import put_messages, titled
from wcsim.runner.match import Habit, Match, fresh_seed
from wcsim.runner.run import Run
from wcsim.runner.runner import Runner
from wcsim.stats.estimates import Array, Interval, share
from wcsim.studies.explaining.choices import with_habit
from wcsim.studies.explaining.estimating import Gains, arm_mean, corrected, covering, usual_size
from wcsim.studies.worth.mechanics import cost_of

_FEWEST_PER_ARM = 50
_SITUATIONS = {Choice.WAR: range(WAR_BANDS), Choice.PLACEMENT: range(FIRST_BORDER, SITUATIONS)}


def decision_gains(runner: Runner, match: Match, games: int) -> tuple[Gains, list[int]]:
    """By situation: fighting against paying, or rolling against placing one. And those measured."""
    seed = fresh_seed(match.seed, "decisions")
    run = runner.play(match.but(probe=Probe.DECISIONS, judge=LEARNED, seed=seed), games)
    by_expert, by_dice = (
        run.grouped(by_expert=each).blocks["probes"]["lots"]["arms"][:, FIRST_SITUATION:]
        for each in (True, False)
    )
    declined, taken = (arm_mean(by_expert, "by_model", Group.DRAWER, arm) for arm in (0, 1))
    (known,) = np.nonzero(by_dice["lots"].sum(axis=0).min(axis=1) >= _FEWEST_PER_ARM)
    by_model = taken - declined
    usual = usual_size(by_model.value[known])
    return corrected(by_model, by_dice, Group.DRAWER, usual), known.tolist()


def _taken(blocks: Array) -> Interval:
    situations = blocks["probes"]["situations"]
    return share(situations["taken"], situations["open"])


def _situation(index: int) -> Message:
    if index >= FIRST_BORDER:
        return Message("explain.thumb.border", border=index - FIRST_BORDER)
    return Message("explain.thumb.chance", low=index / WAR_BANDS, high=(index + 1) / WAR_BANDS)


def _best_rule(choice: Choice, known: list[int], totals: Array) -> tuple[Habit, Message]:
    """The limit with the largest total gain. War pays at good chances, rolling at low borders."""
    every, is_war = _SITUATIONS[choice], choice == Choice.WAR
    order = known[::-1] if is_war else known
    count = int(np.argmax([0, *np.cumsum(totals[order])]))
    if count in (0, len(order)):
        habit = Habit(choice=choice, option=int(count > 0), situations=(every[0], every[-1]))
        return habit, Message(f"explain.thumb.{choice.word}.{'always' if count else 'never'}")
    limit = order[count - 1]
    ends = (limit, every[-1]) if is_war else (every[0], limit)
    values = {"chance": limit / WAR_BANDS, "border": limit - FIRST_BORDER}
    text = Message(f"explain.thumb.{choice.word}.limit", **values)
    return Habit(choice=choice, option=1, situations=ends), text


def thumb_tables(
    runner: Runner, match: Match, watched: Run, games: int
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The rules, each with what it costs in whole games, and the situations that they come from."""
    gains, known = decision_gains(runner, match, games)
    counts = watched.blocks["probes"]["situations"]["open"].sum(axis=0)
    taken = covering(watched, _taken)
    measured = {x: [n for n in known if n in every] for x, every in _SITUATIONS.items()}
    rules = [
        _best_rule(x, own, counts * gains.interval.value) for x, own in measured.items() if own
    ]
    runs = runner.play_each([with_habit(match, habit) for habit, _ in rules], watched.games)
    rows = [
        {"choice": habit.choice.word, "advice": None} | cost_of(watched, run).columns("cost")
        for (habit, _), run in zip(rules, runs, strict=True)
    ]
    advice = pd.DataFrame(rows, columns=["choice", "advice", "cost", "cost_low", "cost_high"])
    put_messages(advice, "advice", [text for _, text in rules])
    choices = [choice.word for choice, own in measured.items() for _ in own]
    situations = pd.DataFrame({"choice": choices})
    put_messages(situations, "situation", [_situation(index) for index in known])
    estimates = {"gain": gains.interval, "share": taken}
    estimates |= {"by_model": gains.by_model, "by_games": gains.by_games}
    for name, interval in estimates.items():
        situations = situations.assign(**Interval(*(x[known] for x in interval)).columns(name))
    titled(situations, "explain_situations", shares=tuple(estimates))
    situations.attrs["shown"] = ("choice", "situation", "gain", "share")
    return titled(advice, "explain_thumb", shares=("cost",)), situations
