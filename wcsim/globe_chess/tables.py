"""The tables of a balance study."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from wcsim.globe_chess.diagrams import move_name
from wcsim.globe_chess.grid import grid_of
from wcsim.globe_chess.leads import (
    Score,
    effects,
    favours,
    lead,
    score_of,
    share_of,
    with_mirrors,
)
from wcsim.globe_chess.match import MIRRORS, Setup
from wcsim.globe_chess.play import Ending
from wcsim.globe_chess.series import Series
from wcsim.result import titled
from wcsim.stats.estimates import Interval, mean
from wcsim.stats.quantiles import whole_numbers

Played = Mapping[Setup, Series]

FEW_GAMES = 20
_RATES = ("red", "blue", "draw", "red_lead")
_MILESTONES = (5, 10, 20, 30, 50, 75, 100, 150, 200, 300, 500, 1000)
_EFFECTS = {
    "first_move": "moving first",
    "army": "3 Runners and 4 Backers against 4 and 3",
    "bot": "Red's bot against Blue's",
    "interplay": "the rest, where bot, army and first move act together",
}


def scores_of(played: Played) -> dict[Setup, Score]:
    return {setup: score_of(series.endings) for setup, series in played.items()}


def _rates(score: Score) -> dict[str, Any]:
    row: dict[str, Any] = {"games": score.games}
    for name, count in score._asdict().items():
        row |= share_of(count, score.games).columns(name)
    return row | lead(score).columns("red_lead")


def _counts(key: str, counts: Mapping[str, int], games: int) -> pd.DataFrame:
    return pd.DataFrame(
        {key: name, "games": count} | share_of(count, games).columns("share")
        for name, count in counts.items()
    )


def outcomes_table(printed: Series) -> pd.DataFrame:
    frame = _counts("result", score_of(printed.endings)._asdict(), printed.games)
    return titled(frame, "Outcomes under the printed setup", shares=("share",))


def swaps_table(played: Played) -> pd.DataFrame:
    rows = [
        {"swapped": setup.value, "starts": setup.starter.name.lower()}
        | _rates(score)
        | {"mirror_of": None if setup in played else MIRRORS[setup].value}
        for setup, score in with_mirrors(scores_of(played)).items()
    ]
    caption = "Red's lead is its share of wins less Blue's."
    if len(played) < len(Setup):
        caption += " A mirror is the same games with the colours changed, not a second measurement."
    title = "With the first move and the armies swapped"
    return titled(pd.DataFrame(rows), title, shares=_RATES, caption=caption)


def effects_table(played: Played) -> pd.DataFrame:
    rows = [
        {"effect": name}
        | part.columns("red_lead")
        | {"favours": favours(part), "meaning": _EFFECTS[name]}
        for name, part in effects(scores_of(played)).items()
    ]
    caption = "Each is averaged over the swaps. They add up to Red's lead under the printed setup."
    title = "Where Red's lead comes from"
    return titled(pd.DataFrame(rows), title, shares=("red_lead",), caption=caption)


def checks_table(checks: Mapping[str, Played]) -> pd.DataFrame:
    rows = []
    for changed, played in checks.items():
        scores = scores_of(played)
        printed, parts = lead(scores[Setup.PRINTED]), effects(scores)
        rows.append(
            {"changed": changed, "games": scores[Setup.PRINTED].games}
            | printed.columns("red_lead")
            | {"favours": favours(printed)}
            | parts["first_move"].columns("first_move")
            | parts["army"].columns("army")
        )
    return titled(
        pd.DataFrame(rows),
        "With one assumption changed",
        shares=("red_lead", "first_move", "army"),
        caption="Red's lead under the printed setup, and its two effects. Games are per setup.",
    )


def length_table(played: Played) -> pd.DataFrame:
    rows = []
    for setup, series in played.items():
        games = series.lengths.sum(axis=1)
        spread = whole_numbers(series.finished, games)
        moves = series.lengths @ np.arange(series.match.move_limit + 1)
        found = {
            "quartile_moves": spread.quantile(0.25),
            "median_moves": spread.quantile(0.5),
            "mean_moves": mean(moves, games),
        }
        row: dict[str, Any] = {"swapped": setup.value, "games": series.games}
        for name, estimate in found.items():
            # A handful of games says nothing reliable about their own spread.
            known = estimate if series.games >= FEW_GAMES else Interval(np.nan, np.nan, np.nan)
            row |= known.columns(name)
        rows.append(row)
    caption = (
        "A move is one player's. A game that reaches the move limit counts as the limit in the "
        f"mean. A figure is missing if it lies beyond the limit, or with under {FEW_GAMES} games."
    )
    return titled(pd.DataFrame(rows), "Game length", caption=caption)


def survival_table(printed: Series) -> pd.DataFrame:
    limit, over = printed.match.move_limit, printed.finished.sum(axis=0).cumsum()
    rows = [
        {"moves": moves} | share_of(printed.games - over[moves], printed.games).columns("running")
        for moves in [*(each for each in _MILESTONES if each < limit), limit]
    ]
    return titled(pd.DataFrame(rows), "Games still running, printed setup", shares=("running",))


def draws_table(printed: Series) -> pd.DataFrame:
    reasons = [ending for ending in Ending if ending >= Ending.STALEMATE]
    counts = {ending.name.lower(): int(printed.endings[ending]) for ending in reasons}
    caption = (
        f"Shares of all games. The move limit is {printed.match.move_limit:,} (assumed); "
        "ahead means with more pieces, which may or may not be enough to mate."
    )
    frame = _counts("reason", counts, printed.games)
    return titled(frame, "Why games are drawn, printed setup", shares=("share",), caption=caption)


def openings_table(printed: Series) -> pd.DataFrame:
    grid = grid_of(printed.match.circles)
    scores = {move_name(grid, move): score_of(each) for move, each in printed.openings.items()}
    names = sorted(scores, key=lambda name: (-scores[name].games, name))
    frame = pd.DataFrame({"move": name} | _rates(scores[name]) for name in names)
    return titled(frame, "Red's first move, printed setup", shares=_RATES)
