"""Craps: what each bet earns, and when to raise."""

import pandas as pd

from wcsim.odds.craps import POINTS, expected_gain, pass_chance, pass_chance_after, total_chance
from wcsim.odds.tables.common import odds_result, table
from wcsim.result import Result
from wcsim.scenario.model.limits import MONEY_STEP
from wcsim.scenario.model.scenario import Scenario

BETS = {"pass": True, "not_pass": False}


def craps_odds(scenario: Scenario) -> Result:
    """The tables `craps`, `points` and `stakes`."""
    notes = []
    if not scenario.rules.craps:
        notes.append("rules.craps is false, so craps is played only if a News card calls for it.")
    tables = {
        "craps": _bets(),
        "points": _points(),
        "stakes": _stakes(scenario.rules.craps_max_stake),
    }
    return odds_result(scenario, tables, notes)


def _bets() -> pd.DataFrame:
    return table(
        (
            (bet, pass_chance() if on_pass else 1 - pass_chance(), expected_gain(on_pass, 1, 1))
            for bet, on_pass in BETS.items()
        ),
        ("bet", "probability", "edge"),
        "Craps: the chance to win",
        shares=("probability", "edge"),
        caption="Edge: the mean profit as a share of the stake, without raising.",
    )


def _points() -> pd.DataFrame:
    rows = []
    for point in POINTS:
        passes = pass_chance_after(point)
        favourite = "pass" if 2 * passes > 1 else "not_pass"
        rows.append(
            (point, total_chance(point), passes, 1 - passes, favourite, abs(2 * passes - 1))
        )
    return table(
        rows,
        ("point", "probability", "pass", "not_pass", "raise_on", "edge"),
        "Once a point is set: who should raise",
        shares=("probability", "pass", "not_pass", "edge"),
        caption="Probability: that the first roll sets this point. "
        "Edge: the mean profit as a share of the raise.",
    )


def _stakes(most: int) -> pd.DataFrame:
    # The profit is linear in both stakes, so the best and the worst lie among the extremes.
    least = min(MONEY_STEP, most)
    plans = dict.fromkeys([(least, least), (most, most), (least, most)])
    return table(
        (
            (bet, opening, on_point, expected_gain(on_pass, opening, on_point))
            for bet, on_pass in BETS.items()
            for opening, on_point in plans
        ),
        ("bet", "opening", "on_point", "mean_profit"),
        f"Mean profit in b of one round, with stakes up to {most}b",
        caption="On point: the whole stake once a point is set, the raise included.",
    )
