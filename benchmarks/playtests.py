"""How well `playtests` judges simulated logs: python -m benchmarks.playtests [fit|habits] [LOGS]

The logs come from a pool of games that shares no dice with the games that they are compared with.
"""

import sys
from collections import Counter

import numpy as np

from tests.boards import gentle_board, random_board
from tests.playtests.logs import POOL_SEED, REFERENCE_SEED, draw_log, paired, play
from wcsim.bots.catalogue import find_bot
from wcsim.bots.habits import Habits
from wcsim.bots.profiles import STYLES
from wcsim.runner.runner import Runner
from wcsim.runner.workers.pool import Pool
from wcsim.scenario.files.load import load_scenario
from wcsim.studies.playtests.calibration import RANGES, calibrate, emulate
from wcsim.studies.playtests.columns import Noted
from wcsim.studies.playtests.fit import FitVerdict, assess
from wcsim.studies.playtests.study import DEFAULT_GAMES

COUNTS, PACES, SPREADS = (3, 4, 5), (15, 60), (0.1, 0.3)
BANK = "rules.placement_source=bank"
UNTIDY = {"blank": 0.25, "evening": 150}
KINDS = {
    "every cell filled": {},
    "empty cells, broken off": UNTIDY,
    "minutes alone, broken off": {"columns": [Noted.MINUTES], "evening": 150},
    "half as long": {"length": 0.5},
    "half as long, untidy": {"length": 0.5, **UNTIDY},
    "a third longer": {"length": 4 / 3},
    "3 games": {"games": 3},
}


def judge_logs(pool, reference, logs, seed=1, **kind):
    """Shares of the logs. `covered` is of those that give a pace."""
    lots, found = np.random.default_rng(seed), Counter()
    for _ in range(logs):
        truth = np.exp(lots.uniform(*np.log(PACES)))
        log = draw_log(pool, lots, truth, spread=lots.uniform(*SPREADS), **kind)
        fits, pace = assess(paired(log, reference))
        verdicts = {each.noted: each.verdict for each in fits}
        found["paced"] += pace is not None
        found["covered"] += pace is not None and pace.seconds.low <= truth <= pace.seconds.high
        found["rejected"] += FitVerdict.DOES_NOT_FIT in verdicts.values()
        found["rounds fit"] += verdicts.get(Noted.ROUNDS) == FitVerdict.FITS
        found["broken off"] += np.mean([game.is_broken_off for game in log])
    shares = {name: count / logs for name, count in found.items() if name != "paced"}
    return shares | {"covered": found["covered"] / max(found["paced"], 1)}


def standard(*overrides):
    return load_scenario("standard", overrides, lambda problem: None)


def check_fit(logs):
    for scenario, kinds in (standard(), 7), (random_board(1), 4), (gentle_board(), 3):
        pool, reference = (
            play(scenario, COUNTS, DEFAULT_GAMES, seed) for seed in (POOL_SEED, REFERENCE_SEED)
        )
        for name, kind in list(KINDS.items())[:kinds]:
            shares = judge_logs(pool, reference, logs, **kind)
            text = "  ".join(f"{key} {share:6.1%}" for key, share in shares.items())
            print(f"{scenario.name:10} {name:26} {text}", flush=True)


def check_habits(logs):
    """Logs of 12 games of `family` with habits drawn by lot, and of other bots."""
    lots, reference = np.random.default_rng(2), play(standard(), [4], DEFAULT_GAMES, REFERENCE_SEED)
    some = paired(draw_log(reference, lots, 30), reference)
    emulators = emulate(Runner(Pool(1)), some, DEFAULT_GAMES)
    tables = [("family", ()), ("family", (BANK,)), ("balanced", (BANK,))]
    for name, overrides in *tables, *((style, ()) for style in STYLES):
        scenario, found = standard(*overrides), Counter()
        has_habits = (name, overrides) == tables[0]
        for number in range(logs if has_habits else logs // 5):
            truth = {key: lots.uniform(*ends) for key, ends in RANGES.items()}
            bot = find_bot(name).model_copy(update={"habits": Habits(**truth)})
            log = draw_log(play(scenario, [4], 12, POOL_SEED + 10_000 * number, bot), lots, 30)
            result = calibrate(paired(log, reference), emulators, None)
            found[f"favours {result.favoured.label if result.favoured else 'none'}"] += 1
            for key, (_, low, high) in result.habits.items() if has_habits else ():
                found[f"{key} identified"] += 1
                found[f"{key} covered"] += low <= round(truth[key], 2) <= high
        print(name, *overrides, dict(sorted(found.items())), flush=True)


if __name__ == "__main__":
    part = sys.argv[1] if len(sys.argv) > 1 else "fit"
    {"fit": check_fit, "habits": check_habits}[part](int(sys.argv[2]) if sys.argv[2:] else 400)
