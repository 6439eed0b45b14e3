"""The unit of work that a thread or a cluster worker gets: consecutive games of one match."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from wcsim.engine.measuring.emptying import TALLY_CELLS
from wcsim.runner.experts import BLOCKS
from wcsim.runner.match import Match
from wcsim.runner.simulator import Simulator
from wcsim.runner.workers.stopping import current_stop

# On a worker, the first thread loads and compiles the plug-ins, and the others wait for it.
_seating = threading.Lock()
_kept = threading.local()


@dataclass(frozen=True)
class Order:
    """To a cluster the match travels as text, which it can resend after losing a worker."""

    match: Match | str
    numbers: range
    keep_outcomes: bool
    tag: int = 0


@dataclass(frozen=True)
class Chunk:
    """Most tally cells stay 0, so only the others are sent."""

    tag: int
    numbers: range
    cells: NDArray[np.intp]
    counts: NDArray[np.int64]
    outcomes: NDArray[np.void] | None
    turns: int
    seconds: float


@lru_cache(maxsize=8)
def _parse(match: str) -> Match:
    return Match.model_validate_json(match)


class HaltingSimulator(Simulator):
    """Another thread can stop it: the engine ends with the turn in which it finds a fault."""

    _is_halted = False

    def halt(self) -> None:
        self._is_halted = True
        self.game.fault.happened = True

    def _raise_fault(self) -> None:
        if self._is_halted:
            raise InterruptedError
        super()._raise_fault()


@contextmanager
def seated(order: Order, simulator: HaltingSimulator | None = None) -> Iterator[Simulator]:
    if simulator is None:
        with _seating:
            match = _parse(order.match) if isinstance(order.match, str) else order.match
            simulator = HaltingSimulator(match)
    with current_stop().halting(simulator.halt):
        yield simulator


def play_chunk(order: Order) -> Chunk:
    """A thread keeps its simulator for the match's next chunk, unless something went wrong."""
    last_match, last = vars(_kept).pop("last", (None, None))
    with seated(order, last if last_match == order.match else None) as simulator:
        chunk = _play(simulator, order)
    # A plug-in's file may have changed by the next run.
    if not simulator.game.fault.happened and not any(bot.plugin for bot in simulator.match.bots):
        _kept.last = order.match, simulator
    return chunk


def _play(simulator: Simulator, order: Order) -> Chunk:
    """Block by block. Between two blocks the thread holds the GIL, so little is done there."""
    blocks = [order.numbers[offset::BLOCKS] for offset in range(min(BLOCKS, len(order.numbers)))]
    outcomes, emptied, turns, started = [], [], 0, time.perf_counter()
    for numbers in blocks:
        outcomes.append(simulator.play(numbers))
        turns += simulator.tally.turns
        emptied.append(simulator.empty_tally())
    cells, counts = zip(*emptied, strict=True)
    for used, numbers in zip(cells, blocks, strict=True):
        used += numbers.start % BLOCKS * TALLY_CELLS
    kept = None
    if order.keep_outcomes:
        played = np.concatenate(outcomes)
        kept = played[np.argsort(played["number"])]
    tallies = np.concatenate(cells), np.concatenate(counts)
    return Chunk(order.tag, order.numbers, *tallies, kept, turns, time.perf_counter() - started)
