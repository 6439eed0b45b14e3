"""Portfolios, what each property earns, the bank's books, and the pieces in play."""

from typing import Any

import numpy as np
import pandas as pd

from wcsim.engine.setup import CHECKPOINT_ROUNDS, money_unit
from wcsim.engine.state.tally import BINS, NEGATIVE_BINS, OCTAVE, Flow, Part
from wcsim.message import Message
from wcsim.result import put_messages, titled
from wcsim.runner.run import Run
from wcsim.scenario.model.words import Kind, Stoxx
from wcsim.stats.estimates import Array, Interval, mean, mean_amount, ratio, share
from wcsim.stats.quantiles import Histogram

PERCENTILES = (10, 25, 50, 75, 90)
BOX_LEVEL = 0.99


def bin_edges(unit: int) -> Array:
    """The inverse of the engine's `bin_of`. The outermost bins are open, so they have no edge."""
    offsets = np.arange(BINS - NEGATIVE_BINS + 1)
    octaves = np.maximum(offsets // OCTAVE - 1, 0)
    rising = (offsets - octaves * OCTAVE) * 2.0**octaves * unit
    edges = np.concatenate([-rising[NEGATIVE_BINS:0:-1], rising])
    edges[[0, -1]] = np.nan
    return edges


def _portfolio_histogram(counts: Array, zeros: Array, unit: int) -> Histogram:
    """Players who are out have exactly 0, so that value gets a bin of no width."""
    split = np.insert(counts, NEGATIVE_BINS, zeros, axis=1)
    split[:, NEGATIVE_BINS + 1] -= zeros
    return Histogram(split, counts.sum(axis=1), np.insert(bin_edges(unit), NEGATIVE_BINS, 0))


def _portfolio_row(run: Run, checkpoint: int, places: list[int], unit: int) -> dict[str, Any]:
    counts, zeros, parts = (
        run.blocks[name][:, checkpoint, places].sum(axis=1)
        for name in ("portfolios", "zero_portfolios", "parts")
    )
    players = counts.sum(axis=1)
    row: dict[str, Any] = {"games": players.sum() // len(places)}
    row |= ratio(parts.sum(axis=1), players).interval().columns("mean")
    histogram = _portfolio_histogram(counts, zeros, unit)
    for percent in PERCENTILES:
        row |= histogram.binned_quantile(percent / 100).columns(f"p{percent}")
    means = ratio(parts, players)
    for part in Part:
        row |= means[part].interval().columns(part.word)
    return row


def portfolio_table(run: Run) -> pd.DataFrame:
    everyone, unit = list(range(run.match.players)), money_unit(run.match.played)
    groups = {"all": everyone} | {str(place + 1): [place] for place in everyone}
    reached = run.blocks["portfolios"][:, :, 0].sum(axis=(0, 2))
    rows = [
        {"round": str(moment), "place": place} | _portfolio_row(run, checkpoint, places, unit)
        for checkpoint, moment in enumerate([*CHECKPOINT_ROUNDS, "end"])
        if reached[checkpoint] > 0
        for place, places in groups.items()
    ]
    return titled(pd.DataFrame(rows), "portfolio_result")


def _only(applies: list[bool], interval: Interval) -> Interval:
    return Interval(*(np.where(applies, end, np.nan) for end in interval))


def properties_table(run: Run) -> pd.DataFrame:
    properties, games = run.match.scenario.properties, run.blocks["games"]
    positions = [each.position for each in properties]
    cells, acquired = run.blocks["fields"][:, positions], run.acquired[:, positions]
    prices = np.array([each.price for each in properties])
    charges = [each.kind != Kind.INFLUENCE for each in properties]
    is_city = [each.kind == Kind.CITY for each in properties]
    oceans, rules = run.match.played.oceans, run.match.played.rules
    at_sea = max(oceans.fees) * max(oceans.cruise_factor, 1)
    top_fees = np.array([max(each.fees, default=at_sea) for each in properties])
    top_loss = rules.influence_corpz * charges.count(False)
    table: dict[str, Any] = {
        "name": [each.name for each in properties],
        "position": [each.position for each in properties],
        "kind": [each.kind.word for each in properties],
        "price": prices,
    }
    table |= mean(cells["landings"], games).columns("landings")
    table |= {"offers": cells["offers"].sum(axis=0)}
    table |= share(cells["purchases"], cells["offers"]).columns("bought")
    for name, per in ("fees", games), ("return", acquired * prices):
        table |= _only(charges, mean_amount(cells["fees"], per, top_fees)).columns(name)
    table |= _only(charges, share(cells["paid_back"], acquired)).columns("paid_back")
    table |= mean(cells["payback_rounds"], cells["paid_back"]).columns("payback_rounds")
    table |= _only(is_city, mean(cells["captures"], games)).columns("captures")
    converted = mean_amount(cells["converted"], games, top_loss)
    table |= _only([not each for each in charges], converted).columns("converted")
    return titled(pd.DataFrame(table), "properties_result", shares=("bought", "paid_back"))


def landings_table(run: Run) -> pd.DataFrame:
    board = run.match.scenario.board
    landings = run.blocks["fields"]["landings"][:, : len(board)]
    table: dict[str, Any] = {"position": range(len(board)), "name": [each.name for each in board]}
    table |= {"count": landings.sum(axis=0)} | share(landings, landings.sum(axis=1)).columns(
        "share"
    )
    frame = titled(pd.DataFrame(table), "landings", shares=("share",))
    # A property keeps the name that settings know it by.
    names = [x.name if x.is_property else Message("cell.field", name=x.name) for x in board]
    put_messages(frame, "name", names)
    return frame


def bank_table(run: Run) -> pd.DataFrame:
    table: dict[str, Any] = {"flow": [flow.word for flow in Flow]}
    for direction in "from_bank", "to_bank":
        table |= (
            ratio(run.blocks[direction], run.blocks["games"]).interval(floor=0).columns(direction)
        )
    return titled(pd.DataFrame(table), "bank")


def pieces_table(run: Run) -> pd.DataFrame:
    rows = []
    for piece, unit in ("cash", money_unit(run.match.played)), ("corpz", 1):
        # Amounts are whole, so a bin's values lie half a step below its edges.
        edges = bin_edges(unit) - 0.5
        peaks = Histogram(run.blocks[f"peak_{piece}"], run.blocks["games"], edges)
        row = peaks.binned_quantile(0.5).columns("median") | peaks.binned_quantile(
            BOX_LEVEL
        ).columns("p99")
        rows.append({"piece": piece} | row | {"games": run.games})
    return titled(pd.DataFrame(rows), "pieces_result")


def stoxx_table(run: Run) -> pd.DataFrame:
    blocks = run.blocks
    table: dict[str, Any] = {"stoxx": [stoxx.word for stoxx in Stoxx]}
    table |= share(blocks["sold_out"], blocks["games"]).columns("sold_out")
    table |= {"due": blocks["stoxx_due"].sum(axis=0)}
    table |= share(blocks["stoxx_missed"], blocks["stoxx_due"]).columns("missed")
    return titled(pd.DataFrame(table), "stoxx_result", shares=("sold_out", "missed"))
