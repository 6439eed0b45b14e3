"""Resisting an enemy influence: roll the movement dice again and beat the arrival number."""

from fractions import Fraction

from wcsim.odds.movement import sum_ways


def conversion_chance(arrival: int, sides: int, dice: int = 1) -> Fraction:
    """The chance of losing Corpz. A Leader card can bring an arrival that no roll shows."""
    return Fraction(sum(sum_ways(dice, sides)[: arrival + 1]), sides**dice)
