"""Experts who learned apart, and settled on two ways of playing."""

from typing import NamedTuple

import numpy as np

from wcsim.message import Message
from wcsim.runner.experts import PRACTICE
from wcsim.runner.run import Basics

# What `Basics.by_expert` holds, and the least gap in it that a table would notice.
_LEAST_GAPS = {"purchases": 3, "wars": 4, "rounds": 15}
# The gap is this part of the higher figure, and so many times the spread within either side.
_OF_THE_HIGHER, _TIMES_THE_SPREAD = 0.35, 2
# A side of short courses alone shows too little practice, and not another way to play.
_LONG_PRACTICE = 0.5
_FEWEST_GAMES = 200


class TwoWays(NamedTuple):
    """The mean of a figure with the experts on either side."""

    figure: str
    low: float
    high: float
    low_count: int
    high_count: int

    @property
    def in_words(self) -> Message:
        return Message(f"two_ways.{self.figure}", **self._asdict())


def two_ways(basics: Basics | None) -> TwoWays | None:
    if basics is None or not basics.by_expert or basics.games < _FEWEST_GAMES:
        return None
    is_long = np.array(PRACTICE) >= _LONG_PRACTICE
    for (figure, least), each in zip(
        _LEAST_GAPS.items(), np.transpose(basics.by_expert), strict=True
    ):
        ordered = np.sort(each[is_long])
        below = np.diff(ordered).argmax()
        is_low = each <= ordered[below : below + 2].mean()
        if is_low.all():
            continue
        low, high = each[is_low], each[~is_low]
        spread = max(np.ptp(low), np.ptp(high))
        if high.min() - low.max() > max(
            least, _OF_THE_HIGHER * high.mean(), _TIMES_THE_SPREAD * spread
        ):
            return TwoWays(figure, float(low.mean()), float(high.mean()), len(low), len(high))
    return None
