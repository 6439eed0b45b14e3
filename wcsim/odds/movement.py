"""The sum of the movement dice."""

from functools import cache

from wcsim.scenario.model.scenario import Scenario


@cache
def sum_ways(dice: int, sides: int) -> tuple[int, ...]:
    """By sum, from 0 to the highest: how many of the equally likely throws show it."""
    if dice == 0:
        return (1,)
    fewer = sum_ways(dice - 1, sides)
    return tuple(sum(fewer[max(total - sides, 0) : total]) for total in range(dice * sides + 1))


def move_ways(scenario: Scenario) -> tuple[int, ...]:
    return sum_ways(scenario.house.move_dice, scenario.rules.move_die)


def rolled_moves(scenario: Scenario) -> range:
    return range(scenario.house.move_dice, len(move_ways(scenario)))
