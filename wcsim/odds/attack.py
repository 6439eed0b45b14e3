"""One attack: sort both sides, pair highest with highest, ties go to the defender."""

from collections import defaultdict
from fractions import Fraction
from functools import cache
from math import comb

Cards = tuple[int, ...]


def attack_kills(
    dice: int, sides: int, attacker_cards: Cards = (), defender_cards: Cards = ()
) -> tuple[Fraction, ...]:
    """The chance that 0, 1 ... `dice` defenders die. Each card replaces one die of its side."""
    ways = kill_ways(dice, sides, attacker_cards, defender_cards)
    return tuple(Fraction(count, sum(ways)) for count in ways)


@cache
def kill_ways(
    dice: int, sides: int, attacker_cards: Cards = (), defender_cards: Cards = ()
) -> tuple[int, ...]:
    """How many of the possible rolls kill 0, 1 ... `dice` defenders.

    Both sorted rows are laid out from the highest number down, the defender's first at each
    number. An attacker then kills exactly when the place opposite is still empty, so the state is
    only the length of each row and the kills so far.
    """
    if max(len(attacker_cards), len(defender_cards)) > dice:
        raise ValueError(f"more cards than the {dice} dice: a card replaces one die")
    ways = {(0, 0, 0): 1}
    for number in sorted({*range(1, sides + 1), *attacker_cards, *defender_cards}, reverse=True):
        attacker_growth = row_growth(dice, sides, attacker_cards, number)
        defender_growth = row_growth(dice, sides, defender_cards, number)
        answered: defaultdict[tuple[int, int, int], int] = defaultdict(int)
        for (attackers, defenders, kills), count in ways.items():
            for longer, choices in defender_growth[defenders]:
                answered[attackers, longer, kills] += count * choices
        ways = defaultdict(int)
        for (attackers, defenders, kills), count in answered.items():
            faced = max(attackers, defenders)
            for longer, choices in attacker_growth[attackers]:
                ways[longer, defenders, kills + max(longer - faced, 0)] += count * choices
    return tuple(ways[dice, dice, kills] for kills in range(dice + 1))


def row_growth(dice: int, sides: int, cards: Cards, number: int) -> list[list[tuple[int, int]]]:
    """By a row's length above `number`: each length with it, and the ways to get there."""
    cards_here = cards.count(number)
    cards_to_come = sum(card <= number for card in cards)
    growth = []
    for length in range(dice + 1):
        unplaced = dice - length - cards_to_come
        showing = range(unplaced + 1) if number <= sides else range(1)
        growth.append(
            [(length + cards_here + n, comb(unplaced, n)) for n in showing if unplaced >= 0]
        )
    return growth
