"""The odds of a war without cards, as arrays for the engine and the bots."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from wcsim.odds.attack import attack_kills, kill_ways
from wcsim.scenario.settings import Rules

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
    capture[:, 1:, 0] = 1
    unit = sides ** (2 * most_garrison)
    later: dict[tuple[int, int], tuple[int, int, int]] = {}
    for left in range(1, attacks + 1):
        whole = unit ** (left - 1)
        now = {}
        for army in range(1, shape[1]):
            for garrison in range(1, most_garrison + 1):
                options = []
                for dice in range(1, min(army, garrison, cap or garrison) + 1):
                    won = lost = killed = 0
                    for dead, ways in enumerate(kill_ways(dice, sides)):
                        ways *= unit // sides ** (2 * dice)
                        then = later.get((army - dice + dead, garrison - dead), (0, 0, 0))
                        won += ways * (whole if dead == garrison else then[0])
                        lost += ways * ((dice - dead) * whole + then[1])
                        killed += ways * (dead * whole + then[2])
                    by_dice[left, army, garrison, dice] = won / (whole * unit)
                    options.append((-won, lost, dice, killed))
                won, lost, dice, killed = min(options)
                if won:
                    at = left, army, garrison
                    now[army, garrison] = (-won, lost, killed)
                    capture[at], losses[at], kills[at] = (
                        count / (whole * unit) for count in now[army, garrison]
                    )
                    best_dice[at] = dice
        later = now
    arrays = by_dice, capture, best_dice, losses, kills
    for array in arrays:
        array.setflags(write=False)
    return WarTable(*arrays)
