"""Craps: what each bet earns, and when to raise."""

import pandas as pd

from wcsim.message import Judgement, Message
from wcsim.odds.craps import POINTS, expected_gain, pass_chance, pass_chance_after, total_chance
from wcsim.odds.tables.common import odds_result, table
from wcsim.result import Result
from wcsim.scenario.model.limits import MONEY_STEP
from wcsim.scenario.model.scenario import Scenario


class Bet(Judgement):
    PASS = "pass"
    NOT_PASS = "not_pass"


BETS = {bet.value: bet == Bet.PASS for bet in Bet}


def craps_odds(scenario: Scenario) -> Result:
    """The tables `craps`, `points` and `stakes`."""
    notes = []
    if not scenario.rules.craps:
        notes.append(Message("note.odds.no_craps"))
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
        "odds_craps",
        shares=("probability", "edge"),
    )


def _points() -> pd.DataFrame:
    rows = []
    for point in POINTS:
        passes = pass_chance_after(point)
        favourite = (Bet.PASS if 2 * passes > 1 else Bet.NOT_PASS).value
        rows.append(
            (point, total_chance(point), passes, 1 - passes, favourite, abs(2 * passes - 1))
        )
    return table(
        rows,
        ("point", "probability", "pass", "not_pass", "raise_on", "edge"),
        "odds_points",
        shares=("probability", "pass", "not_pass", "edge"),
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
        "odds_stakes",
        most=most,
    )
