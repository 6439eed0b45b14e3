"""Restricted play: what one seat loses when it may not use a mechanic."""

from collections.abc import Collection

import numpy as np
import pandas as pd

from wcsim.analysis.breakdowns import alarms_of
from wcsim.analysis.outcomes import first_bot_wins
from wcsim.engine.state.choices import Mechanic, Reward
from wcsim.message import Judgement
from wcsim.result import Result, titled
from wcsim.runner.match import Match
from wcsim.runner.run import Run
from wcsim.runner.runner import Runner
from wcsim.stats.estimates import Interval, mean, share

DEFAULT_GAMES = 10_000
# As parts of a fair share of the wins. With four players, the first is 2 points, as for a price.
NEGLIGIBLE, DECISIVE = 0.08, 0.5
# An option that is taken less often than this is dead.
SELDOM = 0.05
_FEWEST_FOR_LIKENESS = 300

REWARDS = [Mechanic(Mechanic.BONUS_CASH + reward) for reward in Reward]


class Restriction(Judgement):
    FORBIDDEN = "forbidden"
    FORCED = "forced"


class MechanicVerdict(Judgement):
    DECISIVE = "decisive"
    MATTERS = "matters"
    CHOICE_MATTERS = "choice matters"
    DEAD = "dead"
    NO_DIFFERENCE = "makes no difference"
    BETTER_FORCED = "better forced"
    BETTER_WITHOUT = "better without"
    UNCLEAR = "cannot tell"
    NOT_MEASURED = "not measured"


def restrictions(match: Match) -> list[tuple[Mechanic, Restriction, tuple[int, ...]]]:
    """Mechanic, whether it is forbidden or forced, and what the seat then may not use."""
    rules = match.played.rules
    switched_on = {Mechanic.CIVIL_WAR: rules.civil_war, Mechanic.MIGRATION: rules.migration}
    others = [each for each in Mechanic if each not in REWARDS and switched_on.get(each, True)]
    forbidden = [(each, Restriction.FORBIDDEN, (int(each),)) for each in others]
    return [*forbidden, *((one, Restriction.FORCED, forcing(one)) for one in REWARDS)]


def forcing(reward: Mechanic) -> tuple[int, ...]:
    return tuple(int(other) for other in REWARDS if other != reward)


def is_seldom(taken: Interval) -> bool | None:
    """None unless the interval keeps it on its side of the limit, or within a factor of 2."""
    if taken.value < SELDOM:
        return True if taken.high < 2 * SELDOM else None
    return False if taken.low > SELDOM / 2 else None


def _likeness(free: Run, restricted: Run) -> float:
    """How far the free games' luck carries over to the restricted ones, from 0 to 1."""
    before, after = (
        first_bot_wins(x.grouped(by_expert=False)).replicates for x in (free, restricted)
    )
    if not free.match.has_equal_bots or free.games < _FEWEST_FOR_LIKENESS or np.ptp(before) == 0:
        return 1
    return float(np.clip(1 + np.cov(before, after - before)[0, 1] / np.var(before, ddof=1), 0, 1))


def cost_of(free: Run, restricted: Run, comparisons: int = 1) -> Interval:
    """The win rate that the first bot loses, on the same dice.

    Among equals it is known to win a fair share when free. So the free games only serve to take
    out the luck that both runs have in common.
    """
    likeness, fair = _likeness(free, restricted), 1 / free.match.players

    def cost(before: Run, after: Run) -> Interval:
        usual = first_bot_wins(before).rescaled(likeness, (1 - likeness) * fair)
        return (usual - first_bot_wins(after)).interval(comparisons)

    # Experts can agree by chance, but the luck of the dice is there all the same.
    by_dice = cost(*(each.grouped(by_expert=False) for each in (free, restricted)))
    return cost(free, restricted).holding(by_dice)


def _verdict(
    restriction: Restriction, plain: Interval, cost: Interval, match: Match
) -> MechanicVerdict:
    """That a mechanic changes something must hold for all the rows at once, as `cost` does."""
    forced, fair = restriction == Restriction.FORCED, 1 / match.players
    if -NEGLIGIBLE * fair < plain.low and plain.high < NEGLIGIBLE * fair:
        return MechanicVerdict.NO_DIFFERENCE
    if cost.high < 0:
        return MechanicVerdict.BETTER_FORCED if forced else MechanicVerdict.BETTER_WITHOUT
    if not cost.low > 0:
        return MechanicVerdict.UNCLEAR
    if forced:
        return MechanicVerdict.CHOICE_MATTERS
    return MechanicVerdict.DECISIVE if cost.low > DECISIVE * fair else MechanicVerdict.MATTERS


def mechanics(runner: Runner, match: Match, games: int, only: Collection[str] = ()) -> Result:
    """The line-up's first bot is restricted, on the same seeds as its free play."""
    variants = [each for each in restrictions(match) if not only or each[0].word in only]
    runs = runner.play_each([match, *(match.but(forbidden=each[2]) for each in variants)], games)
    free = next(runs)
    played, rows = free.blocks["games"], []
    for (mechanic, restriction, _), run in zip(variants, runs, strict=True):
        chances, uses = (free.blocks[name][:, 0, mechanic] for name in ("chances", "uses"))
        interval, sure = (cost_of(free, run, each) for each in (1, len(variants)))
        verdict = _verdict(restriction, interval, sure, match)
        if verdict == MechanicVerdict.CHOICE_MATTERS and is_seldom(share(uses, chances)):
            verdict = MechanicVerdict.DEAD
        # No game went another way, but so few games may have missed those that do.
        if (
            interval.low == interval.high
            and mean(played * 0, played).high > NEGLIGIBLE / match.players
        ):
            verdict = MechanicVerdict.UNCLEAR
        if restriction == Restriction.FORBIDDEN and uses.sum() == 0:
            interval, verdict = Interval(np.nan, np.nan, np.nan), MechanicVerdict.NOT_MEASURED
        row = {"mechanic": mechanic.word, "restriction": restriction.value} | interval.columns(
            "cost"
        )
        row |= {"verdict": verdict.value} | mean(chances, played).columns("available")
        rows.append(row | mean(uses, played).columns("used") | {"games": games})
    table = pd.DataFrame(rows).sort_values(
        "cost", ascending=False, kind="stable", ignore_index=True
    )
    bot, wins = match.bots[0].name, first_bot_wins(free).value
    titled(table, "mechanics_result", shares=("cost",), bot=bot, wins=wins)
    table.attrs["hidden"] = ("games",)
    notes = [*alarms_of(runner, match), *match.scenario.notes]
    return Result(runner.meta(match), {"mechanics": table}, notes)
