"""Red's lead, which is its share of wins less Blue's, and where that lead comes from.

Games are independent, also from setup to setup, so counts are all that the intervals need.
"""

from collections.abc import Mapping
from math import hypot, sqrt
from typing import NamedTuple

import numpy as np

from wcsim.globe_chess.match import MIRRORS, Setup
from wcsim.globe_chess.play import Ending
from wcsim.message import Judgement
from wcsim.stats.estimates import Array, Interval, critical_value, share

# How each setup's lead counts towards an effect: printed, first move, armies, both swapped.
_SIGNS = {
    "first_move": (1, -1, 1, -1),
    "army": (1, 1, -1, -1),
    "bot": (1, 1, 1, 1),
    "interplay": (1, -1, -1, 1),
}


class Wins(NamedTuple):
    red: int
    blue: int
    draw: int

    @property
    def games(self) -> int:
        return sum(self)


def wins_of(endings: Array) -> Wins:
    red, blue = int(endings[Ending.RED_MATES]), int(endings[Ending.BLUE_MATES])
    return Wins(red, blue, int(endings.sum()) - red - blue)


def share_of(count: int, games: int) -> Interval:
    """One block of independent games, for which `share` is Wilson's plain interval."""
    return Interval(*map(float, share(np.array([count]), np.array([games]))))


def lead(score: Wins) -> Interval:
    """Bonett and Price's interval: one more win for each side keeps it honest near 0 and 100%."""
    games = score.games + 2
    red, blue = (score.red + 1) / games, (score.blue + 1) / games
    reach = critical_value(None) * sqrt((red + blue - (red - blue) ** 2) / games)
    value = (score.red - score.blue) / score.games
    return Interval(value, max(red - blue - reach, -1.0), min(red - blue + reach, 1.0))


def with_mirrors(played: Mapping[Setup, Wins]) -> dict[Setup, Wins]:
    """All four setups. One that was not played is its mirror image, with the colours changed."""
    scores = {}
    for setup in Setup:
        if setup in played:
            scores[setup] = played[setup]
        else:
            red, blue, draw = played[MIRRORS[setup]]
            scores[setup] = Wins(blue, red, draw)
    return scores


def effects(played: Mapping[Setup, Wins]) -> dict[str, Interval]:
    """Parts that add up to Red's lead in the printed setup.

    A mirror image is the same games again, so it adds no precision. With equal bots, the parts
    `bot` and `interplay` are 0 by that symmetry.
    """
    leads = {setup: lead(score) for setup, score in played.items()}
    names = list(_SIGNS) if len(played) == len(Setup) else ["first_move", "army"]
    signs = {name: dict(zip(Setup, _SIGNS[name], strict=True)) for name in names}
    return {
        name: _signed_mean([(signs[name][setup], each) for setup, each in leads.items()])
        for name in names
    }


def _signed_mean(terms: list[tuple[int, Interval]]) -> Interval:
    """The distances to the terms' ends add in squares, on each side apart."""
    signed = [x if sign > 0 else Interval(-x.value, -x.high, -x.low) for sign, x in terms]
    total = sum(x.value for x in signed)
    down = hypot(*(x.value - x.low for x in signed))
    up = hypot(*(x.high - x.value for x in signed))
    return Interval(total, total - down, total + up).times(1 / len(signed))


class Favoured(Judgement):
    RED = "red"
    BLUE = "blue"
    UNCLEAR = "unclear"


def favours(interval: Interval) -> Favoured:
    if interval.low > 0:
        return Favoured.RED
    return Favoured.BLUE if interval.high < 0 else Favoured.UNCLEAR
