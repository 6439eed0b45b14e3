"""How near the stand-in board comes to the rulebook's only real position: six players, one out.

python -m benchmarks.worked_table [GAMES]
"""

import sys

import numpy as np

from wcsim.bots.catalogue import line_up
from wcsim.runner.match import Match
from wcsim.runner.simulator import Simulator
from wcsim.scenario.files.load import load_scenario

PRINTED = {"city_value": 7210, "cash": 3870, "army": 10, "mortgage_debt": 860}


def last_position_with_one_out(simulator: Simulator, number: int) -> list[int] | None:
    """One player of the printed table is at -330b, so the second elimination is near."""
    totals = None
    for game in simulator.turns(number):
        if game.table.alive < 5:
            break
        if game.table.alive == 5:
            totals = [sum(getattr(each, name) for each in game.table.players) for name in PRINTED]
    return totals


def main(games: int) -> None:
    simulator = Simulator(Match(scenario=load_scenario(), bots=line_up("balanced", 6)))
    found = (last_position_with_one_out(simulator, number) for number in range(1, games + 1))
    positions = np.array([each for each in found if each])
    print(f"{len(positions):,} games   printed       5%   median      95%  games below printed")
    for (name, printed), values in zip(PRINTED.items(), positions.T, strict=True):
        spread = "".join(f"{each:9,.0f}" for each in np.percentile(values, [5, 50, 95]))
        below = np.mean(values < printed)
        error = 1.96 * (below * (1 - below) / len(values)) ** 0.5
        print(f"{name:14}{printed:7,}{spread}{below:12.0%} ± {error:.0%}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 2000)
