"""The figures of docs/reference/methods.md: `python -m benchmarks.workbench [edits | null]`.

It needs the packages of the tests.
"""

import json
import queue
import sys
import threading
import time
from contextlib import chdir
from statistics import median
from tempfile import TemporaryDirectory

import httpx
import psutil

import wcsim
from wcsim.api.options import match_of, runner_of
from wcsim.studies.comparing.differences import ChangeVerdict
from wcsim.studies.comparing.narrowing import narrow
from wcsim.workbench.bench import Bench
from wcsim.workbench.guard import TOKEN_HEADER
from wcsim.workbench.server import serving

TIMED, QUICK, ROUNDS = 9, 200, 2
NULL_PAIRS, NULL_GAMES = 100, 800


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
        answer = self.client.post("/action", json={"action": "set", "value": f"{key}={value}"})
        assert answer.json()["done"]

    def time_of(self, sign: str) -> float:
        """When the next scorecard with this in it came."""
        while sign not in (part := self.parts.get())[1]:
            continue
        return part[0]


def settle(bench: Bench, reader: Reader) -> None:
    while bench.state.activity is not None:
        time.sleep(0.05)
    time.sleep(1)
    while not reader.parts.empty():
        reader.parts.get()


def edits() -> None:
    process = psutil.Process()
    # In a folder of its own, where no draft from an earlier run lies.
    with (
        TemporaryDirectory() as folder,
        chdir(folder),
        serving(bench := Bench("standard", {})) as address,
    ):
        reader, firsts, works, lasts = Reader(address), [], [], []
        for number in range(TIMED):
            settle(bench, reader)
            started, used = time.perf_counter(), time.process_time()
            reader.edit("cities.all.fees", f"{110 + 5 * number}%")
            firsts.append(reader.time_of('"scorecard-body" aria-busy') - started)
            works.append(time.process_time() - used)
            lasts.append(reader.time_of('aria-busy="false"') - started)
        for name, times in (
            ("first figures", firsts),
            ("first figures, in CPU time of all threads", works),
            ("all 10,000 games", lasts),
        ):
            print(f"edit to {name}: {median(times):.2f} s, at most {max(times):.2f} s")
        for done in range(0, (ROUNDS + 1) * QUICK, QUICK):
            for number in range(done - QUICK, done) if done else ():
                reader.edit("start.cash", str(1000 + number))
                time.sleep(0.02 * (number % 10))
            settle(bench, reader)
            runs = sum(each.name.startswith("wcsim-") for each in threading.enumerate())
            busy, memory = process.cpu_percent(1), process.memory_info().rss / 1e6
            print(f"after {done} quick edits: {memory:.0f} MB, {runs} runs, {busy:.0f}% of a core")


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
    {"edits": edits, "null": null}[sys.argv[1] if sys.argv[1:] else "edits"]()
