"""How well `playtests` judges simulated logs: python -m benchmarks.playtests [PART] [LOGS]

The parts are fit, choice and habits.
The logs come from a pool of games that shares no dice with the games that they are compared with.
"""

import sys
from collections import Counter
from itertools import cycle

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
from wcsim.studies.playtests.choosing import choose_table
from wcsim.studies.playtests.columns import LENGTHS, Noted
from wcsim.studies.playtests.fit import FitVerdict
from wcsim.studies.playtests.study import DEFAULT_GAMES

COUNTS, PACES, SPREADS = (3, 4, 5), (15, 60), (0.1, 0.3)
BANK = "rules.placement_source=bank"
UNTIDY = {"blank": 0.25, "evening": 150}
MINUTES_ALONE = {"columns": [Noted.MINUTES]}
DRAGS = {"evening": 45, "drags": 2.5}
KINDS = {
    "one an evening": {},
    "two an evening": {"together": 2},
    "three an evening": {"together": 3},
    "untidy": {"together": (1, 2, 3), "wobble": 0.1, **UNTIDY},
    "drags": DRAGS,
    "drags, minutes alone": DRAGS | MINUTES_ALONE,
    "nobody out": {"evening": 45, "all_in": True},
    "undated, one": {"dated": False},
    "undated, three": {"together": 3, "dated": False},
    "minutes alone, three": {"together": 3, "evening": 150, **MINUTES_ALONE},
    "3 games, one evening": {"games": 3, "together": 3},
    "30 games, drags": {"games": 30, "together": 2, "columns": LENGTHS, **DRAGS},
    "half as long": {"length": 0.5},
    "half as long, untidy": {"length": 0.5, **UNTIDY},
    "a third longer": {"length": 4 / 3},
}


def judge_logs(pools, references, logs, seed=1, **kind):
    """Shares of the logs. `covered` and the pace's `width` are of those that give a pace.

    Both sets of games are by bot. Each log is drawn from the next of the pools.
    """
    lots, found, widths = np.random.default_rng(seed), Counter(), []
    for bot, _ in zip(cycle(pools), range(logs)):
        truth = np.exp(lots.uniform(*np.log(PACES)))
        log = draw_log(pools[bot], lots, truth, spread=lots.uniform(*SPREADS), **kind)
        choice = choose_table({name: paired(log, games) for name, games in references.items()})
        verdicts = {each.noted: each.verdict for each in choice.fits}
        if choice.pace is not None:
            _, low, high = choice.pace.seconds
            found["covered"] += low <= truth <= high
            widths.append(np.sqrt(high / low) - 1)
        found["rejected"] += FitVerdict.DOES_NOT_FIT in verdicts.values()
        found["rounds fit"] += verdicts.get(Noted.ROUNDS) == FitVerdict.FITS
        found["right bots"] += choice.best == bot
        found["broken off"] += np.mean([game.is_broken_off for game in log])
    shares = {name: count / logs for name, count in found.items()}
    return shares | {"covered": found["covered"] / len(widths), "width": np.median(widths)}


def standard(*overrides):
    return load_scenario("standard", overrides, lambda problem: None)


def check_kinds(scenario, kinds, logs, bots=("balanced",), counts=COUNTS):
    pools, references = (
        {bot: play(scenario, counts, DEFAULT_GAMES, seed, bot) for bot in bots}
        for seed in (POOL_SEED, REFERENCE_SEED)
    )
    for name in kinds:
        shares = judge_logs(pools, references, logs, **KINDS[name])
        text = "  ".join(f"{key} {share:6.1%}" for key, share in shares.items())
        print(f"{scenario.name:10} {name:22} {text}", flush=True)


def check_fit(logs):
    """With the bots named."""
    check_kinds(standard(), KINDS, logs)
    for scenario in random_board(1), gentle_board():
        check_kinds(scenario, list(KINDS)[:5], logs)


def check_choice(logs):
    """A third of the logs are of each kind of bot."""
    kinds = [*list(KINDS)[:5], "minutes alone, three", "half as long"]
    check_kinds(standard(), kinds, logs, ("balanced", "family", "learned"), [4])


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
    parts = {"fit": check_fit, "choice": check_choice, "habits": check_habits}
    parts[part](int(sys.argv[2]) if sys.argv[2:] else 400)
