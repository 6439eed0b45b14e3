"""From fair prices to the cards whose price should change, for the report and the tuner."""

from statistics import geometric_mean

import numpy as np
import pandas as pd

from wcsim.result import Result
from wcsim.scenario.model.limits import MONEY_STEP
from wcsim.scenario.model.words import Kind
from wcsim.studies.prices import AgainstBoard, PriceVerdict

# A fair price may be only a bound, and moves with the other prices.
LARGEST_REPRICING = 2
# Purchases per game, below which a property counts as shunned.
SHUNNED = 0.1


def out_of_line(prices: Result) -> pd.DataFrame:
    """The properties to reprice, the furthest out first.

    At `factor` times its price, a property is as good a buy as the board's median one. `proposed`
    is that price, at most doubled or halved.
    """
    table = _with_factor(prices)
    wanted = table["price"] * table["factor"].clip(1 / LARGEST_REPRICING, LARGEST_REPRICING)
    table = table.assign(proposed=(wanted / MONEY_STEP).round() * MONEY_STEP)
    clear = table["against_board"].isin([AgainstBoard.CHEAP, AgainstBoard.DEAR])
    # Where buying changes nobody's chances, a new price is not worth a reprint.
    clear &= table["verdict"] != PriceVerdict.FAIR
    outliers: pd.DataFrame = table[clear & (table["proposed"] != table["price"])]
    return outliers.sort_values(
        "factor", key=lambda each: np.abs(np.log(each)), ascending=False, kind="stable"
    )


def price_moves(prices: Result) -> list[dict[int, float]]:
    """The factor for each position to reprice, in groups that move together, the furthest first.

    Oceans that share a price look like one card to a player, and so do influences. One that is
    surely out of line takes along those that lean the same way.
    """
    table, moves = _with_factor(prices), []
    for card in out_of_line(prices).to_dict("records"):
        alike = (table["kind"] == card["kind"]) & (table["price"] == card["price"])
        alike &= (table["factor"] - 1) * (card["factor"] - 1) > 0
        if card["kind"] == Kind.CITY.word:
            alike = table["position"] == card["position"]
        group = table[alike]
        move = dict.fromkeys(group["position"].tolist(), geometric_mean(group["factor"]))
        if move not in moves:
            moves.append(move)
    return moves


def _with_factor(prices: Result) -> pd.DataFrame:
    table, typical = prices["prices"], prices.meta["typical_ratio"] or np.nan
    return table.assign(factor=(table["ratio"] / typical).clip(lower=1e-3))
