"""How long does a designer wait? python -m benchmarks.commands [COMMAND...] [--effort 0.1]

Times each command on random boards of three sizes: in the terminal, and called from a running
Python. Nothing is learned or played before, but the code is compiled. `--effort` scales the games
and the experts' practice, and 1 gives the defaults. It needs the packages of the tests.
"""

import argparse
import os
import shutil
import time
import warnings
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import wcsim
from benchmarks.versions import ROOT, THIS
from benchmarks.workbench import DONE, FIRST_FIGURES, Reader, settle
from tests.boards import random_board
from wcsim.command_line import option_words
from wcsim.native.cache import cache_folder
from wcsim.scenario.files.write import write_scenario
from wcsim.workbench.bench import Bench
from wcsim.workbench.server import serving

FIELDS, SEED = (12, 40, 120), 901
HIGHER_FEES = ["cities.all.fees=130%"]
BRIEF = ["targets.median_minutes=60..90", "targets.long_wait_share=..10%"]
POSITION = "player,item,amount\nA,cash,900\nB,cash,700\nC,cash,1200\n"
LOG = (ROOT / "examples" / "playtests.csv").read_text(encoding="utf-8")


class Command(NamedTuple):
    games: int = 0  # its default
    options: dict | None = None
    writes: bool = False
    reads: str = ""  # the text of a file that it takes, with the board as `scenario`


COMMANDS = {
    "check": Command(),
    "simulate": Command(20_000),
    "replay": Command(1000, {"pick": "typical"}),
    "compare": Command(10_000, {"set": HIGHER_FEES}),
    "sweep": Command(4000, {"vary": ["cities.all.fees=80%;100%;120%"]}),
    "sensitivity": Command(3000),
    "tournament": Command(2000),
    "train": Command(600_000, writes=True),
    "portfolio": Command(10_000, {"play_on": True}, reads=POSITION),
    "playtests": Command(3000, {"bots": "balanced"}, reads=LOG),
    "cards": Command(20_000, writes=True),
    "mechanics": Command(10_000),
    "prices": Command(600_000),
    "explain": Command(10_000),
    "ideas": Command(3000, {"set": BRIEF}),
    "tune": Command(1_500_000, {"set": BRIEF[:1]}, writes=True),
    "design": Command(2500, {"set": BRIEF}, writes=True),
    "report": Command(20_000, {"set": BRIEF}, writes=True),
}


@contextmanager
def fresh_start(compiled: Path) -> Iterator[Path]:
    """An empty folder to work in, and a cache with only the machine code."""
    with TemporaryDirectory() as folder, chdir(folder):
        (cache := Path(folder, "cache")).mkdir()
        for each in compiled.glob("*.code"):
            shutil.copy(each, cache)
        os.environ["WCSIM_CACHE"] = str(cache)
        yield Path(folder)


def time_command(name: str, board: Path, effort: float, compiled: Path) -> str:
    command, seconds = COMMANDS[name], []
    for in_terminal in True, False:
        with fresh_start(compiled) as folder:
            options = dict(command.options or {})
            options |= {"games": round(command.games * effort)} if command.games else {}
            if command.writes:
                options["out"] = folder / ("bot.toml" if name == "train" else "out")
            first = folder / "file.csv" if command.reads else board
            if command.reads:
                first.write_text(command.reads, encoding="utf-8")
                options["scenario"] = board
            started = time.perf_counter()
            if in_terminal:
                THIS.run(name, str(first), *option_words(**options))
            else:
                getattr(wcsim, "write_report" if name == "report" else name)(first, **options)
            seconds.append(time.perf_counter() - started)
    return " / ".join(f"{each:.1f}" for each in seconds)


def time_workbench(board: Path, compiled: Path) -> dict[str, str]:
    """At full effort, but without waiting for the experts."""
    with fresh_start(compiled) as folder:
        shutil.copytree(board, folder / "board")
        started = time.perf_counter()
        with serving(bench := Bench(folder / "board", {})) as address:
            reader = Reader(address)
            seconds = {"start, to the first figures": reader.time_of(FIRST_FIGURES) - started}
            settle(bench, reader)
            started = time.perf_counter()
            reader.edit(*HIGHER_FEES[0].split("="))
            seconds["edit, to the first figures"] = reader.time_of(FIRST_FIGURES) - started
            seconds["edit, to all 10,000 games"] = reader.time_of(DONE) - started
            started = time.perf_counter()
            reader.act(action="pin", value="Higher fees")
            seconds["pin"] = time.perf_counter() - started
    return {step: f"{each:.2f}" for step, each in seconds.items()}


def show(label: str, cells: Iterator[str]) -> None:
    print(f"{label:44}" + "".join(f"{each:>18}" for each in cells), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("commands", nargs="*", default=[*COMMANDS, "serve"])
    parser.add_argument("--effort", type=float, default=0.1)
    given, compiled = parser.parse_args(), cache_folder()
    warnings.simplefilter("ignore")
    os.environ["WCSIM_LEARNING"] = str(given.effort)
    wcsim.simulate(games=1, bots=["learned", "family", "balanced"])
    with TemporaryDirectory() as folder:
        boards = [Path(folder, str(fields)) for fields in FIELDS]
        for fields, board in zip(FIELDS, boards, strict=True):
            write_scenario(random_board(SEED, fields), board)
        label = f"seconds at effort {given.effort:g}: terminal / Python"
        show(label, (f"{fields} fields" for fields in FIELDS))
        for name in given.commands:
            if name == "serve":
                steps = [time_workbench(board, compiled) for board in boards]
                for step in steps[0]:
                    show(f"workbench: {step}", (each[step] for each in steps))
            else:
                show(name, (time_command(name, x, given.effort, compiled) for x in boards))


if __name__ == "__main__":
    main()
