"""How well `portfolio --play-on` agrees with the games that its positions are taken from.

    python -m benchmarks.play_on [POSITIONS] [GAMES]

Each position is written to a file, read back and played on. The game itself is played on as
often with new dice. A second file has only what a score needs.
"""

import sys
from itertools import count, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from tests import positions
from tests.boards import gentle_board, random_board
from tests.engine.house_rules import HOUSE_SETTINGS, OWN_RULES
from wcsim.analysis.position_file import read_position
from wcsim.bots.catalogue import line_up
from wcsim.runner.match import Match
from wcsim.runner.runner import Runner
from wcsim.runner.workers.pool import Pool
from wcsim.scenario.files.load import load_scenario
from wcsim.scenario.overrides.apply import apply_overrides
from wcsim.studies.play_on.chances import play_on
from wcsim.studies.play_on.checks import check_position


def played_on(rows, scenario, games, seed):
    with TemporaryDirectory() as folder, Pool(1) as pool:
        table = read_position(positions.save(rows, Path(folder, "table.csv")), scenario)
        check_position(table, scenario.for_players(table.seats))
        match = Match(scenario=scenario, bots=line_up("balanced", table.seats), seed=seed)
        result = play_on(Runner(pool), match, table, games)
    minutes = result["time_left"].set_index("metric").loc["median_minutes", "value"]
    return result["chances"]["win_rate"].to_numpy(), minutes


def compare(name, scenario, players, wanted, games):
    paused = (positions.paused(scenario, players, n, 30 + n * 37 % 120) for n in count(1))
    gaps, noise, apart, bare, minutes = [], [], [], [], []
    for seed, own in enumerate(islice(filter(None, paused), wanted), start=100):
        chances, left = played_on(positions.all_rows(own.game, scenario), scenario, games, seed)
        rough, _ = played_on(positions.score_rows(own.game), scenario, games, seed)
        wins, turns = positions.own_rollouts(own, games, seed)
        gaps += list(abs(chances - wins.mean(axis=0)))
        noise += list(np.sqrt(4 / np.pi * wins.var(axis=0) / games))
        apart += list(abs(positions.errors_apart(chances, games, wins)))
        bare += list(abs(rough - wins.mean(axis=0)))
        # There is no median if most games are unfinished.
        if left > 0:
            minutes.append(
                abs(np.median(turns) * scenario.analysis.seconds_per_turn / 60 / left - 1)
            )
    print(f"{name}, {players} players, {len(gaps)} chances")
    print(f"  differ by {100 * np.mean(gaps):.1f} points; luck alone: {100 * np.mean(noise):.1f}")
    print(f"  differ beyond the 95% interval: {sum(x > 1.96 for x in apart)}")
    print(f"  with a score's rows only: {100 * np.mean(bare):.1f}, at most {100 * max(bare):.0f}")
    if minutes:
        print(f"  the minutes left differ by {np.mean(minutes):.1%}", flush=True)


def main(wanted=12, games=2000):
    standard = load_scenario()
    rules = [*HOUSE_SETTINGS, *OWN_RULES, "house.end_after_out=3"]
    compare("standard", standard, 4, wanted, games)
    compare("low fees", apply_overrides(gentle_board(), ["rules.round_cap=100"]), 3, wanted, games)
    compare("random board", random_board(105), 6, wanted, games)
    compare("house rules", apply_overrides(standard, rules), 5, wanted, games)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
