"""Courses of practice, each from a new network to a learned one."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from typing import Any

from wcsim.bots.learning.adam import TABLES
from wcsim.bots.learning.stored import encoded
from wcsim.bots.spec import Learned
from wcsim.native.records import as_array
from wcsim.native.unit import Mode
from wcsim.runner.learning.climbing import Climber
from wcsim.runner.learning.practising import PracticeTable
from wcsim.runner.learning.start import new_network
from wcsim.runner.limits import MAX_SEED
from wcsim.runner.match import Match
from wcsim.runner.workers.stopping import StoppableThreads

# A step is so many turns at each table.
TURNS_A_TABLE = 1024
TURNS_A_STEP = TABLES * TURNS_A_TABLE

CHANCE_RATE, ADVICE_RATE = 0.012, 0.024
# How freely answers are drawn by lot, at the start and at the end.
HOTTEST, COOLEST = 2.5, 1.6
# The win-chance model's lambda, likewise. While the model is poor, it must go by what really
# follows, or the advice settles on its errors.
FIRST_MEMORY, LAST_MEMORY = 0.98, 0.86
# Parts of a course. Advice needs chances to go by, so they are learned alone at first, and advice
# sets in over as long again. At the end they are learned alone from the bot's best answers,
# which is how it will play.
OPENING, CLOSING = 0.04, 0.03
# Learners alone can settle on never buying, and on hoarding cash until the round cap. So for these
# parts of a course, some tables also seat the heuristic, which punishes that.
SPARRING = (0.3, 0.2, 0.1)
# An adviser that overrules the heuristic more seldom than this is no longer asked.
SETTLED = 0.06


@dataclass(frozen=True)
class Course:
    """The match's bots that have learned nothing practise; any others are their opponents."""

    match: Match
    steps: int


def take_courses(
    courses: Sequence[Course], jobs: int, on_step: Callable[[], None]
) -> list[Learned]:
    """Side by side: while the weights of one are moved, the threads play for the others."""
    with StoppableThreads(min(jobs, TABLES * len(courses))) as threads:
        # Plug-ins play there too: one that loops on the main thread would hold back Ctrl-C.
        starts = [threads.submit(_Student, course) for course in courses]
        students: list[_Student] = [each.result() for each in starts]
        for student in students:
            student.begin_step(threads)
        while learning := [each for each in students if each.calls]:
            for student in learning:
                student.end_step()
                student.begin_step(threads)
                on_step()
    return [each.learned() for each in students]


class _Student:
    """One network, and the tables at which it practises."""

    def __init__(self, course: Course) -> None:
        self._course, match = course, course.match
        mode = Mode.CHECKED if match.mode == Mode.CHECKED else Mode.COMPILED
        # No run can be given these seeds, so every run is on games that the bot has not seen.
        seeds = [MAX_SEED + 1 + match.seed * (TABLES + 1) + each for each in range(TABLES + 1)]
        first, *matches = (match.but(seed=seed, mode=mode) for seed in seeds)
        self._network, seen = new_network(first, course.steps)
        self._tables = [PracticeTable(each, self._network) for each in matches]
        self._climber = Climber(self._network.weights, self._tables, seen)
        self._step = 0
        self.calls: list[Future[Any]] = []

    def begin_step(self, threads: StoppableThreads) -> None:
        """No calls are left once the course is over."""
        step, steps = self._step, self._course.steps
        for table, until in zip(self._tables, SPARRING, strict=False):
            table.spar(step < until * steps)
        manner = _temperature(step / steps), _between(FIRST_MEMORY, LAST_MEMORY, step / steps)
        tables = self._tables if step < steps else []
        self.calls = [threads.submit(each.practise, TURNS_A_TABLE, *manner) for each in tables]

    def end_step(self) -> None:
        for call in self.calls:
            call.result()
        self._climber.climb(*_rates(self._step / self._course.steps))
        self._step += 1

    def learned(self) -> Learned:
        match, fields = self._course.match, len(self._course.match.scenario.board)
        asked, overruled = (
            sum(as_array(getattr(table.notes, name)) for table in self._tables)
            for name in ("asked", "overruled")
        )
        # As if two more had been overruled, so that a few questions settle nothing.
        as_array(self._network.settled)[...] = overruled + 2 < SETTLED * asked
        return Learned(
            scenario=match.scenario.name,
            fingerprint=match.played.play_fingerprint,
            players=match.players,
            fields=fields,
            seed=match.seed,
            turns=self._course.steps * TURNS_A_STEP,
            arrays=encoded(self._network, fields),
        )


def _between(first: float, last: float, done: float) -> float:
    return first + (last - first) * done


def _temperature(done: float) -> float:
    return _between(HOTTEST, COOLEST, done) * (done < 1 - CLOSING)


def _rates(done: float) -> tuple[float, float]:
    """For the chances, and for the advice."""
    advice_left = max(1 - done / (1 - CLOSING), 0) * min(max(done / OPENING - 1, 0), 1)
    return CHANCE_RATE * (1 - done), ADVICE_RATE * advice_left
