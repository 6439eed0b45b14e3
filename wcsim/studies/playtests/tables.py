"""What a log shows, as tables."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from wcsim.result import titled
from wcsim.studies.playtests.calibration import SHOWN_BY, family_of
from wcsim.studies.playtests.columns import Noted
from wcsim.studies.playtests.fit import Fit
from wcsim.studies.playtests.ranks import Placed
from wcsim.studies.playtests.study import PACE, Findings


def tables_of(found: Findings) -> dict[str, pd.DataFrame]:
    return {
        "fit": fit_table(found.fits),
        "calibration": calibration_table(found),
        "games": _games(found),
        "readings": _readings(found),
        "forecasts": _forecasts(found),
    }


def _real_median(placed: Sequence[Placed]) -> int | None:
    """By Kaplan and Meier. None if too many games were broken off."""
    running, games = 1.0, sorted((x.value, x.pair.game.is_broken_off) for x in placed)
    for left, (value, is_broken_off) in zip(range(len(games), 0, -1), games, strict=True):
        running *= 1 if is_broken_off else 1 - 1 / left
        if running <= 0.5 + 1e-9:
            return round(value)
    return None


def _simulated_median(fit: Fit) -> int | None:
    """Of the real games' versions and player counts together. None beyond the round cap."""
    shares = (np.arange(101) + 0.5) / 101
    mixed = np.median([np.quantile(each.among, shares) for each in fit.placed])
    cap = min(each.pair.simulated.cap for each in fit.placed)
    return None if fit.noted == Noted.ROUNDS and mixed > cap else round(mixed)


def fit_table(fits: Sequence[Fit]) -> pd.DataFrame:
    rows = []
    for fit in fits:
        has_typical = fit.placed and fit.noted != Noted.WINNER_SEAT
        row: dict[str, Any] = {"measure": fit.noted.value, "verdict": fit.verdict.value}
        row["games"] = len(fit.placed)
        row["real"] = _real_median(fit.placed) if has_typical else None
        row["simulated"] = _simulated_median(fit) if has_typical else None
        rows.append(row | fit.rank.columns("rank") | {"more_games": fit.more_games})
    table = pd.DataFrame(rows).astype({"real": float, "simulated": float, "more_games": "Int64"})
    return titled(table, "fit", shares=("rank",))


def calibration_table(found: Findings) -> pd.DataFrame:
    rows, before = [], family_of(found.match).habits
    if pace := found.pace:
        rows.append((PACE, *pace.seconds, found.match.played.analysis.seconds_per_turn, pace.games))
    for name, interval in found.calibration.fitted.items():
        games = sum(len(each.placed) for each in found.fits if each.noted == SHOWN_BY[name])
        rows.append((f"habits.{name}", *interval, getattr(before, name), games))
    columns = ["setting", "value", "value_low", "value_high", "before", "games"]
    return titled(pd.DataFrame(rows, columns=columns), "calibration")


def _games(found: Findings) -> pd.DataFrame:
    games = [each.game for each in found.played]
    table = pd.DataFrame({"row": [each.row for each in games]})
    table["players"] = [each.players for each in games]
    table["version"] = [each.version.name for each in found.played]
    table["broken_off"] = [each.is_broken_off for each in games]
    for fit in found.fits:
        ranks = {each.pair.game.row: each.rank for each in fit.placed}
        table[fit.noted.value] = [each.values.get(fit.noted, np.nan) for each in games]
        if fit.noted != Noted.WINNER_SEAT:
            table[f"{fit.noted}_rank"] = [ranks.get(each.row, np.nan) for each in games]
    return titled(
        table, "real_games", shares=tuple(x for x in table.columns if x.endswith("_rank"))
    )


def _readings(found: Findings) -> pd.DataFrame:
    rows = [
        (each.label, each.verdict.value, each.odds / (1 + each.odds))
        for each in sorted(found.calibration.readings, key=lambda each: -each.odds)
    ]
    table = pd.DataFrame(rows, columns=["reading", "verdict", "support"])
    return titled(table, "readings", shares=("support",))


def _forecasts(found: Findings) -> pd.DataFrame:
    calibration, gains = found.calibration, {}
    if found.pace and len(found.pace.misses):
        gains[PACE] = found.pace.misses[:, 1] - found.pace.misses[:, 0]
    if calibration.favoured:
        gains[calibration.favoured.label] = calibration.favoured.gains
    if calibration.habits:
        gains[", ".join(f"habits.{name}" for name in calibration.habits)] = calibration.gains
    rows = [(name, len(each), int(np.sum(each > 0))) for name, each in gains.items()]
    return titled(pd.DataFrame(rows, columns=["setting", "games", "better"]), "forecasts")
