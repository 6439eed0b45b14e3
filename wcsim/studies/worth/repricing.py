"""From fair prices to the cards whose price should change, for the report."""

from collections.abc import Collection

import numpy as np
import pandas as pd

from wcsim.result import Result
from wcsim.studies.worth.prices import AgainstBoard, PriceVerdict

# A fair price may be only a bound, and moves with the other prices.
LARGEST_REPRICING = 4
# Purchases per game, below which a property counts as shunned.
SHUNNED = 0.1


def repriced(prices: Result, names: Collection[str]) -> pd.DataFrame:
    """These properties, the largest edge first, with their fair price as `proposed`.

    One is left out if its fair price does not point the way that its edge does.
    """
    table, step = prices["prices"], prices.meta["price_step"]
    price = table["price"]
    lowest, highest = price / LARGEST_REPRICING, price.clip(lower=step) * LARGEST_REPRICING
    proposed = (table["fair_price"].clip(lowest, highest) / step).round().clip(lower=1) * step
    chosen = table["name"].isin(names) & ((proposed - price) * table["buy_edge"] > 0)
    found: pd.DataFrame = table.assign(proposed=proposed)[chosen]
    return found.sort_values("buy_edge", key=np.abs, ascending=False, kind="stable")


def out_of_line(prices: Result) -> pd.DataFrame:
    """The properties that are a clearly better or worse buy than the board's median one.

    Unless buying clearly changes a player's chances too, a new price is not worth a reprint.
    """
    table = prices["prices"]
    cheap, dear = (
        (table["against_board"] == against) & (table["verdict"] == verdict)
        for against, verdict in (
            (AgainstBoard.CHEAP, PriceVerdict.UNDERPRICED),
            (AgainstBoard.DEAR, PriceVerdict.OVERPRICED),
        )
    )
    return repriced(prices, list(table["name"][cheap | dear]))
