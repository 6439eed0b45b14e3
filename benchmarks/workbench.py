"""For docs/reference/methods.md: `python -m benchmarks.workbench [edits | times | null]`.

It needs the packages of the tests.
"""

import json
import queue
import secrets
import sys
import threading
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import chdir
from functools import partial
from statistics import median
from tempfile import TemporaryDirectory

import httpx
import psutil

import wcsim
from wcsim.api.options import match_of, runner_of
from wcsim.message import Message
from wcsim.studies.comparing.differences import ChangeVerdict
from wcsim.studies.comparing.narrowing import narrow
from wcsim.workbench.bench import Bench
from wcsim.workbench.guard import TOKEN_HEADER
from wcsim.workbench.server import serving

TIMED, QUICK, ROUNDS = 10, 200, 2
NULL_PAIRS, NULL_GAMES = 100, 800
# What the scorecard's HTML has at those moments.
FIRST_FIGURES, DONE = '"scorecard-body" aria-busy', 'aria-busy="false"'


class Reader:
    """Stands in for the page: it sends edits, and is sent every part."""

    def __init__(self, address: str) -> None:
        home, _, token = address.partition("/?token=")
        self.client = httpx.Client(
            base_url=home, headers={TOKEN_HEADER: token}, timeout=None, trust_env=False
        )
        self.parts: queue.Queue[tuple[float, str]] = queue.Queue()
        threading.Thread(target=self._listen, args=(token,), daemon=True).start()

    def _listen(self, token: str) -> None:
        with self.client.stream("GET", "/events", params={"token": token}) as events:
            for line in events.iter_lines():
                part = json.loads(line.removeprefix("data: ")) if line.startswith("data") else {}
                if part.get("id") == "scorecard":
                    self.parts.put((time.perf_counter(), part["html"]))

    def edit(self, key: str, value: str) -> None:
        self.act(action="set", value=f"{key}={value}")

    def act(self, **fields: str) -> None:
        assert self.client.post("/action", json=fields).json()["done"]

    def time_of(self, sign: str) -> float:
        """When the next scorecard with this in it came."""
        while sign not in (part := self.parts.get())[1]:
            continue
        return part[0]


def settle(bench: Bench, reader: Reader, *, until_experts: bool = False) -> None:
    while bench.state.activity is not None or (until_experts and not is_practising(bench)):
        time.sleep(0.05)
    time.sleep(1)
    while not reader.parts.empty():
        reader.parts.get()


def is_practising(bench: Bench) -> bool:
    activity = bench.state.checking
    return activity is not None and activity.stage == Message("stage.learning")


def time_edits(bench: Bench, reader: Reader) -> None:
    """Every other edit comes while the experts practise the one before."""
    times = defaultdict(list)
    for number in range(TIMED):
        settle(bench, reader, until_experts=(is_busy := number % 2 == 1))
        started, used = time.perf_counter(), time.process_time()
        reader.edit("cities.all.fees", f"{110 + 5 * number}%")
        name = "first figures" + ", while the experts practise" * is_busy
        times[name].append(reader.time_of(FIRST_FIGURES) - started)
        times[f"{name} (CPU time of all threads)"].append(time.process_time() - used)
        times["all 10,000 games"].append(reader.time_of(DONE) - started)
    for name, found in times.items():
        print(f"edit to {name}: {median(found):.2f} s, at most {max(found):.2f} s")


def watch_memory(bench: Bench, reader: Reader) -> None:
    process = psutil.Process()
    for done in range(0, (ROUNDS + 1) * QUICK, QUICK):
        for number in range(done - QUICK, done) if done else ():
            reader.edit("start.cash", str(1000 + number))
            time.sleep(0.02 * (number % 10))
        settle(bench, reader)
        bench.scorer.experts_lane.cancel()
        bench.scorer.experts_lane.join(10)
        runs = sum(each.name.startswith("wcsim-") for each in threading.enumerate())
        busy, memory = process.cpu_percent(1), process.memory_info().rss / 1e6
        print(f"after {done} quick edits: {memory:.0f} MB, {runs} runs, {busy:.0f}% of a core")


def edits(*parts: Callable[[Bench, Reader], None]) -> None:
    """In a folder and on dice of its own, so that no draft and no game is left from before."""
    with TemporaryDirectory() as folder, chdir(folder):
        bench = Bench("standard", {"seed": secrets.randbelow(10**9)})
        with serving(bench) as address:
            reader = Reader(address)
            for part in parts:
                part(bench, reader)


def null() -> None:
    """One game against itself on other dice, so that every better or worse is false."""
    match, early, ever = match_of(wcsim.load(), {}), 0, 0
    with runner_of({}) as runner:
        for pair in range(NULL_PAIRS):
            a, b = (match.but(seed=2 * pair + side) for side in (0, 1))
            wrong = [
                look.tables[match.players]
                .differences["verdict"]
                .isin([ChangeVerdict.BETTER, ChangeVerdict.WORSE])
                .any()
                for look in narrow(runner, a, b, NULL_GAMES, experts=False)
            ]
            early, ever = early + any(wrong[:-1]), ever + any(wrong)
    print(
        f"of {NULL_PAIRS} pairs, {ever} had a false verdict at some look, {early} at an early one"
    )


if __name__ == "__main__":
    choices = {
        "edits": partial(edits, time_edits, watch_memory),
        "times": partial(edits, time_edits),
        "null": null,
    }
    choices[sys.argv[1] if sys.argv[1:] else "edits"]()
