"""How good `learned` is: python -m benchmarks.learning PART [BOARD...]

strength     its win rate against `balanced`
opponents    how far `lookahead` and a fresh learner get against three of it
calibration  its win chances against the results of fresh games
release      its time to learn beside the last release's, and its wins with two of each at a table
trials       how far short price trials are from whole ones, and what they save

A board is a scenario, `gentle`, or the seed of a random board; `standard:6` seats six players.
"""

import secrets
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.versions import RELEASE, THIS, exported
from tests.boards import gentle_board, random_board
from wcsim.analysis.outcomes import bot_win_rate
from wcsim.bots.catalogue import find_bot, line_up
from wcsim.bots.spec import LEARNED
from wcsim.engine.state.tally import WHOLE_WIN
from wcsim.runner.learning.teacher import course_of
from wcsim.runner.match import Match
from wcsim.runner.runner import Runner
from wcsim.runner.simulator import Simulator
from wcsim.scenario.files.load import load_scenario
from wcsim.stats.estimates import share
from wcsim.studies.worth.buy_edge import measure_edges

SEED = 2026
TURNS = 2_500_000
BOARDS = {
    "strength": "standard standard:2 standard:6 block-party portfolio gentle 601 602 603",
    "opponents": "standard",
    "calibration": "standard",
    "release": "standard portfolio block-party",
    "trials": "standard standard:2 gentle 601",
}
RUNNER = Runner()


def match_on(board):
    name, _, players = board.partition(":")
    if name.isdigit():
        scenario = random_board(int(name))
    else:
        scenario = gentle_board() if name == "gentle" else load_scenario(name)
    return Match(scenario=scenario, bots=line_up("balanced", int(players or 4)), seed=SEED)


def games_for(match, turns=TURNS):
    return round(turns / RUNNER.play(match, 200).meta["turns"] * 2) * 100


def saved(learned):
    return LEARNED.model_copy(update={"learned": learned, "is_saved": True})


def print_wins(label, match, bot, games):
    run = RUNNER.play(match.but(bots=(bot, *match.bots[1:])), games)
    value, low, high = bot_win_rate(run, [0])
    fair = f"{value * match.players:.2f} times fair"
    print(f"{label:36}{value:6.1%} ({low:.1%}-{high:.1%}) {fair}, {games:,} games", flush=True)


def strength(board):
    match, started = match_on(board), time.perf_counter()
    bots = (LEARNED, *match.bots[1:])
    match = RUNNER.teacher.taught(match.but(bots=bots))
    label = f"{board}, ready in {time.perf_counter() - started:.0f} s"
    print_wins(label, match, LEARNED, games_for(match))


def opponents(board):
    match = RUNNER.teacher.taught_for(match_on(board).but(bots_named=False).for_cards())
    (fresh,) = RUNNER.teacher.learn([course_of(match, (LEARNED, *match.bots[1:]), 2)])
    print_wins(f"{board}: a fresh learner", match, saved(fresh), games_for(match))
    for table in match, match_on(board):
        label = f"{board}: lookahead, against {table.bots[0].name}"
        print_wins(label, table, find_bot("lookahead"), games_for(match, TURNS // 25))


def calibration(board):
    """Each player's chance at every tenth turn. Intervals go by game."""
    edges, blocks = np.array([0.05, 0.15, 0.3, 0.5, 0.7, 0.9]), 60
    for bots in "learned", "balanced":
        match = match_on(board)
        match = match.but(bots=line_up(bots, match.players), judge=LEARNED)
        simulator = Simulator(RUNNER.teacher.taught(match))
        count, said, won = np.zeros((3, blocks, len(edges) + 1))
        for number in range(1, games_for(match, TURNS // 3) + 1):
            turns = enumerate(simulator.turns(number))
            seen = [simulator.win_chances() for n, game in turns if n % 10 == 0 and not game.over]
            chances = np.array(seen)
            wins = np.array(simulator.game.outcome.win_share[: match.players]) / WHOLE_WIN
            where = number % blocks, np.digitize(chances, edges)
            for total, added in (count, 1), (said, chances), (won, wins):
                np.add.at(total, where, added * (chances > 0))
        table = {"from": [0, *edges], "said": said.sum(axis=0) / count.sum(axis=0)}
        print(f"{board}, a table of {bots}, {number:,} games")
        print(pd.DataFrame(table | share(won, count).columns("won")).round(3).to_string())


def release(board):
    """Three bots of each version, by `train --learn`. New seeds, or they would be in the cache.

    The time is the whole command's, less the games with which it measures the bot. Its start is
    timed by a run of one game.
    """
    match, seconds, starts, wins = match_on(board), [], [], []
    with tempfile.TemporaryDirectory() as folder, exported(RELEASE) as old:
        files = Path(folder, "new.json"), Path(folder, "old.json")

        def learn(version, file):
            file.unlink(missing_ok=True)
            words = "train", board, "--learn", "--seed", str(secrets.randbelow(10**9))
            whole, _, result = version.run(*words, "--out", str(file))
            return whole - result["meta"]["seconds"]

        # These compile.
        for version in THIS, old:
            version.run("simulate", "--bots", "learned", "--games", "1", WCSIM_LEARNING="0.001")
        for seed in range(3):
            seconds.append([learn(*each) for each in zip((THIS, old), files, strict=True)])
            starts.append([x.run("simulate", board, "--games", "1")[0] for x in (THIS, old)])
            table = match.but(bots=tuple(find_bot(str(x)) for x in files * 2), seed=seed)
            wins.append(2 * bot_win_rate(RUNNER.play(table, games_for(match)), [0, 2]).value)
    new, before = np.mean(seconds, axis=0)
    own, earlier = (new, before) - np.mean(starts, axis=0)
    print(
        f"{board}: {new:.1f} s against {before:.1f} s, {new / before:.2f} times, and "
        f"{own / earlier:.2f} without the start; it wins "
        + ", ".join(f"{each:.1%}" for each in wins),
        flush=True,
    )


def trials(board):
    """The saving is in processor time for the same noise. The error is what the dice leave over."""
    match = RUNNER.teacher.taught(match_on(board).but(bots_named=False).for_cards())
    short, games = match.but(short_trials=True, seed=SEED + 10), games_for(match, 8 * TURNS)
    measure_edges(RUNNER, short, 100)  # compiles
    found = []
    for table, count in (match, games), (short, games // 5):
        started = time.process_time()
        gains = measure_edges(RUNNER, table, count).gains
        found.append((gains.value, np.nanmean(gains.error**2), time.process_time() - started))
    (whole, noise, cost), (brief, own_noise, own_cost) = found
    error = np.sqrt(max(np.nanmean((whole - brief) ** 2) - noise - own_noise, 0))
    print(
        f"{board}: {noise * cost / (own_noise * own_cost):.1f} times cheaper; off by "
        f"{100 * error:.1f} points, where the edges spread by {100 * np.nanstd(whole):.1f}; "
        f"{games:,} whole games",
        flush=True,
    )


if __name__ == "__main__":
    part, *boards = sys.argv[1:] or ["strength"]
    for each in boards or BOARDS[part].split():
        globals()[part](each)
