"""Break-even prices, by experiment.

In each game some properties are put on trial: they get a random price, and the first player who
is offered one and can pay must buy or decline it by lot. The fair price is where both win equally
often. A first stage tries the same prices everywhere; the second tries prices around each result.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from wcsim.engine.state.tally import WHOLE_WIN
from wcsim.message import Judgement, Message
from wcsim.option_names import option_name
from wcsim.result import Result, titled
from wcsim.runner.match import Match, fresh_seed
from wcsim.runner.runner import Runner
from wcsim.scenario.model.board import BoardField
from wcsim.scenario.model.limits import MAX_AMOUNT, MONEY_STEP
from wcsim.scenario.model.scenario import Scenario
from wcsim.stats.crossing import Crossing, fit_crossing
from wcsim.stats.estimates import Array, Interval, divide, ratio

DEFAULT_GAMES = 1_000_000
# A price within this factor of the fair one counts as fair.
TOLERANCE = 1.2

_FIRST_STAGE = 0.2
# As parts of a player's purse.
_WIDE_PRICES = np.array([0, 0.15, 0.3, 0.55, 0.85])
_NEAR_PRICES = np.array([-0.1, -0.05, 0, 0.05, 0.1])
_REACH = 0.35
_FEWEST_PER_ARM = 10
_MOSTLY_OPEN = 2 / 3


class PriceVerdict(Judgement):
    """A price against its own fair price."""

    UNDERPRICED = "underpriced"
    OVERPRICED = "overpriced"
    FAIR = "fair"
    UNCLEAR = "cannot tell"
    NOT_MEASURED = "not measured"


class AgainstBoard(Judgement):
    """A buy against the board's median one."""

    CHEAP = "cheap"
    DEAR = "dear"
    IN_LINE = "in line"
    UNCLEAR = "cannot tell"
    NOT_MEASURED = "not measured"


class PriceFlag(Judgement):
    """A reason to doubt a fair price. A cell may hold several, parted by semicolons."""

    BELOW_TRIED = "below the prices tried"
    ABOVE_TRIED = "above the prices tried"
    UNAFFORDABLE = "beyond what most can pay"


def _purse(scenario: Scenario) -> int:
    return max(scenario.start.cash, 2 * scenario.bonus.cash, 20 * MONEY_STEP)


def _printable(prices: Array) -> Array:
    return np.clip(np.round(prices / MONEY_STEP) * MONEY_STEP, 0, MAX_AMOUNT).astype(int)


@dataclass(frozen=True)
class TrialResults:
    """Prices by property and level; the engine's trial tallies by block, property and level."""

    prices: Array
    cells: Array

    def __add__(self, other: "TrialResults") -> "TrialResults":
        return TrialResults(
            np.hstack([self.prices, other.prices]),
            np.concatenate([self.cells, other.cells], axis=2),
        )

    def crossing(self, index: int, centre: float | None, reach: float) -> Crossing | None:
        """Prices far from the centre count for less, in case the gain is not a straight line."""
        cells, prices = self.cells[:, index], self.prices[index]
        counts = cells["players"].sum(axis=0).min(axis=-1)
        used = counts >= _FEWEST_PER_ARM
        if len(set(prices[used])) < 2:
            return None
        bought, declined = (
            ratio(cells["wins"][:, used, arm] / WHOLE_WIN, cells["players"][:, used, arm])
            for arm in (1, 0)
        )
        nearness = 1 if centre is None else 1 / (1 + ((prices[used] - centre) / reach) ** 2)
        return fit_crossing(prices[used], bought - declined, counts[used] * nearness)

    def sure_bounds(self, index: int, near: Crossing | None, comparisons: int) -> Interval:
        """For verdicts. Where the line near the fair price is too flat to give an end, the line
        through all the prices tried may still prove one."""
        whole = self.crossing(index, None, 0)
        if near is None or whole is None:
            return Interval(np.nan, np.nan, np.nan)
        ends = np.array(near.interval(comparisons))
        return Interval(*np.where(np.isnan(ends), whole.interval(2 * comparisons), ends).tolist())

    def can_pay(self, index: int, price: float) -> float:
        """The share of those first offered the property who had this much cash."""
        cells = self.cells[:, index]
        able = cells["players"].sum(axis=(0, 2))
        offered = able + cells["too_poor"].sum(axis=0)
        order = np.argsort(self.prices[index])
        order = order[offered[order] > 0]
        return float(
            np.interp(price, self.prices[index][order], (able / np.maximum(offered, 1))[order])
        )


def _experiment(
    runner: Runner, match: Match, prices: Array, games: int, stage: int
) -> TrialResults:
    positions = [field.position for field in match.scenario.properties]
    trials = {
        position: tuple(row) for position, row in zip(positions, prices.tolist(), strict=True)
    }
    run = runner.play(match.but(trials=trials, seed=fresh_seed(match.seed, stage)), games)
    return TrialResults(prices, run.all_blocks["trials"][:, positions])


def prices(runner: Runner, match: Match, games: int) -> Result:
    """No price that is tried depends on the printed one."""
    properties, purse = match.scenario.properties, _purse(match.scenario)
    first_games = max(int(games * _FIRST_STAGE), 1)
    runner.expect(games)
    wide = _printable(np.tile(_WIDE_PRICES * purse, (len(properties), 1)))
    results = _experiment(runner, match, wide, first_games, 0)
    rough = [results.crossing(index, None, 0) for index in range(len(properties))]
    centres = np.array([_WIDE_PRICES[2] * purse if each is None else each.value for each in rough])
    if games > first_games:
        near = np.maximum(centres, -_NEAR_PRICES[0] * purse)[:, None] + _NEAR_PRICES * purse
        results += _experiment(runner, match, _printable(near), games - first_games, 1)
    found = [
        results.crossing(index, centre, _REACH * purse) for index, centre in enumerate(centres)
    ]
    typical = _typical_ratio(properties, found)
    rows = [
        _row(field, crossing, typical, results.sure_bounds(index, crossing, len(properties)))
        | _reach_of(results, index, crossing)
        for index, (field, crossing) in enumerate(zip(properties, found, strict=True))
    ]
    table = pd.DataFrame(rows).sort_values(
        "ratio", ascending=False, kind="stable", ignore_index=True
    )
    titled(table, "prices_result", shares=("can_pay",), typical=typical.value, count=len(table))
    table.attrs["hidden"] = ("kind", "position", "can_pay", "trials")
    meta = runner.meta(match) | {
        "typical_ratio": None if np.isnan(typical.value) else typical.value
    }
    notes = [*open_verdicts(table), *match.scenario.notes]
    return Result(meta, {"prices": table, "out_of_line": _out_of_line(table)}, notes)


def open_verdicts(prices: pd.DataFrame) -> list[str]:
    """A note, if most are open. Silence would read as if the prices were right."""
    count = prices["verdict"].isin([PriceVerdict.UNCLEAR, PriceVerdict.NOT_MEASURED]).sum()
    if count <= _MOSTLY_OPEN * len(prices):
        return []
    return [Message("note.open_prices", count=count, total=len(prices), games=option_name("games"))]


def _out_of_line(prices: pd.DataFrame) -> pd.DataFrame:
    """Oceans may all be bargains, and would then hide a city that is one among cities."""
    measured = prices.dropna(subset="ratio")
    usual = measured.groupby("kind")["ratio"].transform("median").where(lambda ratio: ratio > 0)
    ends = (measured[f"ratio{end}"] / usual for end in ("", "_low", "_high"))
    table = measured[["name", "kind", "price"]].assign(**Interval(*ends).columns("value_for_money"))
    table = table.sort_values("value_for_money", ascending=False, kind="stable", ignore_index=True)
    return titled(table, "out_of_line")


def _typical_ratio(properties: list[BoardField], found: list[Crossing | None]) -> Interval:
    """The median is an estimate too. It lies between the medians of the intervals' ends."""
    ratios = [
        each.interval().times(1 / field.price)
        for field, each in zip(properties, found, strict=True)
        if each and field.price
    ]
    if not ratios:
        return Interval(np.nan, np.nan, np.nan)
    values, lows, highs = np.array(ratios).T
    ends = np.nan_to_num(lows, nan=0), np.nan_to_num(highs, nan=np.inf)
    return Interval(*(float(np.median(each)) for each in (values, *ends)))


def _against_board(fair: Interval, sure: Interval, usual: Interval) -> AgainstBoard:
    """`usual` is the fair price that it would have at the board's median ratio."""
    verdict = _judge(sure, usual.value)
    if verdict == PriceVerdict.FAIR:
        return AgainstBoard.IN_LINE
    apart = fair.low > usual.high or fair.high < usual.low
    far = not usual.value / TOLERANCE <= fair.value <= usual.value * TOLERANCE
    if verdict == PriceVerdict.UNCLEAR or not (apart and far):
        return AgainstBoard.UNCLEAR
    return AgainstBoard.CHEAP if verdict == PriceVerdict.UNDERPRICED else AgainstBoard.DEAR


def _judge(fair: Interval, price: float) -> PriceVerdict:
    """An open end of the interval is NaN, and proves nothing."""
    if fair.low >= price / TOLERANCE and fair.high <= price * TOLERANCE:
        return PriceVerdict.FAIR
    if fair.low > price:
        return PriceVerdict.UNDERPRICED
    return PriceVerdict.OVERPRICED if fair.high < price else PriceVerdict.UNCLEAR


def _row(
    field: BoardField, crossing: Crossing | None, typical: Interval, sure: Interval
) -> dict[str, Any]:
    fair = Interval(np.nan, np.nan, np.nan)
    verdict, against_board = PriceVerdict.NOT_MEASURED, AgainstBoard.NOT_MEASURED
    if crossing is not None:
        fair = crossing.interval()
        verdict = _judge(sure, field.price)
        if typical.value > 0:
            against_board = _against_board(fair, sure, typical.times(field.price))
    row = {"name": field.name, "price": field.price, "fair_price": fair.value}
    row |= {"verdict": verdict.value}
    row |= fair.columns("fair_price") | fair.times(divide(1, field.price)).columns("ratio")
    return row | {
        "against_board": against_board.value,
        "kind": field.kind.word,
        "position": field.position,
    }


def _reach_of(results: TrialResults, index: int, crossing: Crossing | None) -> dict[str, Any]:
    trials = int(results.cells["players"][:, index].sum())
    if crossing is None:
        return {"flag": None, "can_pay": np.nan, "trials": trials}
    can_pay = results.can_pay(index, crossing.value)
    flags = {
        PriceFlag.BELOW_TRIED: crossing.side < 0,
        PriceFlag.ABOVE_TRIED: crossing.side > 0,
        PriceFlag.UNAFFORDABLE: can_pay < 0.5,
    }
    flag = "; ".join(each.value for each, applies in flags.items() if applies)
    return {"flag": flag or None, "can_pay": can_pay, "trials": trials}
