"""The defender's choice of cards, made after seeing the attacker's dice."""

from collections import Counter
from functools import lru_cache
from itertools import combinations_with_replacement
from math import comb, factorial, prod

import numpy as np
from numpy.typing import NDArray

from wcsim.odds.attack import Cards


def sorted_roll_count(dice: int, sides: int) -> int:
    return comb(sides + dice - 1, dice)


def answered_ways(
    dice: int, sides: int, attacker_cards: Cards, harms: dict[Cards, list[int]]
) -> dict[Cards, list[int]]:
    """For each answer, the rolls of both sides in which it is played and 0, 1 ... defenders die.

    `harms` gives each answer's harm to the defender by the number who die. Against each of the
    attacker's rolls the defender plays the least harmful answer, the first among equals. A card
    counts as a die that shows it on every side, so all counts add up to sides ** (2 * dice).
    """
    _, weights = _rows(dice, sides, attacker_cards)
    ways = [_ways_by_row(dice, sides, attacker_cards, answer) for answer in harms]
    # Harms are exact integers beyond 64 bits, hence object arrays.
    expected = [
        by_row @ np.array(harm, dtype=object)
        for by_row, harm in zip(ways, harms.values(), strict=True)
    ]
    chosen = np.argmin(expected, axis=0)
    return {
        answer: ((weights * (chosen == index)) @ ways[index]).tolist()
        for index, answer in enumerate(harms)
    }


@lru_cache(maxsize=256)
def _rows(dice: int, sides: int, cards: Cards) -> tuple[NDArray[np.int8], NDArray[np.int64]]:
    """Every sorted row that one side can show, and the number of rolls that give it."""
    rolled = dice - len(cards)
    rolls = list(combinations_with_replacement(range(1, sides + 1), rolled))
    orders = [factorial(rolled) // prod(map(factorial, Counter(roll).values())) for roll in rolls]
    rows = np.array([sorted(roll + cards) for roll in rolls], dtype=np.int8)
    return rows, np.array(orders, dtype=np.int64) * sides ** len(cards)


@lru_cache(maxsize=2048)
def _ways_by_row(
    dice: int, sides: int, attacker_cards: Cards, defender_cards: Cards
) -> NDArray[np.int64]:
    """Indexed [attacker's row, kills]: how many of the defender's rolls end that way."""
    rows, _ = _rows(dice, sides, attacker_cards)
    answers, weights = _rows(dice, sides, defender_cards)
    kills = np.zeros((len(rows), len(answers)), dtype=np.int8)
    for place in range(dice):
        kills += rows[:, place, None] > answers[:, place]
    return np.array([np.bincount(row, weights, dice + 1) for row in kills], dtype=np.int64)
