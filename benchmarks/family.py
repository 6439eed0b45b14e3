"""The share of the cities that nobody ever owns in a game: python -m benchmarks.family [BOT]"""

import sys

import numpy as np

from tests.boards import gentle_board, random_board
from wcsim.bots.catalogue import line_up
from wcsim.runner.match import Match
from wcsim.runner.simulator import Simulator
from wcsim.scenario.files.load import load_scenario
from wcsim.scenario.model.words import Kind

GAMES, SEED = 2000, 101


def never_owned(match, games):
    """Its mean over games, and half the width of its 95% interval."""
    simulator, shares = Simulator(match), []
    cities = [field.position for field in match.scenario.board if field.kind == Kind.CITY]
    before = np.zeros(len(cities))
    for number in range(1, games + 1):
        simulator.play(range(number, number + 1))
        bought = np.array([simulator.tally.fields[position].purchases for position in cities])
        shares.append(np.mean(bought == before))
        before = bought
    return np.mean(shares), 1.96 * np.std(shares) / games**0.5


if __name__ == "__main__":
    bots = line_up(sys.argv[1] if len(sys.argv) > 1 else "family", 4)
    standard = load_scenario("standard", (), lambda problem: None)
    for scenario in (standard, gentle_board(), *map(random_board, range(3))):
        share, margin = never_owned(Match(scenario=scenario, bots=bots, seed=SEED), GAMES)
        print(f"{scenario.name:10} {share:6.1%} ± {margin:.1%}")
