"""A match, and the tallies of its first so many games."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wcsim.engine import RULES_VERSION
from wcsim.engine.measuring.emptying import TALLY_CELLS
from wcsim.engine.state.tally import Ending, Tally
from wcsim.errors import WcsimError
from wcsim.native.records import dtype_of
from wcsim.runner.match import Match
from wcsim.runner.workers.chunk import BLOCKS, Chunk
from wcsim.scenario.model.words import Kind
from wcsim.version import __version__

# So that a sum over all blocks, places and parts still fits in 64 bits.
_LARGEST_CELL = 2**63 // (BLOCKS * 64)


class Pulse(NamedTuple):
    """Whether a game works at all."""

    games: int
    finished: float  # the share of the games
    purchases: float  # of cities, per game
    unfired: tuple[int, ...]  # the designer's rules that never fired, from 0


@dataclass
class Run:
    match: Match
    planned: int
    games: int = 0
    seconds: float = 0.0
    precision: float | None = None  # if so, `planned` is the most that it may take
    rules_version: int = RULES_VERSION
    version: str = __version__  # of the wcsim that last played it
    cells: NDArray[np.int64] = field(
        default_factory=lambda: np.zeros(BLOCKS * TALLY_CELLS, np.int64)
    )

    def add(self, chunk: Chunk) -> None:
        if chunk.numbers.start != self.games + 1:
            raise WcsimError(f"game {chunk.numbers.start} arrived after game {self.games}")
        merged = self.cells[chunk.cells] + chunk.counts
        if np.abs(merged).max() > _LARGEST_CELL:
            raise WcsimError(
                f"the amounts are too large to add up over {self.games:,} games and more"
            )
        self.cells[chunk.cells] = merged
        self.games += len(chunk.numbers)

    @property
    def all_blocks(self) -> NDArray[Any]:
        """One `Tally` per block, as a NumPy record array."""
        return self.cells.view(dtype_of(Tally))

    @property
    def blocks(self) -> NDArray[Any]:
        """The blocks that have games. Games count from 1."""
        return self.all_blocks if self.games >= BLOCKS else self.all_blocks[1 : self.games + 1]

    @property
    def is_partial(self) -> bool:
        return self.games < self.planned

    @property
    def unfinished_share(self) -> float:
        return float(self.blocks["endings"][:, Ending.UNFINISHED].sum() / self.games)

    @property
    def acquired(self) -> NDArray[Any]:
        """By block and position: bought at the printed price, won at an auction, or dealt."""
        return np.asarray(self.blocks["fields"]["purchases"] + self.blocks["house"]["allotted"])

    @property
    def pulse(self) -> Pulse:
        cities = [field.position for field in self.match.scenario.board if field.kind == Kind.CITY]
        bought = self.acquired[:, cities].sum()
        fired = self.blocks["house"]["fired"][:, : len(self.match.scenario.house_rules)]
        unfired = tuple(np.flatnonzero(fired.sum(axis=0) == 0).tolist())
        return Pulse(self.games, 1 - self.unfinished_share, float(bought / self.games), unfired)

    @property
    def meta(self) -> dict[str, Any]:
        played = {"games": self.games, "turns": int(self.blocks["turns"].sum())}
        timing = {"seconds": self.seconds, "partial": self.is_partial}
        return {"version": self.version} | self.match.meta | played | timing


@dataclass
class _Pooled(Run):
    runs: int = 0

    @property
    def blocks(self) -> NDArray[Any]:
        return self.all_blocks[: self.runs]


def pooled(runs: Sequence[Run]) -> Run:
    """For measuring: each run is one block, so intervals cover all in which the runs differ."""
    games = sum(run.games for run in runs)
    whole = _Pooled(runs[0].match, games, games, runs=len(runs))
    for block, run in zip(whole.cells.reshape(BLOCKS, -1), runs, strict=False):
        block[:] = run.cells.reshape(BLOCKS, -1).sum(axis=0)
    return whole
