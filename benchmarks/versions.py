"""This version of wcsim and earlier ones, each in processes of its own.

They are used only as a user would use them, so that the same measurement fits every release.
"""

import io
import json
import os
import subprocess
import sys
import tarfile
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, NamedTuple

ROOT = Path(__file__).parents[1]
RELEASE = "caf0ebe"

_PLAYER = """
import json, sys, time, wcsim
for line in sys.stdin:
    games, jobs = map(int, line.split())
    started = time.perf_counter()
    meta = wcsim.simulate(games=games, jobs=jobs, bots="balanced").meta
    rates = [meta[name] / meta["seconds"] for name in ("games", "turns")]
    print(json.dumps([*rates, meta["turns"] / (time.perf_counter() - started)]), flush=True)
"""


class Rates(NamedTuple):
    """A second. The last also counts the time for reading the scenario and making the tables."""

    games: float
    turns: float
    turns_of_call: float


class Player:
    """A process that calls `wcsim.simulate` when told to."""

    def __init__(self, name: str, process: subprocess.Popen[str]) -> None:
        self._name, self._process = name, process

    def start(self, games: int, jobs: int) -> None:
        print(games, jobs, file=self._process.stdin, flush=True)

    def finish(self) -> Rates:
        if not (answer := self._process.stdout.readline()):
            sys.exit(f"{self._name} failed to play")
        return Rates(*json.loads(answer))


@dataclass(frozen=True)
class Version:
    name: str
    folder: Path

    def _start(
        self, *words: str, stderr: IO | None = None, **variables: str
    ) -> subprocess.Popen[str]:
        return subprocess.Popen(
            [sys.executable, *words],
            cwd=self.folder,
            env=os.environ | {"PYTHONPATH": str(self.folder)} | variables,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=stderr,
            text=True,
        )

    def run(self, *command: str, **variables: str) -> tuple[float, float, dict]:
        """In a fresh process: its seconds, its peak MB, and its result."""
        started = time.perf_counter()
        words = "-m", "wcsim", *command, "--format", "json"
        with tempfile.TemporaryFile("w+") as said:
            with self._start(*words, stderr=said, **variables) as process:
                printed = process.stdout.read()
                _, status, usage = os.wait4(process.pid, 0)
            if status != 0:
                said.seek(0)
                sys.exit(f"{self.name} failed to play: {said.read()}")
        unit = 1e6 if sys.platform == "darwin" else 1e3
        return time.perf_counter() - started, usage.ru_maxrss / unit, json.loads(printed)

    def simulate(self, games: int, **variables: str) -> tuple[float, float, float]:
        """Its seconds in all, its seconds of play, and its peak MB."""
        seconds, peak, result = self.run("simulate", "--games", str(games), **variables)
        return seconds, result["meta"]["seconds"], peak

    @contextmanager
    def playing(self) -> Iterator[Player]:
        with self._start("-c", _PLAYER) as process:
            yield Player(self.name, process)


THIS = Version("this version", ROOT)


@contextmanager
def exported(revision: str) -> Iterator[Version]:
    """A git revision of this repository, in a temporary folder."""
    done = subprocess.run(["git", "archive", revision], cwd=ROOT, capture_output=True)
    if done.returncode != 0:
        sys.exit(f"git cannot export {revision}: {done.stderr.decode(errors='replace').strip()}")
    with tempfile.TemporaryDirectory() as folder:
        with tarfile.open(fileobj=io.BytesIO(done.stdout)) as archive:
            archive.extractall(folder, filter="data")
        yield Version(revision, Path(folder))
