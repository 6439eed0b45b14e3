"""A match, and the tallies of its first so many games."""

from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wcsim.engine import RULES_VERSION
from wcsim.engine.measuring.emptying import TALLY_CELLS
from wcsim.engine.state.tally import Ending, Tally
from wcsim.errors import WcsimError
from wcsim.native.records import dtype_of
from wcsim.runner.experts import BLOCKS, EXPERT_OF_BLOCK
from wcsim.runner.match import Match
from wcsim.runner.workers.chunk import Chunk
from wcsim.scenario.model.words import Kind
from wcsim.version import __version__

# So that a sum over all blocks, places and parts still fits in 64 bits.
_LARGEST_CELL = 2**63 // (BLOCKS * 64)
# Only the tables of a whole run read these. They are most of its size, so studies go without.
_DETAILS = {
    *("portfolios", "zero_portfolios", "parts", "combat", "attacks", "stances", "influence"),
    *("far_influence", "borders", "crossings", "landings", "captures", "converted", "paid_back"),
    *("payback_rounds", "placed_one", "from_bank", "to_bank", "probes"),
}


def _without_details(tally: np.dtype[Any]) -> np.dtype[Any]:
    if tally.subdtype:
        return np.dtype((_without_details(tally.base), tally.shape))
    if tally.names is None:
        return tally
    return np.dtype([(x, _without_details(tally[x])) for x in tally.names if x not in _DETAILS])


def _copy_by_name(source: NDArray[Any], target: NDArray[Any]) -> None:
    if target.dtype.names is None:
        target[...] = source
    for name in target.dtype.names or ():
        _copy_by_name(source[name], target[name])


@cache
def _slim() -> tuple[np.dtype[Any], NDArray[np.intp]]:
    """The tally without its details, and each cell's place in it, or -1."""
    slim = np.zeros(1, _without_details(dtype_of(Tally)))
    _copy_by_name(np.arange(TALLY_CELLS, dtype=np.int64).view(dtype_of(Tally)), slim)
    cells, places = slim.view(np.int64), np.full(TALLY_CELLS, -1)
    places[cells] = np.arange(len(cells))
    return slim.dtype, places


class Basics(NamedTuple):
    """Whether a game works at all."""

    games: int
    finished: float  # the share of the games
    purchases: float  # of cities, per game
    unfired: tuple[int, ...]  # the designer's rules that never fired, from 0
    # A game's purchases of cities, wars and rounds with each expert, if experts played.
    by_expert: tuple[tuple[float, float, float], ...] = ()


@dataclass
class Run:
    match: Match
    planned: int
    games: int = 0
    seconds: float = 0.0
    precision: float | None = None  # if so, `planned` is the most that it may take
    rules_version: int = RULES_VERSION
    version: str = __version__  # of the wcsim that last played it
    is_whole: bool = True  # if not, it lacks the details
    cells: NDArray[np.int64] = field(default_factory=lambda: np.empty(0, np.int64))
    is_by_expert: bool | None = None  # how `blocks` are made; usually by who plays

    def __post_init__(self) -> None:
        if not self.cells.size:
            self.cells = np.zeros(BLOCKS * self._tally.itemsize // 8, np.int64)

    @property
    def _tally(self) -> np.dtype[Any]:
        return dtype_of(Tally) if self.is_whole else _slim()[0]

    def add(self, chunk: Chunk) -> None:
        if chunk.numbers.start != self.games + 1:
            raise WcsimError(f"game {chunk.numbers.start} arrived after game {self.games}")
        cells, counts = chunk.cells, chunk.counts
        if not self.is_whole:
            blocks, within = np.divmod(cells, TALLY_CELLS)
            places = _slim()[1][within]
            cells = (blocks * (len(self.cells) // BLOCKS) + places)[places >= 0]
            counts = counts[places >= 0]
        merged = self.cells[cells] + counts
        if np.abs(merged).max() > _LARGEST_CELL:
            raise WcsimError(
                f"the amounts are too large to add up over {self.games:,} games and more"
            )
        self.cells[cells] = merged
        self.games += len(chunk.numbers)
        vars(self).pop("by_expert", None)

    @property
    def all_blocks(self) -> NDArray[Any]:
        """One `Tally` per block, as a NumPy record array."""
        return self.cells.view(self._tally)

    @property
    def has_experts(self) -> bool:
        """At the table. One that only looks on changes no game."""
        return bool(self.match.experts) and any(bot.learns for bot in self.match.bots)

    @property
    def every_block(self) -> NDArray[Any]:
        """The independent parts of the run. An interval covers all in which they differ."""
        is_grouped = self.has_experts if self.is_by_expert is None else self.is_by_expert
        return self.by_expert if is_grouped else self.all_blocks

    @property
    def blocks(self) -> NDArray[Any]:
        """Those that have games."""
        blocks = self.every_block
        return blocks if self.games >= BLOCKS else blocks[blocks["games"] > 0]

    @cached_property
    def by_expert(self) -> NDArray[Any]:
        """One `Tally` for each expert."""
        rows = self.cells.reshape(BLOCKS, -1)
        sums = np.zeros((max(EXPERT_OF_BLOCK) + 1, rows.shape[1]), np.int64)
        for row, expert in zip(rows, EXPERT_OF_BLOCK, strict=True):
            sums[expert] += row
        return sums.reshape(-1).view(self._tally)

    def grouped(self, *, by_expert: bool) -> "Run":
        """To pair it with a run of other bots, or to see the luck of the dice alone."""
        return replace(self, is_by_expert=by_expert)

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
    def basics(self) -> Basics:
        cities = [field.position for field in self.match.scenario.board if field.kind == Kind.CITY]
        blocks, bought = self.blocks, self.acquired[:, cities].sum(axis=1)
        fired = blocks["house"]["fired"][:, : len(self.match.scenario.house_rules)]
        unfired = tuple(np.flatnonzero(fired.sum(axis=0) == 0).tolist())
        each = np.transpose([bought, blocks["wars"], blocks["rounds"]] / blocks["games"])
        by_expert = tuple(map(tuple, each.tolist())) if self.has_experts else ()
        purchases = float(bought.sum() / self.games)
        return Basics(self.games, 1 - self.unfinished_share, purchases, unfired, by_expert)

    @property
    def meta(self) -> dict[str, Any]:
        played = {"games": self.games, "turns": int(self.all_blocks["turns"].sum())}
        timing = {"seconds": self.seconds, "partial": self.is_partial}
        return {"version": self.version} | self.match.meta | played | timing
