"""Craps on two d6, whatever the combat die. Both bets pay even money, and 12 wins for not-pass."""

from fractions import Fraction

PASS_AT_ONCE = (7, 11)
POINTS = (4, 5, 6, 8, 9, 10)


def total_chance(total: int) -> Fraction:
    return Fraction(6 - abs(total - 7), 36)


def pass_chance_after(first_roll: int) -> Fraction:
    """A point passes if it comes again before a 7."""
    if first_roll not in POINTS:
        return Fraction(first_roll in PASS_AT_ONCE)
    return total_chance(first_roll) / (total_chance(first_roll) + total_chance(7))


def pass_chance() -> Fraction:
    return sum((total_chance(roll) * pass_chance_after(roll) for roll in range(2, 13)), Fraction())


def expected_gain(on_pass: bool, opening: int, on_point: int) -> Fraction:
    """The mean profit of a stake of `opening` that becomes `on_point` once a point is set."""
    gain = Fraction()
    for roll in range(2, 13):
        stake = on_point if roll in POINTS else opening
        gain += total_chance(roll) * stake * (2 * pass_chance_after(roll) - 1)
    return gain if on_pass else -gain
