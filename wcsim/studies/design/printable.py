"""What a publisher would print: round numbers, like cards alike, and better cities dearer."""

from collections.abc import Sequence

import numpy as np

from wcsim.scenario.model.board import BoardField
from wcsim.scenario.model.words import Kind

_ROUND = (10, 12, 15, 18, 20, 25, 30, 35, 40, 50, 60, 70, 80)
_ROUND_NUMBERS = (*range(1, 7), 8, *(x * 10**power for power in range(7) for x in _ROUND))


def round_numbers(low: float, high: float, step: int = 1) -> list[int]:
    """Those that are multiples of the step, such as 1,200, 1,500, 1,800, 2,000 and 2,500."""
    return [each for each in _ROUND_NUMBERS if low <= each <= high and each % step == 0]


def like_cards(properties: Sequence[BoardField]) -> list[list[BoardField]]:
    """Groups with the same price and fees, which change together."""
    groups: dict[object, list[BoardField]] = {}
    for field in properties:
        groups.setdefault((field.kind, field.price, field.fees), []).append(field)
    return list(groups.values())


def _undercuts(cities: Sequence[BoardField]) -> np.ndarray:
    """For each pair: whether the first has the higher fees, and yet the lower price."""
    fees, prices = np.array([x.fees[-1] for x in cities]), np.array([x.price for x in cities])
    undercuts: np.ndarray = np.greater.outer(fees, fees) & np.less.outer(prices, prices)
    return undercuts


def keeps_order(old: Sequence[BoardField], new: Sequence[BoardField]) -> bool:
    """No city with higher fees has become the cheaper of two. Both are whole boards."""
    cities = [(a, b) for a, b in zip(old, new, strict=True) if a.kind == b.kind == Kind.CITY]
    before, after = [a for a, _ in cities], [b for _, b in cities]
    return not (_undercuts(after) & ~_undercuts(before)).any()
