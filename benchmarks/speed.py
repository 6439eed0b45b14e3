"""Speed and memory, as ratios within one run: python -m benchmarks.speed [--against REVISION]

The contenders take turns, several times over, so that a busy moment hits them all alike. Each
figure is the median of those passes, with their range.
"""

import argparse
import math
import os
import statistics
import sys
import tempfile
from collections.abc import Iterable
from contextlib import ExitStack

from benchmarks.versions import THIS, Version, exported

PASSES, VERSION_PASSES = 3, 5


def ratio(first: Iterable[float], second: Iterable[float]) -> str:
    ratios = [a / b for a, b in zip(first, second, strict=True)]
    digits = 0 if min(ratios) >= 20 else 2 if min(ratios) >= 0.1 else 4
    middle, low, high = (f"{pick(ratios):,.{digits}f}" for pick in (statistics.median, min, max))
    return f"{middle} ({low}-{high})"


def middle(figures: Iterable[float]) -> str:
    median = statistics.median(figures)
    return "" if math.isnan(median) else f"{median:,.0f}"


def show(first: str, *others: str) -> None:
    print(f"{first:40}" + "".join(f"{each:>24}" for each in others), flush=True)


def compare_starts() -> None:
    with tempfile.TemporaryDirectory() as empty:
        cold, warm = (THIS.simulate(1, WCSIM_CACHE=empty)[0] for _ in range(2))
    print(f"One game takes {cold:.1f} s the first time, which compiles, and then {warm:.1f} s.")


def compare_sizes(versions: list[Version], most: int) -> None:
    show("\non all cores".ljust(41), "games", "seconds", "peak MB")
    for version in versions:
        version.simulate(1)  # or the compiler's memory would count
        for games in most // 10, most:
            _, seconds, memory = version.simulate(games)
            show(version.name, f"{games:,}", f"{seconds:.1f}", f"{memory:.0f}")


def compare_versions(versions: list[Version], games: int) -> None:
    """The last version is the yardstick."""
    speeds = {(version, jobs): [] for jobs in (1, 2) for version in versions}
    with ExitStack() as stack:
        play = {version: stack.enter_context(version.playing()) for version in versions}
        for _ in range(VERSION_PASSES):
            for (version, jobs), measured in speeds.items():
                measured.append(play[version](games * jobs, jobs))
    turns = {key: [each[1] for each in measured] for key, measured in speeds.items()}
    heads = "games/s", "turns/s", "times one core", f"times {versions[-1].name}"
    show("\nfour balanced bots".ljust(41), *heads)
    for (version, jobs), own in turns.items():
        show(
            f"{version.name}, {('one core', 'two cores')[jobs - 1]}",
            *map(middle, zip(*speeds[version, jobs], strict=True)),
            ratio(own, turns[version, 1]) if jobs > 1 else "",
            ratio(own, turns[versions[-1], jobs]) if version != versions[-1] else "",
        )


def compare_contenders() -> None:
    # Only now, since a child's peak memory starts at its parent's.
    from benchmarks.contenders import BASE, CONTENDERS, INTERPRETED, PEERS

    passes = [{name: measure() for name, measure in CONTENDERS.items()} for _ in range(PASSES)]
    speeds = {name: [each[name] for each in passes] for name in CONTENDERS}
    turns = {name: [each.turns for each in speeds[name]] for name in speeds}
    show("\non one core".ljust(41), "games/s", "turns/s", "decisions/s", "turns, times wcsim")
    for name, measured in speeds.items():
        show(name, *map(middle, zip(*measured, strict=True)), ratio(turns[name], turns[BASE]))
    print(f"\nCompiled, wcsim plays {ratio(turns[BASE], turns[INTERPRETED])} times as fast.")
    for name in PEERS:
        own, others = ([each.decisions for each in speeds[x]] for x in (BASE, name))
        print(
            f"Against {name}: {ratio(turns[BASE], turns[name])} times the turns, "
            f"and {ratio(own, others)} times the decisions."
        )
    print(
        "The games differ, so that shows scale and no more. The peers count a forced move as a "
        "decision, and wcsim does not."
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--against", metavar="REVISION", help="a release to measure side by side")
    parser.add_argument("--games", type=int, default=200_000, help="of the largest run")
    options = parser.parse_args()
    print(f"{os.cpu_count()} cores, Python {sys.version.split()[0]}")
    with ExitStack() as stack:
        versions = [THIS]
        if options.against:
            versions.append(stack.enter_context(exported(options.against)))
        compare_starts()
        compare_sizes(versions, options.games)
        compare_versions(versions, options.games // 10)
    compare_contenders()


if __name__ == "__main__":
    main()
