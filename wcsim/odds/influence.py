"""Resisting an enemy influence: roll the movement die again and beat the arrival number."""

from fractions import Fraction


def conversion_chance(arrival: int, sides: int) -> Fraction:
    """The chance of losing Corpz. A Leader card can bring an arrival above the die's sides."""
    return Fraction(min(arrival, sides), sides)
