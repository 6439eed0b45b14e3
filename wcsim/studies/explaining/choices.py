"""Are the choices real?"""

from typing import NamedTuple

import pandas as pd

from wcsim.analysis.metrics import FEWEST_GAMES
from wcsim.engine.state.choices import Action, Reward
from wcsim.engine.state.probes import Choice, Placing, Probe
from wcsim.message import Judgement, Message
from wcsim.result import titled
from wcsim.runner.match import Habit, Match
from wcsim.runner.run import Run
from wcsim.runner.runner import Runner
from wcsim.stats.estimates import Array, Interval, mean, share
from wcsim.studies.explaining.estimating import at, covering
from wcsim.studies.explaining.sentences import listed
from wcsim.studies.worth.mechanics import NEGLIGIBLE, REWARDS, cost_of, forcing, is_seldom

# In the order of the engine's answers.
OPTIONS = {
    Choice.BONUS: [each.name.lower() for each in Reward],
    Choice.WAR: ["pay", "fight"],
    Choice.PLACEMENT: [each.word for each in Placing],
    Choice.CITY_ACTION: [each.name.lower() for each in Action],
    Choice.CRISIS: ["wait", "pay"],
    Choice.NOBEL_PRIZE: ["corpz", "pay"],
    Choice.ARMS_DEALER: ["sell", "buy"],
    Choice.VACATION: ["stay", "jump"],
}
# That nobody wants to do nothing is no flaw of the game.
_PASSING = ("none", "nothing")


class ChoiceVerdict(Judgement):
    REAL = "real"
    DEAD = "dead"
    OBVIOUS = "obvious"
    UNCLEAR = "cannot tell"


class Option(NamedTuple):
    choice: Choice
    number: int

    @property
    def word(self) -> str:
        return OPTIONS[self.choice][self.number]


def with_habit(match: Match, habit: Habit) -> Match:
    return match.but(probe=Probe.HABIT, habit=habit)


def _always(match: Match, option: Option) -> Match:
    """A reward is forced as `mechanics` does it, so that both have the same games."""
    if option.choice == Choice.BONUS:
        return match.but(forbidden=forcing(REWARDS[option.number]))
    return with_habit(match, Habit(choice=option.choice, option=option.number))


def judge_option(taken: Interval, cost: Interval, players: int) -> ChoiceVerdict:
    """`taken` is of the times that it is open. Whole games must not contradict the bots."""
    small = NEGLIGIBLE / players
    seldom, always = is_seldom(taken), is_seldom(Interval(*(1 + end for end in -taken)))
    if seldom:
        return ChoiceVerdict.UNCLEAR if cost.high < 0 else ChoiceVerdict.DEAD
    if always:
        return ChoiceVerdict.UNCLEAR if cost.low > small else ChoiceVerdict.OBVIOUS
    return ChoiceVerdict.UNCLEAR if None in (seldom, always) else ChoiceVerdict.REAL


def choices_table(runner: Runner, match: Match, watched: Run) -> pd.DataFrame:
    """Without the options that were never open."""

    def taken(blocks: Array) -> Array:
        return blocks["probes"]["options"]["taken"]

    opened = watched.blocks["probes"]["options"]["open"].sum(axis=0)
    options = [Option(x, n) for x in Choice for n in range(len(OPTIONS[x])) if opened[x, n]]
    shares = covering(watched, lambda x: share(taken(x), taken(x).sum(axis=2)))
    when_open = covering(watched, lambda x: share(taken(x), x["probes"]["options"]["open"]))
    asked = covering(watched, lambda x: mean(taken(x).sum(axis=2), x["games"]))
    runs, rows = runner.play_each([_always(match, x) for x in options], watched.games), []
    for option, run in zip(options, runs, strict=True):
        verdict = ChoiceVerdict.UNCLEAR
        if watched.games >= FEWEST_GAMES:
            sure = cost_of(watched, run, len(options))
            verdict = judge_option(at(when_open, option), sure, match.players)
        row = {"choice": option.choice.word, "option": option.word}
        row |= at(shares, option).columns("share") | {"verdict": verdict.value}
        row |= cost_of(watched, run).columns("cost") | at(when_open, option).columns("when_open")
        rows.append(row | at(asked, option.choice).columns("per_game"))
    ends = [
        name
        for each in ("share", "cost", "when_open", "per_game")
        for name in Interval(0, 0, 0).columns(each)
    ]
    table = pd.DataFrame(rows, columns=["choice", "option", *ends[:3], "verdict", *ends[3:]])
    titled(table, "explain_choices", shares=("share", "cost", "when_open"))
    table.attrs["shown"] = ("choice", "option", "share", "verdict", "cost")
    return table


def _listed(rows: pd.DataFrame, joint: str) -> Message:
    pairs = rows[["choice", "option"]].to_numpy()
    return listed([Message(f"explain.option.{choice}.{option}") for choice, option in pairs], joint)


def choices_answer(table: pd.DataFrame) -> Message:
    """The other side of an obvious option is dead, which needs no saying."""
    obvious = table[table["verdict"] == ChoiceVerdict.OBVIOUS]
    dead = table[(table["verdict"] == ChoiceVerdict.DEAD) & ~table["option"].isin(_PASSING)]
    dead = dead[~dead["choice"].isin(obvious["choice"])]
    named = {
        key: _listed(rows, joint)
        for key, rows, joint in (("dead", dead, "or"), ("obvious", obvious, "and"))
        if len(rows)
    }
    if named:
        return Message(
            f"explain.choices.{'both' if len(named) == 2 else next(iter(named))}", **named
        )
    is_sure = len(table) and not (table["verdict"] == ChoiceVerdict.UNCLEAR).any()
    return Message("explain.choices.real" if is_sure else "explain.choices.none")
