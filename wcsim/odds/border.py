"""Crossing a border: one die per Corpz, which must show more than the border number."""

from fractions import Fraction
from functools import cache

from wcsim.scenario.model.words import WIN


@cache
def cross_chance(border: int, sides: int, card: int = 0) -> Fraction:
    """One Corpz's chance. A numbered card adds to its die, and a win card needs no roll."""
    if card == WIN:
        return Fraction(1)
    return Fraction(min(max(sides + card - border, 0), sides), sides)


@cache
def placed_distribution(
    border: int, dice: int, sides: int, cards: tuple[int, ...] = ()
) -> tuple[Fraction, ...]:
    """The chance that 0, 1 ... `dice` Corpz cross, with each of `cards` on a die of its own."""
    if len(cards) > dice:
        raise ValueError(f"{len(cards)} cards on {dice} dice: a die takes one card at most")
    chances = [Fraction(1)]
    for card in cards + (0,) * (dice - len(cards)):
        cross = cross_chance(border, sides, card)
        chances = [
            same * (1 - cross) + one_fewer * cross
            for same, one_fewer in zip([*chances, Fraction()], [Fraction(), *chances], strict=True)
        ]
    return tuple(chances)


def capped(chances: tuple[Fraction, ...], most: int) -> tuple[Fraction, ...]:
    """The distribution of a count when anything above `most` counts as `most`."""
    if len(chances) <= most:
        return chances
    return (*chances[:most], sum(chances[most:], Fraction()))


def mean(chances: tuple[Fraction, ...]) -> Fraction:
    """The expected count, from the chance of 0, 1, 2 ..."""
    return sum((count * chance for count, chance in enumerate(chances)), Fraction())
