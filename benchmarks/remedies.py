"""Does page one's advice ever do harm in silence? python -m benchmarks.remedies [SEED...]

Each seed is a random board with an economy of its own, for 3, 4 or 5 players. Its remedies
are found with as many games as in a default report, and then played again by `tests/replaying.py`.
The rest of the report is cut short. WCSIM_LEARNING=0.2 shortens the learning too.
"""

import sys
import time

from tests.boards import random_board
from tests.replaying import replay
from wcsim.bots.catalogue import line_up
from wcsim.runner.match import Match
from wcsim.runner.runner import Runner
from wcsim.scenario.overrides.apply import apply_overrides
from wcsim.studies.evidence.gathering import DEFAULT_GAMES, PLANS, Plan, gather
from wcsim.studies.evidence.model import Depth

SEEDS = range(701, 721)
GAMES, REPLAYED = 3000, 2500
PLAN = Plan(1, 1, 0.3, PLANS[Depth.USUAL].remedies * DEFAULT_GAMES / GAMES, prices=7, lessons=1)


def main(seeds):
    remedies = faulty = 0
    for seed in seeds:
        players, started, runner = 3 + seed % 3, time.perf_counter(), Runner()
        scenario = apply_overrides(random_board(seed), [f"analysis.players={players}"])
        match = Match(scenario=scenario, bots=line_up("balanced", players), bots_named=False)
        evidence = gather(runner, match, GAMES, Depth.USUAL, plan=PLAN)
        found = list(replay(runner, evidence, REPLAYED))
        seconds = time.perf_counter() - started
        print(f"board {seed}, {players} players, {len(evidence.flaws)} findings, {seconds:.0f} s")
        for each in found:
            print(
                f"  {each.subject}: {each.changes[:70]}; said {each.said}", *each.faults, sep=" !"
            )
        sys.stdout.flush()
        remedies, faulty = remedies + len(found), faulty + sum(bool(x.faults) for x in found)
    print(f"{remedies} remedies on {len(seeds)} boards; {faulty} did harm without saying so")
    return int(faulty > 0)


if __name__ == "__main__":
    sys.exit(main([int(each) for each in sys.argv[1:]] or SEEDS))
