"""Plays matches on a pool, in chunks, and merges the chunks in the order of their games."""

import signal
import threading
import time
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wcsim.message import Message
from wcsim.runner.learning.teacher import Teacher
from wcsim.runner.match import Match
from wcsim.runner.one_game.game_notes import note_games
from wcsim.runner.progress import Progress, no_progress
from wcsim.runner.run import Basics, Run
from wcsim.runner.simulator import Simulator
from wcsim.runner.storing.played import PlayedGames, name_of
from wcsim.runner.workers.cancelling import check_cancel
from wcsim.runner.workers.chunk import Chunk, Order, play_chunk
from wcsim.runner.workers.pool import Pool
from wcsim.version import __version__

# Short enough for Ctrl-C to lose little, long enough to hide a chunk's fixed cost.
CHUNK_SECONDS = 0.5
# If every game reaches the round cap.
_FIRST_CHUNK_TURNS = 2_000_000
# For the progress bar: a step of practice takes about as long as so many games.
_GAMES_A_STEP = 35
_BASICS_GAMES = 100


@dataclass
class Runner:
    """Also counts all that it has played, for the `meta` of studies with many runs."""

    pool: Pool = field(default_factory=Pool)
    progress: Progress = no_progress
    stage: str = ""
    games: int = 0
    turns: int = 0
    seconds: float = 0.0
    teacher: Teacher = field(init=False)
    _expected: int = 0
    _practised: int = 0
    _played: PlayedGames = field(default_factory=PlayedGames)
    _compiled: set[object] = field(default_factory=set)
    _basics: dict[tuple[str, int], Basics] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.teacher = Teacher(self.pool, self._watch)

    def _watch(self, steps: int) -> Callable[[], None]:
        """Practice shows in the progress, but is not among the games that a result rests on."""
        end = self._practised + steps * _GAMES_A_STEP

        def on_step() -> None:
            check_cancel(self.pool.cancel)
            self._practised += _GAMES_A_STEP
            self.progress(self.games + self._practised, self._expected + end, stage)

        stage = Message("stage.learning")
        return on_step

    def _show_progress(self) -> None:
        self.progress(self.games + self._practised, self._expected + self._practised, self.stage)

    def expect(self, games: int) -> None:
        """Tell the progress bar that about this many more games will follow."""
        self._expected = max(self._expected, self.games + games)

    def meta(self, match: Match) -> dict[str, Any]:
        played = {"games": self.games, "turns": self.turns, "seconds": self.seconds}
        return {"version": __version__} | match.meta | played

    def play(self, match: Match, games: int) -> Run:
        """A whole run, of about 30 MB."""
        (run,) = self.play_each([match], games, is_whole=True)
        return run

    def play_each(
        self, matches: Sequence[Match], games: int, *, is_whole: bool = False
    ) -> Iterator[Run]:
        """The same game numbers of every match, so the runs are paired.

        Games that were played before are not played again, but count as if they were.
        """
        self.expect(len(matches) * games)
        matches = [self.teacher.taught(match) for match in matches]
        names = [name_of(match) for match in matches]
        left = [range(self._played.known(name, games, is_whole) + 1, games + 1) for name in names]
        with closing(self._chunks(list(zip(matches, left, strict=True)), False)) as chunks:
            for match, name, numbers in zip(matches, names, left, strict=True):
                run = self._known_part(
                    Run(match, games, is_whole=is_whole), name, numbers.start - 1
                )
                while run.is_partial:
                    run.add(next(chunks))
                if numbers:
                    self._played.keep(run, name)
                self._note_basics(run)
                yield run
            # Lets the pool end in its own time.
            next(chunks, None)

    def _known_part(self, run: Run, name: str | None, games: int) -> Run:
        if games and self._played.fill(run, name, games):
            self.games += games
            self.turns += run.meta["turns"]
            self._show_progress()
            check_cancel(self.pool.cancel)
        elif games:
            # The file has gone meanwhile, or is damaged.
            self.extend(run, games, run.add, rows=False)
            self._played.keep(run, name)
        return run

    def note_each(self, matches: Sequence[Match], numbers: range) -> list[NDArray[Any]]:
        """For each match, `game_notes.NOTES` of these games."""
        work = [(self.teacher.taught(match), numbers) for match in matches]
        parts: list[list[Any]] = [[] for _ in matches]
        with closing(self._chunks(work, True, note_games)) as chunks:
            for chunk in chunks:
                parts[chunk.tag].append(chunk.outcomes)
        return [np.concatenate(each) for each in parts]

    def _note_basics(self, run: Run) -> None:
        match, known = run.match, self.basics(run.match)
        is_better = known is None or known.games < min(_BASICS_GAMES, run.games)
        if is_better and not match.is_experiment:
            self._basics[match.played.fingerprint, match.players] = run.basics

    def basics(self, match: Match) -> Basics | None:
        """From the first plain run of its scenario and player count, whoever played."""
        return self._basics.get((match.played.fingerprint, match.players))

    def extend(self, run: Run, games: int, add: Callable[[Chunk], None], rows: bool) -> None:
        """Play on until the run has this many games. Ctrl-C waits while `add` adds a chunk."""
        before = run.seconds - self.seconds
        with closing(self._chunks([(run.match, range(run.games + 1, games + 1))], rows)) as chunks:
            for chunk in chunks:
                with uninterrupted():
                    run.seconds = before + self.seconds
                    add(chunk)

    def _chunks(
        self,
        work: Sequence[tuple[Match, range]],
        keep_outcomes: bool,
        play: Callable[[Order], Chunk] = play_chunk,
    ) -> Generator[Chunk]:
        if not any(numbers for _, numbers in work):
            return
        for match, _ in work if self.pool.cluster is None else ():
            # Compile now, so that it happens once and is not timed as playing.
            if (code := (match.everybody, bool(match.experts), match.mode)) not in self._compiled:
                Simulator(match)
                self._compiled.add(code)
        self.expect(sum(len(numbers) for _, numbers in work))
        self._show_progress()
        sizes = [_first_chunk_size(match) for match, _ in work]

        def orders() -> Iterator[Order]:
            to_come = sum(len(numbers) for _, numbers in work)
            for tag, (match, left) in enumerate(work):
                sent = match.model_dump_json() if self.pool.cluster and left else match
                while left:
                    numbers = left[: _tapered(sizes[tag], to_come, self.pool.jobs)]
                    yield Order(sent, numbers, keep_outcomes, tag)
                    left, to_come = left[len(numbers) :], to_come - len(numbers)

        started, before = time.perf_counter(), self.seconds
        with closing(self.pool.map(play, orders())) as chunks:
            for chunk in chunks:
                sizes[chunk.tag] = _next_chunk_size(chunk)
                self.games += len(chunk.numbers)
                self.turns += chunk.turns
                self.seconds = before + time.perf_counter() - started
                self._show_progress()
                yield chunk


def _first_chunk_size(match: Match) -> int:
    """Later sizes follow the measured speed. No result depends on them."""
    if any(bot.is_slow for bot in match.bots) or match.mode == "interpreted":
        return 1
    return max(1, _FIRST_CHUNK_TURNS // (match.played.rules.round_cap * match.players))


def _next_chunk_size(chunk: Chunk) -> int:
    fitting = len(chunk.numbers) * CHUNK_SECONDS / max(chunk.seconds, 1e-6)
    return max(1, min(int(fitting), 8 * len(chunk.numbers)))


def _tapered(size: int, left: int, jobs: int) -> int:
    """Smaller towards the end, so that no thread waits long for the others."""
    return min(size, max(left // (2 * jobs - 1), size // 8, 1))


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Holds back Ctrl-C until the block has ended."""
    is_main = threading.current_thread() is threading.main_thread()
    if not is_main or not callable(signal.getsignal(signal.SIGINT)):
        yield
        return
    caught: list[int] = []
    previous = signal.signal(signal.SIGINT, lambda number, _: caught.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, previous)
    if caught:
        signal.raise_signal(signal.SIGINT)
