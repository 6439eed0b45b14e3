"""Does `design` meet a publisher's brief, and is it right when it says so?

python -m benchmarks.design [BOARD...] [--rules 4] [--seeds 1] [--set KEY=VALUE] [--no-replay]

The brief: 3 to 5 players, 60 to 90 minutes, and a long wait in at most a tenth of the games. A
board is a scenario, or the seed of a random one. The search was developed on seeds below 100.
An edition that is said to meet the brief is played again at every table, on other dice. Other
experts learn the player count that came nearest to a limit, and the usual one of a named board.
It fails if that replay surely misses a target, or finds a clock.
"""

import argparse
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd

import wcsim
from tests.boards import random_board
from wcsim.api.options import match_of
from wcsim.runner.runner import Runner
from wcsim.runner.workers.pool import Pool
from wcsim.scenario.files.write import write_scenario
from wcsim.scenario.model.targets import Metric
from wcsim.studies.core.judging import Standing, assess, brief_targets
from wcsim.studies.core.panel import panel_of, seated, table_of
from wcsim.studies.core.playing import play_each
from wcsim.studies.worth.buy_edge import measure_edges

BOARDS = ("standard", *map(str, range(851, 861)))
BRIEF = ("analysis.players=3..5", "targets.median_minutes=60..90", "targets.long_wait_share=..10%")
GAMES, CARD_GAMES, OTHER_SEED = 3000, 60_000, 4711


def span(judged, metric, form):
    values = [each.interval(metric).value for each in judged.played.values()]
    return f"{min(values):{form}}-{max(values):{form}}"


def largest_edge(runner, match):
    edges = measure_edges(runner, match, CARD_GAMES)
    top = int(np.nanargmax(np.abs(edges.gains.value)))
    edge, low, high = edges.interval(top).times(100)
    return f", largest edge {edges.names[top]} {edge:+.1f} ({low:+.1f} to {high:+.1f})"


def replayed(folder, jobs, players, is_named):
    """Whether the claim was false, and the figures in words."""
    match, runner = match_of(folder, {"seed": OTHER_SEED}), Runner(Pool(jobs))
    other, relearned = match.but(learning_seed=OTHER_SEED), {players, match.players * is_named}
    tables = [seated(other if x.players in relearned else match, x) for x in panel_of(match)]
    judged = assess(match, play_each(runner, tables, GAMES))
    standings = {
        x.value: judged.standing(x) for x in (*brief_targets(match.scenario), Metric.CLOCK_SHARE)
    }
    not_met = [f"{name} {x}" for name, x in standings.items() if x != Standing.MET]
    return Standing.MISSED in standings.values(), (
        f"{', '.join(not_met) or 'met'}; {span(judged, Metric.MEDIAN_MINUTES, '.0f')} minutes, "
        f"long waits {span(judged, Metric.LONG_WAIT_SHARE, '.0%')}, "
        f"wars {span(judged, Metric.WARS_PER_GAME, '.0f')}, "
        f"domination {span(judged, Metric.DOMINATION_SHARE, '.0%')}"
        + (
            largest_edge(runner, judged.played[table_of(match.for_cards())].match)
            if is_named
            else ""
        )
    )


def riskiest(brief):
    experts = brief[brief["bot"] == "learned"].set_index("players")
    ends = experts["median_minutes_high"] / 90, 60 / experts["median_minutes_low"]
    return pd.concat([*ends, 0.9 + experts["long_wait_share_high"]]).idxmax()


def one(board, seed, given, folder):
    """Whether it is said to meet the brief, and whether that is false."""
    source = board
    if board.isdigit():
        write_scenario(random_board(int(board)), source := folder / "board")
    started, cpu = time.perf_counter(), time.process_time()
    options = {"set": [*BRIEF, *given.set], "seed": seed, "jobs": given.jobs}
    result = wcsim.design(source, out=folder / "edition", max_rules=given.rules, **options)
    best = result["editions"].iloc[0]
    print(
        f"{Path(board).name}, seed {seed}: {best['verdict']}, {best['edition']}, "
        f"{best['rules']} rules, {best['cards']} cards, {time.perf_counter() - started:.0f} s, "
        f"{time.process_time() - cpu:.0f} CPU-s"
    )
    for change, without in result["changes"][["change", "missed_without"]].to_numpy():
        print(f"  {change} | {without}")
    is_said = best["verdict"] == "meets the brief"
    print(f"  cost: {best['cost']}", *([] if is_said else result.notes[:3]), flush=True)
    edges = result["prices"].head(1).to_dict("records")
    print(*(f"  largest edge: {x['name']} {100 * x['buy_edge']:+.1f}" for x in edges), flush=True)
    is_false = False
    if is_said and given.replay:
        is_false, figures = replayed(
            folder / "edition", given.jobs, riskiest(result["brief"]), not board.isdigit()
        )
        print(f"  replay: {figures}", flush=True)
    return is_said, is_false


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("boards", nargs="*", default=BOARDS)
    parser.add_argument("--rules", type=int, default=4)
    parser.add_argument("--seeds", type=int, default=1)
    parser.add_argument("--set", action="append", default=[], help="more of the brief")
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--no-replay", dest="replay", action="store_false")
    given, found = parser.parse_args(), []
    for board in given.boards:
        for seed in range(1, given.seeds + 1):
            with tempfile.TemporaryDirectory() as folder:
                found.append(one(board, seed, given, Path(folder)))
    said, false = map(sum, zip(*found, strict=True))
    print(f"{said} of {len(found)} are said to meet the brief; {false} of them falsely")
    return int(false > 0)


if __name__ == "__main__":
    sys.exit(main())
