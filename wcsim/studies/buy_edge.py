"""The win chance gained by buying a property at its printed price, rather than declining it."""

from typing import Any

import numpy as np

from wcsim.engine.state.tally import WHOLE_WIN
from wcsim.message import Judgement
from wcsim.runner.match import Match
from wcsim.stats.estimates import Array, Interval, ratio
from wcsim.studies.learning_luck import BUY_EDGE_LUCK, with_luck

# No table would notice a smaller edge.
NEGLIGIBLE_EDGE = 0.02
_FEWEST_PER_ARM = 30


class PriceVerdict(Judgement):
    """A printed price, by its buy edge."""

    UNDERPRICED = "underpriced"
    OVERPRICED = "overpriced"
    FAIR = "fair"
    UNCLEAR = "cannot tell"
    NOT_MEASURED = "not measured"


def judge_edge(edge: Interval, sure: Interval) -> PriceVerdict:
    """`sure` holds for all properties at once, since a false alarm costs a reprint."""
    if edge.low >= -NEGLIGIBLE_EDGE and edge.high <= NEGLIGIBLE_EDGE:
        return PriceVerdict.FAIR
    if sure.low > 0 and edge.value > NEGLIGIBLE_EDGE:
        return PriceVerdict.UNDERPRICED
    if sure.high < 0 and edge.value < -NEGLIGIBLE_EDGE:
        return PriceVerdict.OVERPRICED
    return PriceVerdict.UNCLEAR


def edge_columns(cells: Array, match: Match) -> dict[str, Any]:
    """From one property's trials at its printed price, by block."""
    if cells["players"].sum(axis=0).min() < _FEWEST_PER_ARM:
        missing = Interval(np.nan, np.nan, np.nan)
        return {"verdict": PriceVerdict.NOT_MEASURED.value} | missing.columns("buy_edge")
    declined, bought = (
        ratio(cells["wins"][:, arm] / WHOLE_WIN, cells["players"][:, arm]) for arm in (0, 1)
    )
    edge, count = bought - declined, len(match.scenario.properties)
    verdict = judge_edge(*(with_luck(edge, BUY_EDGE_LUCK, match, each) for each in (1, count)))
    return {"verdict": verdict.value} | edge.interval().columns("buy_edge")
