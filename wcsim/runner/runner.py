"""Plays matches on a pool, in chunks, and merges the chunks in the order of their games."""

import signal
import threading
import time
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from joblib import cpu_count
from numpy.typing import NDArray

from wcsim.message import Message
from wcsim.runner.learning.teacher import Teacher
from wcsim.runner.match import Match
from wcsim.runner.one_game.game_notes import note_games
from wcsim.runner.progress import Progress, no_progress
from wcsim.runner.run import Pulse, Run
from wcsim.runner.simulator import Simulator
from wcsim.runner.workers.cancelling import check_cancel
from wcsim.runner.workers.chunk import Chunk, Order, play_chunk
from wcsim.runner.workers.pool import Pool
from wcsim.version import __version__

# Short enough for Ctrl-C to lose little, long enough to hide a chunk's fixed cost.
CHUNK_SECONDS = 0.5
# If every game reaches the round cap.
_FIRST_CHUNK_TURNS = 2_000_000
# For the progress bar: a step of practice takes about as long as so many games.
_GAMES_A_STEP = 50
_PULSE_GAMES = 100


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
    _pulses: dict[tuple[str, int], Pulse] = field(default_factory=dict)

    def __post_init__(self) -> None:
        # A course takes turns with its threads many times a second, so it stays on this computer.
        self.teacher = Teacher(cpu_count() if self.pool.cluster else self.pool.jobs, self._watch)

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
        (run,) = self.play_each([match], games)
        return run

    def play_each(self, matches: Sequence[Match], games: int) -> Iterator[Run]:
        """The same game numbers of every match, so the runs are paired. Each is about 30 MB.

        Bots that have yet to learn all learn the first scenario with their number of players. So
        no difference between the runs comes from the luck of learning.
        """
        firsts = {match.players: match for match in reversed(matches)}
        matches = [self.teacher.taught(match, firsts[match.players]) for match in matches]
        with closing(self._chunks(matches, range(1, games + 1), keep_outcomes=False)) as chunks:
            for chunk in chunks:
                if chunk.numbers.start == 1:
                    run = Run(matches[chunk.tag], games)
                run.add(chunk)
                if not run.is_partial:
                    self._take_pulse(run)
                    yield run

    def note_each(self, matches: Sequence[Match], numbers: range) -> list[NDArray[Any]]:
        """For each match, `game_notes.NOTES` of these games."""
        firsts = {match.players: match for match in reversed(matches)}
        matches = [self.teacher.taught(match, firsts[match.players]) for match in matches]
        parts: list[list[Any]] = [[] for _ in matches]
        with closing(self._chunks(matches, numbers, True, note_games)) as chunks:
            for chunk in chunks:
                parts[chunk.tag].append(chunk.outcomes)
        return [np.concatenate(each) for each in parts]

    def _take_pulse(self, run: Run) -> None:
        match, known = run.match, self.pulse(run.match)
        is_better = known is None or known.games < min(_PULSE_GAMES, run.games)
        if is_better and not (match.trials or match.forbidden):
            self._pulses[match.played.fingerprint, match.players] = run.pulse

    def pulse(self, match: Match) -> Pulse | None:
        """From the first plain run of its scenario and player count, whoever played."""
        return self._pulses.get((match.played.fingerprint, match.players))

    def extend(self, run: Run, games: int, add: Callable[[Chunk], None], rows: bool) -> None:
        """Play on until the run has this many games. Ctrl-C waits while `add` adds a chunk."""
        before = run.seconds - self.seconds
        with closing(self._chunks([run.match], range(run.games + 1, games + 1), rows)) as chunks:
            for chunk in chunks:
                with uninterrupted():
                    run.seconds = before + self.seconds
                    add(chunk)

    def _chunks(
        self,
        matches: Sequence[Match],
        numbers: range,
        keep_outcomes: bool,
        play: Callable[[Order], Chunk] = play_chunk,
    ) -> Generator[Chunk]:
        if self.pool.cluster is None:
            # Compile now, so that it happens once and is not timed as playing.
            for match in {(match.everybody, match.mode): match for match in matches}.values():
                Simulator(match)
        self.expect(len(matches) * len(numbers))
        self._show_progress()
        sizes = [_first_chunk_size(match) for match in matches]

        def orders() -> Iterator[Order]:
            for tag, match in enumerate(matches):
                sent, left = match.model_dump_json() if self.pool.cluster else match, numbers
                while left:
                    size = sizes[tag]
                    if tag == len(matches) - 1:
                        size = _tapered(size, len(left), self.pool.jobs)
                    yield Order(sent, left[:size], keep_outcomes, tag)
                    left = left[size:]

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
