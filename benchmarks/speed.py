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
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from functools import partial
from typing import TypeVar

from benchmarks.versions import THIS, Player, Rates, Version, exported

T = TypeVar("T")

PASSES, CORE_PASSES = 7, 9
WARMING_GAMES = 100
LABEL = 42  # the width of the first column


def ratio(first: Iterable[float], second: Iterable[float]) -> str:
    ratios = [a / b for a, b in zip(first, second, strict=True)]
    digits = 0 if min(ratios) >= 20 else 2 if min(ratios) >= 0.1 else 4
    middle, low, high = (f"{pick(ratios):,.{digits}f}" for pick in (statistics.median, min, max))
    return f"{middle} ({low}-{high})"


def middle(figures: Iterable[float]) -> str:
    median = statistics.median(figures)
    return "" if math.isnan(median) else f"{median:,.0f}"


def show(first: str, *others: str) -> None:
    print(f"{first:{LABEL}}" + "".join(f"{each:>24}" for each in others), flush=True)


def compare_starts() -> None:
    with tempfile.TemporaryDirectory() as empty:
        cold, warm = (THIS.simulate(1, WCSIM_CACHE=empty)[0] for _ in range(2))
    print(f"One game takes {cold:.1f} s the first time, which compiles, and then {warm:.1f} s.")


def compare_sizes(versions: list[Version], most: int) -> None:
    show("\non all cores".ljust(LABEL + 1), "games", "seconds", "peak MB")
    for version in versions:
        version.simulate(1)  # or the compiler's memory would count
        for games in most // 10, most:
            _, seconds, memory = version.simulate(games)
            show(version.name, f"{games:,}", f"{seconds:.1f}", f"{memory:.0f}")


def play(players: list[Player], games: int, jobs: int) -> Rates:
    """All at once, with so many games for each core."""
    for player in players:
        player.start(games * jobs, jobs)
    return Rates(*map(sum, zip(*(player.finish() for player in players), strict=True)))


def in_turns(contenders: dict[str, Callable[[], T]], passes: int) -> dict[str, list[T]]:
    """Forth and back, so that a machine that slows down favours nobody."""
    measured = {name: [] for name in contenders}
    for index in range(passes):
        for name in reversed(contenders) if index % 2 else contenders:
            measured[name].append(contenders[name]())
    return measured


def compare_cores(release: Version | None, games: int) -> None:
    """Two processes share nothing, so they show what the machine gives to a second core."""
    one, two, control = "one core", "two cores", "two processes, one core each"
    with ExitStack() as stack:
        first, second = (stack.enter_context(THIS.playing()) for _ in range(2))
        lineups = {one: ([first], 1), two: ([first], 2), control: ([first, second], 1)}
        pairs = [(two, one), (control, one), (two, control)]
        if release is not None:
            earlier = f"{release.name}, one core"
            lineups = {earlier: ([stack.enter_context(release.playing())], 1)} | lineups
            pairs.insert(0, (one, earlier))
        for players, jobs in lineups.values():
            play(players, WARMING_GAMES, jobs)
        contenders = {name: partial(play, x, games, jobs) for name, (x, jobs) in lineups.items()}
        rates = in_turns(contenders, CORE_PASSES)
    show("\nfour balanced bots".ljust(LABEL + 1), "games/s", "turns/s", "with the tables")
    for name, measured in rates.items():
        show(name, *map(middle, zip(*measured, strict=True)))
    show("\nratios".ljust(LABEL + 1), "", "turns/s", "with the tables")
    for pair in pairs:
        own, other = (list(zip(*rates[name], strict=True))[1:] for name in pair)
        show(" / ".join(pair), "", *map(ratio, own, other))


def compare_contenders() -> None:
    # Only now, since a child's peak memory starts at its parent's.
    from benchmarks.contenders import BASE, CONTENDERS, INTERPRETED, PEERS

    speeds = in_turns(CONTENDERS, PASSES)
    turns = {name: [each.turns for each in speeds[name]] for name in speeds}
    show(
        "\non one core".ljust(LABEL + 1), "games/s", "turns/s", "decisions/s", "turns, times wcsim"
    )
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
        release = stack.enter_context(exported(options.against)) if options.against else None
        compare_starts()
        compare_sizes([THIS, release] if release else [THIS], options.games)
        compare_cores(release, max(options.games // 16, 1))
    compare_contenders()


if __name__ == "__main__":
    main()
