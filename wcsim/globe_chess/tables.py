"""The tables of a balance study."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from wcsim.globe_chess.diagrams import move_name
from wcsim.globe_chess.grid import grid_of
from wcsim.globe_chess.leads import (
    Wins,
    effects,
    favours,
    lead,
    share_of,
    wins_of,
    with_mirrors,
)
from wcsim.globe_chess.match import MIRRORS, Setup
from wcsim.globe_chess.play import Ending
from wcsim.globe_chess.series import Series
from wcsim.message import Message
from wcsim.result import put_messages, titled
from wcsim.stats.estimates import Interval, mean
from wcsim.stats.quantiles import whole_numbers

Played = Mapping[Setup, Series]

FEW_GAMES = 20
_RATES = ("red", "blue", "draw", "red_lead")
_MILESTONES = (5, 10, 20, 30, 50, 75, 100, 150, 200, 300, 500, 1000)


def scores_of(played: Played) -> dict[Setup, Wins]:
    return {setup: wins_of(series.endings) for setup, series in played.items()}


def _rates(score: Wins) -> dict[str, Any]:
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
    frame = _counts("result", wins_of(printed.endings)._asdict(), printed.games)
    return titled(frame, "globe_outcomes", shares=("share",))


def swaps_table(played: Played) -> pd.DataFrame:
    rows = [
        {"swapped": setup.value, "starts": setup.starter.name.lower()}
        | _rates(score)
        | {"mirror_of": None if setup in played else MIRRORS[setup].value}
        for setup, score in with_mirrors(scores_of(played)).items()
    ]
    mirrors = [Message("remark.mirror")] if len(played) < len(Setup) else []
    return titled(pd.DataFrame(rows), "globe_swaps", shares=_RATES, remarks=mirrors)


def effects_table(played: Played) -> pd.DataFrame:
    rows = [
        {"effect": name} | part.columns("red_lead") | {"favours": favours(part).value}
        for name, part in effects(scores_of(played)).items()
    ]
    table = pd.DataFrame(rows)
    put_messages(table, "meaning", [Message(f"cell.effect.{name}") for name in table["effect"]])
    return titled(table, "globe_effects", shares=("red_lead",))


def checks_table(checks: Mapping[str, Played]) -> pd.DataFrame:
    rows = []
    for changed, played in checks.items():
        scores = scores_of(played)
        printed, parts = lead(scores[Setup.PRINTED]), effects(scores)
        rows.append(
            {"changed": changed, "games": scores[Setup.PRINTED].games}
            | printed.columns("red_lead")
            | {"favours": favours(printed).value}
            | parts["first_move"].columns("first_move")
            | parts["army"].columns("army")
        )
    return titled(pd.DataFrame(rows), "globe_checks", shares=("red_lead", "first_move", "army"))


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
    return titled(pd.DataFrame(rows), "globe_length", fewest=FEW_GAMES)


def survival_table(printed: Series) -> pd.DataFrame:
    limit, over = printed.match.move_limit, printed.finished.sum(axis=0).cumsum()
    rows = [
        {"moves": moves} | share_of(printed.games - over[moves], printed.games).columns("running")
        for moves in [*(each for each in _MILESTONES if each < limit), limit]
    ]
    return titled(pd.DataFrame(rows), "globe_survival", shares=("running",))


def draws_table(printed: Series) -> pd.DataFrame:
    reasons = [ending for ending in Ending if ending >= Ending.STALEMATE]
    counts = {ending.name.lower(): int(printed.endings[ending]) for ending in reasons}
    frame = _counts("reason", counts, printed.games)
    return titled(frame, "globe_draws", shares=("share",), limit=printed.match.move_limit)


def openings_table(printed: Series) -> pd.DataFrame:
    grid = grid_of(printed.match.circles)
    scores = {move_name(grid, move): wins_of(each) for move, each in printed.openings.items()}
    names = sorted(scores, key=lambda name: (-scores[name].games, name))
    frame = pd.DataFrame({"move": name} | _rates(scores[name]) for name in names)
    return titled(frame, "globe_openings", shares=_RATES)
