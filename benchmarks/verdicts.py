"""Can the intervals and verdicts of `learned` be trusted? python -m benchmarks.verdicts [BOARD...]

On each board, five runs get experts and dice of their own. It counts:

false      the pairs of those runs between which `compare` finds any difference
cover      the intervals that hold the mean of the other runs' eight fully trained bots
agree      the same, with allowance for the error of that mean
dice only  as `agree`, for intervals that leave the spread between experts out

It also makes a large change of rules, and prints the typical game by `compare` and by `simulate`.
A board is a scenario, `gentle:2` for full fees of twice the price, or the seed of a random board.
"""

import sys
import tempfile

import numpy as np
import pandas as pd

import wcsim
from tests.boards import gentle_board, random_board
from tests.playing import row
from tests.verdicts import edge_checks, false_verdicts, metric_checks, runs_of
from wcsim.bots.catalogue import line_up
from wcsim.runner.match import Match
from wcsim.runner.runner import Runner
from wcsim.scenario.files.load import load_scenario
from wcsim.scenario.files.write import write_scenario
from wcsim.scenario.model.targets import SHARES

BOARDS = ("gentle:2", "standard", "gentle:2.8", "601", "602", "603")
RUNS, GAMES, EDGE_GAMES = 5, 5000, 20_000
LARGE_CHANGE = {
    "house.fee_growth_percent": 100,
    "house.fee_growth_every": 5,
    "house.fee_growth_from": 20,
    "rules.bank_pays_creditor": False,
    "rules.border_dice": 4,
}
SHOWN = ["median_minutes", "wars_per_game", "first_out_minutes", "cities_unbought", "buy_edge"]


def scenario_of(board):
    if board.isdigit():
        return random_board(int(board))
    is_gentle = board.startswith("gentle:")
    return gentle_board(float(board[7:])) if is_gentle else load_scenario(board)


def after_a_large_change(scenario):
    with tempfile.TemporaryDirectory() as folder:
        write_scenario(scenario, folder, force=True)
        options = {"set": LARGE_CHANGE, "bots": "learned"}
        compared = wcsim.compare(folder, games=GAMES, **options)["differences"]
        simulated = wcsim.simulate(folder, games=GAMES, seed=2, **options)["metrics"]
    b, alone = (row(each, metric="median_minutes") for each in (compared, simulated))
    by_compare = f"{b['a']:.0f} to {b['b']:.1f} ({b['b_low']:.1f}-{b['b_high']:.1f})"
    return f"compare {by_compare}, simulate on other dice {alone['value']:.1f}"


def reaches(checks):
    """Half the typical interval: in points for a share, and else in percent of the figure."""
    frame = pd.DataFrame(checks)
    scale = frame["value"].abs().where(~frame["name"].isin([*SHARES, "buy_edge"]), 1)
    reach = (50 * (frame["high"] - frame["low"]) / scale).groupby(frame["name"]).median()
    return ", ".join(f"{name} ±{reach[name]:.1f}" for name in SHOWN if name in reach)


def summary(false, metrics, dice, edges):
    def part(checks, test):
        return f"{np.mean([getattr(each, test) for each in checks]):.1%} of {len(checks)}"

    return (
        f"false {sum(false)} of {len(false)}; metrics cover {part(metrics, 'covers')}, "
        f"agree {part(metrics, 'agrees')}, dice only {part(dice, 'agrees')}; "
        f"edges cover {part(edges, 'covers')}, agree {part(edges, 'agrees')}\n"
        f"  {reaches([*metrics, *edges])}"
    )


def main(boards):
    totals = [], [], [], []
    for board in boards:
        runner, scenario = Runner(), scenario_of(board)
        runs = runs_of(runner, Match(scenario=scenario, bots=line_up("learned", 4)), RUNS, GAMES)
        found = (
            false_verdicts(runs),
            list(metric_checks(runner, runs, GAMES // 2)),
            list(metric_checks(runner, runs, GAMES // 2, by_dice=True)),
            list(edge_checks(runner, runs, EDGE_GAMES)),
        )
        for total, part in zip(totals, found, strict=True):
            total += part
        print(f"{board}: {summary(*found)}\n  {after_a_large_change(scenario)}", flush=True)
    print(f"all: {summary(*totals)}")


if __name__ == "__main__":
    main(sys.argv[1:] or BOARDS)
