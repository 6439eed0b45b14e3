"""The odds of a war without cards, as arrays for the engine and the bots."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from wcsim.odds.attack import attack_kills
from wcsim.odds.war import Position, War
from wcsim.scenario.model.settings import Rules

__all__ = ["WarTable", "attack_kills", "war_table"]


@dataclass(frozen=True)
class WarTable:
    """Read-only arrays indexed [attacks_left, army, garrison].

    The army index ends at attacks x most_garrison, since a larger army fares no better. The
    attacker maximises the chance of capture, then minimises losses, and stops once capture is
    impossible.
    """

    capture_by_dice: NDArray[np.float64]  # last index: dice now, then best play; 0 if illegal
    capture: NDArray[np.float64]
    best_dice: NDArray[np.float64]  # 0 when there is nothing to attack or capture is impossible
    losses: NDArray[np.float64]  # attackers expected to die
    kills: NDArray[np.float64]  # defenders expected to die


def war_table(rules: Rules, most_garrison: int) -> WarTable:
    return _war_table(rules.combat_die, rules.combat_dice_cap, rules.attacks, most_garrison)


@lru_cache(maxsize=64)
def _war_table(sides: int, cap: int, attacks: int, most_garrison: int) -> WarTable:
    shape = (attacks + 1, attacks * most_garrison + 1, most_garrison + 1)
    by_dice = np.zeros((*shape, most_garrison + 1))
    capture, best_dice, losses, kills = (np.zeros(shape) for _ in range(4))
    war = War(sides, cap, most_garrison)
    for at in np.ndindex(shape):
        position = Position(at[0], at[1], at[2])
        best = war.best(position)
        capture[at] = best.captured / best.whole
        best_dice[at] = best.dice
        losses[at] = best.lost / best.whole
        kills[at] = best.killed / best.whole
        for plan in war.options(position):
            by_dice[*at, plan.dice] = plan.captured / plan.whole
    arrays = by_dice, capture, best_dice, losses, kills
    for array in arrays:
        array.setflags(write=False)
    return WarTable(*arrays)
