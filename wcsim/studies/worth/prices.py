"""Whether each property is a good buy, and its break-even price, by experiment.

In each game some properties are put on trial: the first player who is offered one and can pay
must buy or decline it by lot. Most games keep the printed prices, and give the buy edge. The others
draw prices, first the same everywhere and then around each result. The fair price is where buying
and declining win equally often.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from wcsim.analysis.breakdowns import alarms_of
from wcsim.engine.state.tally import WHOLE_WIN
from wcsim.message import Judgement, Message
from wcsim.option_names import option_name
from wcsim.result import Result, titled
from wcsim.runner.match import Match, fresh_seed
from wcsim.runner.runner import Runner
from wcsim.scenario.model.board import BoardField
from wcsim.scenario.model.limits import MAX_AMOUNT, MONEY_STEP
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.overrides.apply import rounding_step
from wcsim.stats.crossing import Crossing, fit_crossing
from wcsim.stats.estimates import Array, Interval, divide, ratio
from wcsim.studies.worth.buy_edge import Edges, measure_edges
from wcsim.studies.worth.buy_edge import PriceVerdict as PriceVerdict

DEFAULT_GAMES = 600_000
# A buy within this factor of the board's median one is in line.
TOLERANCE = 1.2

# Parts of the games. The rest try the prices near each first result.
_PRINTED, _WIDE = 0.65, 0.1
# As parts of a player's purse.
_WIDE_PRICES = np.array([0, 0.15, 0.3, 0.55, 0.85])
_NEAR_PRICES = np.array([-0.1, -0.05, 0, 0.05, 0.1])
_REACH = 0.35
_FEWEST_PER_ARM = 10
_MOSTLY_OPEN = 2 / 3
# A table shuns a property that it surely buys on fewer of the offers than this.
_MOST_OFFERS = 0.5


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


def _printable(prices: Array, step: int) -> Array:
    return np.clip(np.round(prices / step) * step, 0, MAX_AMOUNT).astype(int)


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

    def sure_bounds(self, index: int, near: Crossing | None, errors: Sequence[float]) -> Interval:
        """For verdicts. Where the line near the fair price is too flat to give an end, the line
        through all the prices tried may still prove one."""
        whole, comparisons = self.crossing(index, None, 0), len(self.prices)
        if near is None or whole is None:
            return Interval(np.nan, np.nan, np.nan)
        ends = np.array(near.interval(comparisons, errors))
        further = whole.interval(2 * comparisons, errors)
        return Interval(*np.where(np.isnan(ends), further, ends).tolist())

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
    runner: Runner, match: Match, prices: Array, games: int, stream: str
) -> TrialResults:
    positions = [field.position for field in match.scenario.properties]
    trials = {
        position: tuple(row) for position, row in zip(positions, prices.tolist(), strict=True)
    }
    (run,) = runner.play_each(
        [match.but(trials=trials, seed=fresh_seed(match.seed, stream))], games
    )
    return TrialResults(prices, run.every_block["trials"][:, positions])


def prices(runner: Runner, match: Match, games: int) -> Result:
    return prices_and_edges(runner, match, games)[0]


def prices_and_edges(runner: Runner, match: Match, games: int) -> tuple[Result, Edges]:
    properties, purse = match.scenario.properties, _purse(match.played)
    printed, first = (max(int(games * part), 1) for part in (_PRINTED, _WIDE))
    step = rounding_step(match.scenario, "properties.all.price")
    runner.expect(games)
    edges = measure_edges(runner, match, printed)
    listed = np.array([[field.price] for field in properties])
    as_printed = TrialResults(listed, edges.cells[:, :, None])
    wide = _printable(np.tile(_WIDE_PRICES * purse, (len(properties), 1)), step)
    results = as_printed + _experiment(runner, match, wide, first, "wide prices")
    rough = [results.crossing(index, None, 0) for index in range(len(properties))]
    centres = np.array([_WIDE_PRICES[2] * purse if each is None else each.value for each in rough])
    if (rest := games - printed - first) > 0:
        near = np.maximum(centres, -_NEAR_PRICES[0] * purse)[:, None] + _NEAR_PRICES * purse
        results += _experiment(runner, match, _printable(near, step), rest, "near prices")
    found = [
        results.crossing(index, centre, _REACH * purse) for index, centre in enumerate(centres)
    ]
    typical, errors = _typical_ratio(properties, found), [each.error for each in found if each]
    rows = [
        _row(
            field,
            crossing.interval(1, errors) if crossing else None,
            typical,
            results.sure_bounds(index, crossing, errors),
        )
        | _reach_of(results, index, crossing)
        | edges.columns(index)
        for index, (field, crossing) in enumerate(zip(properties, found, strict=True))
    ]
    table = pd.DataFrame(rows)
    table = table.sort_values("ratio", ascending=False, kind="stable", ignore_index=True)
    usual = [] if np.isnan(typical.value) else [Message("remark.usual_ratio", ratio=typical.value)]
    about: dict[str, Any] = {"count": len(table), "bot": match.bots[0].name, "remarks": usual}
    titled(table, "prices_result", shares=("can_pay", "buy_edge", "bought"), **about)
    table.attrs["shown"] = ("name", "price", "buy_edge", "verdict", "bought", "fair_price", "flag")
    table.attrs["hidden"] = ("bought_low", "bought_high")
    meta = runner.meta(match) | {
        "typical_ratio": None if np.isnan(typical.value) else typical.value,
        "price_step": step,
        "lineup": match.lineup,
    }
    notes = [
        *alarms_of(runner, match),
        *open_verdicts(table),
        *_summary(table),
        *shunned_bargains(table),
        *match.scenario.notes,
    ]
    return Result(meta, {"prices": table, "out_of_line": _out_of_line(table)}, notes), edges


def open_verdicts(prices: pd.DataFrame) -> list[str]:
    """A note, if most are open. Silence would read as if the prices were right."""
    count = prices["verdict"].isin([PriceVerdict.UNCLEAR, PriceVerdict.NOT_MEASURED]).sum()
    if count <= _MOSTLY_OPEN * len(prices):
        return []
    return [Message("note.open_prices", count=count, total=len(prices), games=option_name("games"))]


def _summary(prices: pd.DataFrame) -> list[str]:
    count = (prices["verdict"] == PriceVerdict.FAIR).sum()
    return [Message("note.leave_prices", count=count, total=len(prices))] if count else []


def shunned_bargains(prices: pd.DataFrame) -> list[str]:
    """A note, where the experiment and the table's own play disagree."""
    bargains = prices[prices["verdict"] == PriceVerdict.UNDERPRICED]
    names = list(bargains["name"][bargains["bought_high"] < _MOST_OFFERS])
    return [Message("note.shunned_bargains", names=names)] if names else []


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
    if sure.low >= usual.value / TOLERANCE and sure.high <= usual.value * TOLERANCE:
        return AgainstBoard.IN_LINE
    apart = fair.low > usual.high or fair.high < usual.low
    far = not usual.value / TOLERANCE <= fair.value <= usual.value * TOLERANCE
    # An open end of an interval is NaN, and proves nothing.
    if apart and far and (sure.low > usual.value or sure.high < usual.value):
        return AgainstBoard.CHEAP if sure.low > usual.value else AgainstBoard.DEAR
    return AgainstBoard.UNCLEAR


def _row(
    field: BoardField, fair: Interval | None, typical: Interval, sure: Interval
) -> dict[str, Any]:
    against_board = AgainstBoard.NOT_MEASURED
    if fair is not None and typical.value > 0:
        against_board = _against_board(fair, sure, typical.times(field.price))
    fair = fair or Interval(np.nan, np.nan, np.nan)
    row = {"name": field.name, "price": field.price, "fair_price": fair.value}
    row |= {"verdict": None}  # keeps its released place; the buy edge decides it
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
