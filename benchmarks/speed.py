"""Speed and memory, as ratios within one run: python -m benchmarks.speed [MOST_GAMES]

The contenders take turns, several times over, so that a busy moment hits them all alike. Each
figure is the median of those passes, with their range.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from benchmarks import floor, peer
from wcsim.bots.catalogue import line_up
from wcsim.native.machine import processor
from wcsim.native.unit import Mode
from wcsim.runner.match import Match
from wcsim.runner.pool import Pool
from wcsim.runner.runner import Runner
from wcsim.scenario.files.load import load_scenario

PASSES = 5
PLUGINS = Path(__file__).with_name("bots.py")
BASE, PEER = "wcsim, four balanced bots", "Catanatron 3.2.1, four random players (another game)"


def wcsim_speed(
    games: int, bots: str = "balanced", jobs: int = 1, mode: Mode = Mode.COMPILED
) -> float:
    """Turns per second on the real path: standard scenario, the runner, all tallies on."""
    runner = Runner(Pool(jobs))
    runner.play(Match(scenario=load_scenario(), bots=line_up(bots, 4), mode=mode), games)
    return runner.turns / runner.seconds


CONTENDERS = {
    BASE: partial(wcsim_speed, 20_000),
    PEER: partial(peer.turns_per_second, 2),
    "wcsim on two cores": partial(wcsim_speed, 40_000, jobs=2),
    "wcsim, four learned bots": partial(wcsim_speed, 10_000, "learned"),
    "wcsim, four random bots": partial(wcsim_speed, 10_000, "random"),
    "wcsim, four compiled plug-ins": partial(wcsim_speed, 20_000, f"{PLUGINS}:thrifty_compiled"),
    "wcsim, four Python plug-ins": partial(wcsim_speed, 200, f"{PLUGINS}:thrifty"),
    "wcsim interpreted": partial(wcsim_speed, 60, mode=Mode.INTERPRETED),
    "a bare dice-and-move loop": partial(floor.turns_per_second, 0.5),
}


def ratio(first: list[float], second: list[float]) -> str:
    ratios = [a / b for a, b in zip(first, second, strict=True)]
    digits = 0 if min(ratios) >= 20 else 2 if min(ratios) >= 0.1 else 4
    middle, low, high = (f"{pick(ratios):,.{digits}f}" for pick in (statistics.median, min, max))
    return f"{middle} ({low}-{high})"


def compare_speeds() -> None:
    passes = [{name: measure() for name, measure in CONTENDERS.items()} for _ in range(PASSES)]
    speeds = {name: [each[name] for each in passes] for name in CONTENDERS}
    print(f"{'on one core':54}{'turns/s':>12}{'times Catanatron':>26}{'times wcsim':>26}")
    for name, measured in speeds.items():
        ratios = (ratio(measured, speeds[other]) for other in (PEER, BASE))
        print(
            f"{name:54}{statistics.median(measured):12,.0f}"
            + "".join(f"{each:>26}" for each in ratios)
        )
    print(f"Compiled is {ratio(speeds[BASE], speeds['wcsim interpreted'])} times interpreted.")


def simulate(games: int, cache: str) -> tuple[float, float, float]:
    """In a fresh process: its seconds in all, its seconds of play, and its peak memory in MB."""
    command = [sys.executable, "-m", "wcsim", "simulate", "--games", str(games), "--format", "json"]
    started = time.perf_counter()
    process = subprocess.Popen(
        command, stdout=subprocess.PIPE, env=os.environ | {"WCSIM_CACHE": cache}
    )
    playing = json.load(process.stdout)["meta"]["seconds"]
    usage = os.wait4(process.pid, 0)[2]
    unit = 1e6 if sys.platform == "darwin" else 1e3
    return time.perf_counter() - started, playing, usage.ru_maxrss / unit


def compare_sizes(most: int) -> None:
    with tempfile.TemporaryDirectory() as cache:
        cold = simulate(1, cache)[0]
        warm = statistics.median(simulate(1, cache)[0] for _ in range(PASSES))
        print(f"One game from a cold cache: {cold:.1f} s. From a warm one: {warm:.1f} s.")
        before = None
        for games in most // 100, most // 10, most:
            _, seconds, memory = simulate(games, cache)
            growth = (
                f"  x{seconds / before[0]:.1f} time, x{memory / before[1]:.2f} memory"
                if before
                else ""
            )
            print(f"{games:>12,} games on all cores {seconds:7.1f} s {memory:5.0f} MB{growth}")
            before = seconds, memory


if __name__ == "__main__":
    print(f"{os.cpu_count()} cores ({processor()[0]}), Python {sys.version.split()[0]}")
    # First, while this process is small: a child's peak memory starts at its parent's.
    compare_sizes(int(sys.argv[1]) if len(sys.argv) > 1 else 2_000_000)
    compare_speeds()
