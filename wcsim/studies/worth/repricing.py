"""From fair prices to the cards whose price should change, for the report and the tuner."""

from collections.abc import Collection

import numpy as np
import pandas as pd

from wcsim.result import Result
from wcsim.runner.match import Match, fresh_seed
from wcsim.runner.runner import Runner
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.model.targets import Metric
from wcsim.scenario.overrides.apply import apply_overrides
from wcsim.scenario.overrides.override import Override
from wcsim.scenario.overrides.property_keys import field_key
from wcsim.studies.worth.buy_edge import measure_edges
from wcsim.studies.worth.prices import AgainstBoard, PriceVerdict, prices_and_edges

# A fair price may be only a bound, and moves with the other prices.
LARGEST_REPRICING = 4
# Purchases per game, below which a property counts as shunned.
SHUNNED = 0.1
# Parts of the games that whole trials would take. Together they decide about as surely.
_SHORT, _CONFIRMING = 0.4, 0.25


def find_extremes(
    runner: Runner, table: Match, metrics: Collection[Metric], games: int
) -> tuple[Result, list[str]]:
    """Fair prices to steer by, and the must-buy or dead cards. Not for printing.

    Where the bots have a win-chance model, short trials find the prices and the suspects. Whole
    games then try the suspects alone, so that no card is blamed on the model's word.
    """
    if not all(bot.kind == "learned" for bot in table.bots):
        prices, edges = prices_and_edges(runner, table, games)
    else:
        short = table.but(short_trials=True)
        prices, edges = prices_and_edges(runner, short, max(int(games * _SHORT), 1))
        if suspects := {name for each in metrics for name in edges.suspects(each)}:
            fresh = table.but(seed=fresh_seed(table.seed, "suspects"))
            edges = measure_edges(runner, fresh, max(int(games * _CONFIRMING), 1), suspects)
    return prices, [name for each in metrics for name in edges.cards(each)]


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


def price_changes(scenario: Scenario, rows: pd.DataFrame) -> tuple[Override, ...]:
    return tuple(
        Override(f"{field_key(scenario.board[position])}.price", int(price))
        for position, price in zip(rows["position"], rows["proposed"], strict=True)
    )


def repriced_together(
    runner: Runner, table: Match, prices: Result, names: Collection[str], games: int
) -> pd.DataFrame:
    """As `repriced`, but held back where the new prices go too far when all apply at once.

    Each fair price holds while the others stay. An ocean is worth less once all oceans are dear.
    """
    rows, step = repriced(prices, names), prices.meta["price_step"]
    if len(rows) < 2:
        return rows
    scenario = apply_overrides(table.scenario, price_changes(table.scenario, rows))
    table = runner.teacher.taught(table)
    # It only chooses the prices, so the experts need not learn them first.
    seed = fresh_seed(table.seed, "repriced")
    changed = table.but(scenario=scenario, seed=seed, experts=table.experts)
    edges = measure_edges(runner, changed, games, list(rows["name"]))
    before = rows["buy_edge"].abs().mean()
    after = edges.mean_gain(list(rows["name"]), list(np.sign(rows["buy_edge"]))).value
    if not after < 0:
        return rows
    moves = (rows["proposed"] - rows["price"]) * before / (before - after)
    rows = rows.assign(proposed=((rows["price"] + moves) / step).round().clip(lower=1) * step)
    return rows[rows["proposed"] != rows["price"]]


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
