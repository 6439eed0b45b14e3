"""Plays series of games on a pool, and counts how they went."""

import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass

import numpy as np

from wcsim.globe_chess.match import Match, Setup
from wcsim.globe_chess.play import UNIT, Ending, Game
from wcsim.runner.progress import Progress, no_progress
from wcsim.runner.workers.pool import Pool
from wcsim.runner.workers.stopping import current_stop
from wcsim.stats.estimates import Array

BLOCKS = 61
_CHUNK_SECONDS = 0.2


class Series:
    """Games 1 to `games` of one setup. The counts merge exactly, and do not grow with games."""

    def __init__(self, match: Match, setup: Setup, games: int) -> None:
        self.match, self.setup, self.games = match, setup, games
        self.endings = np.zeros(len(Ending), np.int64)
        self.openings: dict[int, Array] = defaultdict(lambda: np.zeros_like(self.endings))
        # By block and length. The second leaves out the games that the move limit cut off.
        self.lengths = np.zeros((min(BLOCKS, games), match.move_limit + 1), np.int64)
        self.finished = np.zeros_like(self.lengths)

    @property
    def turns(self) -> int:
        return int(self.lengths.sum(axis=0) @ np.arange(self.match.move_limit + 1))

    def add(self, numbers: range, rows: Array) -> None:
        ending, length, opening = rows.T
        block = (np.array(numbers) - 1) % BLOCKS
        np.add.at(self.endings, ending, 1)
        np.add.at(self.lengths, (block, length), 1)
        np.add.at(self.finished, (block, length), ending < Ending.LIMIT_RED_AHEAD)
        for move in np.unique(opening):
            np.add.at(self.openings[int(move)], ending[opening == move], 1)


@dataclass(frozen=True)
class Order:
    index: int
    match: Match
    setup: Setup
    numbers: range


@dataclass(frozen=True)
class Chunk:
    index: int
    numbers: range
    rows: Array  # each game's ending, length and first move
    seconds: float


def play_numbers(match: Match, setup: Setup, numbers: range) -> Iterator[Game]:
    """Each game when it has ended. The next one overwrites it."""
    deal, play_on = (UNIT.function(name, match.mode) for name in ("deal", "play_on"))
    game, stop = match.new_game(setup), current_stop()
    for number in numbers:
        game.number = number
        deal(game)
        while game.ending == Ending.NONE:
            if stop.is_set:
                return
            play_on(game)
        yield game


def play_chunk(order: Order) -> Chunk:
    started = time.perf_counter()
    games = play_numbers(order.match, order.setup, order.numbers)
    rows = np.array([(game.ending, game.length, game.history[0]) for game in games], np.int32)
    return Chunk(order.index, order.numbers, rows, time.perf_counter() - started)


def play_series(pool: Pool, wanted: Sequence[Series], progress: Progress = no_progress) -> float:
    """Fills every series, and returns the seconds that playing took."""
    if pool.cluster is None:
        # Compile now, so that it is not timed as playing.
        UNIT.function("play_on", wanted[0].match.mode)
    # Chunk sizes follow the measured speed. No result depends on them.
    sizes = [1] * len(wanted)

    def orders() -> Iterator[Order]:
        for index, series in enumerate(wanted):
            left = range(1, series.games + 1)
            while left:
                size = sizes[index]
                yield Order(index, series.match, series.setup, left[:size])
                left = left[size:]

    done, total, started = 0, sum(series.games for series in wanted), time.perf_counter()
    with closing(pool.map(play_chunk, orders())) as chunks:
        for chunk in chunks:
            count = len(chunk.numbers)
            fitting = int(count * _CHUNK_SECONDS / max(chunk.seconds, 1e-6))
            sizes[chunk.index] = max(1, min(fitting, 8 * count))
            wanted[chunk.index].add(chunk.numbers, chunk.rows)
            done += count
            progress(done, total, "globe chess")
    return time.perf_counter() - started
