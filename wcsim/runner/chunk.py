"""The unit of work that a thread or a cluster worker gets: consecutive games of one match."""

import time
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from wcsim.engine.tally import Tally
from wcsim.errors import WcsimError
from wcsim.native.records import size_of
from wcsim.runner.dealer import Dealer
from wcsim.runner.match import Match
from wcsim.version import __version__

# Game i belongs to block i mod BLOCKS. A prime, so that every block sees every seating.
BLOCKS = 61
TALLY_CELLS = size_of(Tally) // 8


@dataclass(frozen=True)
class Order:
    """The match travels as text, which a cluster can resend after losing a worker."""

    match: str
    numbers: range
    keep_outcomes: bool
    tag: int = 0
    version: str = __version__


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


def play_chunk(order: Order) -> Chunk:
    if order.version != __version__:
        raise WcsimError(f"a worker has wcsim {__version__}, but this computer has {order.version}")
    dealer = Dealer(_parse(order.match))
    tally = np.frombuffer(dealer.tally, np.int64)  # type: ignore[call-overload]
    cells, counts, outcomes, started = [], [], [], time.perf_counter()
    for offset in range(min(BLOCKS, len(order.numbers))):
        numbers = order.numbers[offset::BLOCKS]
        outcomes.append(dealer.play(numbers))
        used = np.flatnonzero(tally != 0)
        cells.append(used + numbers.start % BLOCKS * TALLY_CELLS)
        counts.append(tally[used])
        tally[used] = 0
    played = np.concatenate(outcomes)
    kept = played[np.argsort(played["number"])] if order.keep_outcomes else None
    turns = int(played["turns"].sum())
    seconds = time.perf_counter() - started
    return Chunk(
        order.tag,
        order.numbers,
        np.concatenate(cells),
        np.concatenate(counts),
        kept,
        turns,
        seconds,
    )
