"""How games end, who wins them, and how long they take."""

import numpy as np
import pandas as pd

from wcsim.engine.state.choices import Mechanic
from wcsim.engine.state.tally import WHOLE_WIN, Ending
from wcsim.result import titled
from wcsim.runner.run import Run
from wcsim.scenario.model.news import Effect
from wcsim.stats.estimates import Array, Interval, Sample, mean, ratio, share


def outcomes_table(run: Run) -> pd.DataFrame:
    endings = run.blocks["endings"]
    if any(step.effect == Effect.WIN for step in run.match.played.all_steps):
        endings = np.column_stack([endings, run.blocks["ends"]["named_winner"]])
    words = [Ending(column).word for column in range(endings.shape[1])]
    table = {"ending": words, "games": endings.sum(axis=0)}
    table |= share(endings, run.blocks["games"]).columns("share")
    return titled(pd.DataFrame(table), "outcomes_result", shares=("share",))


def seat_win_rates(run: Run, comparisons: int = 1) -> Interval:
    wins = run.blocks["seat_wins"][:, : run.match.players] / WHOLE_WIN
    return share(wins, run.blocks["games"], comparisons)


def seats_table(run: Run) -> pd.DataFrame:
    table = {"seat": np.arange(run.match.players) + 1, **seat_win_rates(run).columns("win_rate")}
    return titled(pd.DataFrame(table | {"games": run.games}), "seats_result", shares=("win_rate",))


def slots_by_bot(run: Run) -> dict[str, list[int]]:
    names = [bot.name for bot in run.match.bots]
    return {name: [slot for slot, each in enumerate(names) if each == name] for name in names}


def slot_wins(run: Run, slots: list[int]) -> Array:
    """Per block, the games won by these bots of the line-up."""
    return np.asarray(run.blocks["slot_wins"][:, slots].sum(axis=1) / WHOLE_WIN)


def first_bot_wins(run: Run) -> Sample:
    return ratio(slot_wins(run, [0]), run.blocks["games"])


def bot_win_rate(run: Run, slots: list[int]) -> Interval:
    """Per seat that the bot fills."""
    rate = share(slot_wins(run, slots), run.blocks["games"]).times(1 / len(slots))
    fills_table = len(slots) == run.match.players
    return Interval(rate.value, rate.value, rate.value) if fills_table else rate


def bots_table(run: Run) -> pd.DataFrame:
    rows = [
        {"bot": name, **bot_win_rate(run, slots).columns("win_rate")}
        | {"seats": len(slots), "games": run.games}
        for name, slots in slots_by_bot(run).items()
    ]
    return titled(
        pd.DataFrame(rows), "bots_result", shares=("win_rate",), fair=1 / run.match.players
    )


def length_table(run: Run) -> pd.DataFrame:
    """The survival curve, up to the last round in which a game was running."""
    games, cap = run.blocks["games"], run.match.played.rules.round_cap
    ended = run.blocks["finished_in_round"][:, 1 : cap + 1]
    running = games[:, None] - ended.cumsum(axis=1)
    rounds = min(int(np.count_nonzero(running.sum(axis=0))) + 1, cap)
    table = {"round": np.arange(rounds) + 1, "ended": ended.sum(axis=0)[:rounds]}
    table |= share(running[:, :rounds], games).columns("still_running") | {"games": run.games}
    return titled(pd.DataFrame(table), "length", shares=("still_running",))


def over_by_minute(run: Run, points: int) -> pd.DataFrame:
    """The share of games that are over, at about so many minutes up to the last ending.

    An unfinished game has at least two turns in each round. Beyond that minute it may be over or
    not, so the upper end counts it as over.
    """
    scenario, games = run.match.played, run.blocks["games"]
    cap = scenario.rules.round_cap
    over = run.blocks["finished_in_turns"][:, : cap * run.match.players + 1].cumsum(axis=1)
    last = max(int(over.sum(axis=0).argmax()), 2 * cap if run.unfinished_share else 1)
    turns = np.unique(np.linspace(0, last, points).round().astype(int))
    value, low, high = share(over[:, turns], games)
    open_end = np.minimum(high + run.unfinished_share * (turns > 2 * cap), 1)
    minutes = {"minute": turns * scenario.analysis.seconds_per_turn / 60}
    return pd.DataFrame(minutes | Interval(value, low, open_end).columns("over"))


def eliminations_table(run: Run) -> pd.DataFrame:
    count = run.match.players - 1
    out, rounds = run.blocks["eliminations"][:, :count], run.blocks["elimination_rounds"][:, :count]
    table = {"elimination": np.arange(count) + 1, "games": out.sum(axis=0)}
    table |= share(out, run.blocks["games"]).columns("share") | mean(rounds, out).columns("round")
    return titled(pd.DataFrame(table), "eliminations_result", shares=("share",))


def usage(run: Run, slots: list[int]) -> dict[str, object]:
    """Per player and game: how often each mechanic was available, and how often it was used."""
    played = run.blocks["games"] * len(slots)
    chances, uses = (run.blocks[name][:, slots].sum(axis=1) for name in ("chances", "uses"))
    return mean(chances, played).columns("available") | mean(uses, played).columns("used")


def habits_table(run: Run) -> pd.DataFrame:
    mechanics = [mechanic.word for mechanic in Mechanic]
    frames = [
        pd.DataFrame({"bot": name, "mechanic": mechanics} | usage(run, slots))
        for name, slots in slots_by_bot(run).items()
    ]
    return titled(pd.concat(frames, ignore_index=True), "habits")
