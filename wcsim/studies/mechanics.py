"""Restricted play: what one seat loses when it may not use a mechanic."""

import numpy as np
import pandas as pd

from wcsim.analysis.outcomes import first_bot_wins
from wcsim.engine.state.choices import Mechanic, Reward
from wcsim.result import Result, titled
from wcsim.runner.match import Match
from wcsim.runner.runner import Runner
from wcsim.stats.estimates import Interval, mean

DEFAULT_GAMES = 10_000
# As parts of a fair share of the wins.
NEGLIGIBLE, DECISIVE = 0.06, 0.5

_REWARDS = [Mechanic(Mechanic.BONUS_CASH + reward) for reward in Reward]


def restrictions(match: Match) -> list[tuple[Mechanic, str, tuple[int, ...]]]:
    """Mechanic, whether it is forbidden or forced, and what the seat then may not use."""
    rules = match.scenario.rules
    switched_on = {Mechanic.CIVIL_WAR: rules.civil_war, Mechanic.MIGRATION: rules.migration}
    others = [each for each in Mechanic if each not in _REWARDS and switched_on.get(each, True)]
    forbidden = [(each, "forbidden", (int(each),)) for each in others]
    forced = [(one, "forced", tuple(int(r) for r in _REWARDS if r != one)) for one in _REWARDS]
    return [*forbidden, *forced]


def _verdict(restriction: str, cost: Interval, fair: float) -> str:
    if -NEGLIGIBLE * fair < cost.low and cost.high < NEGLIGIBLE * fair:
        return "makes no difference"
    if cost.high < 0:
        return "better forced" if restriction == "forced" else "better without"
    if not cost.low > 0:
        return "cannot tell"
    if restriction == "forced":
        return "choice matters"
    return "decisive" if cost.low > DECISIVE * fair else "matters"


def mechanics(runner: Runner, match: Match, games: int) -> Result:
    """The line-up's first bot is restricted, on the same seeds as its free play."""
    variants = restrictions(match)
    runs = runner.play_each([match, *(match.but(forbidden=each[2]) for each in variants)], games)
    free = next(runs)
    played, rows = free.blocks["games"], []
    for (mechanic, restriction, _), run in zip(variants, runs, strict=True):
        chances, uses = (free.blocks[name][:, 0, mechanic] for name in ("chances", "uses"))
        cost = first_bot_wins(free) - first_bot_wins(run)
        interval = cost.interval()
        verdict = _verdict(restriction, cost.interval(len(variants)), 1 / match.players)
        if restriction == "forbidden" and uses.sum() == 0:
            interval, verdict = Interval(np.nan, np.nan, np.nan), "not measured"
        row = {"mechanic": mechanic.word, "restriction": restriction, **interval.columns("cost")}
        row |= {"verdict": verdict} | mean(chances, played).columns("available")
        rows.append(row | mean(uses, played).columns("used") | {"games": games})
    table = pd.DataFrame(rows).sort_values(
        "cost", ascending=False, kind="stable", ignore_index=True
    )
    caption = (
        f"Cost: the win rate that one {match.bots[0].name} loses, from the "
        f"{first_bot_wins(free).value:.1%} of free play. Available and used: per game of "
        "free play. Not measured: the bot never used it. Verdicts allow for the number of rows."
    )
    titled(table, "What each mechanic is worth", shares=("cost",), caption=caption)
    table.attrs["hidden"] = ("games",)
    return Result(runner.meta(match), {"mechanics": table}, match.scenario.notes)
