"""One course of practice, from a new or an earlier network to a learned one."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from wcsim.bots.learning.network import FieldWeights, Weights
from wcsim.bots.learning.stored import decoded, encoded
from wcsim.bots.spec import Learned
from wcsim.native.primitives import clear_record
from wcsim.native.records import as_array, as_record, size_of
from wcsim.native.unit import Mode
from wcsim.runner.learning.adam import Adam, Vector
from wcsim.runner.learning.practising import PracticeTable
from wcsim.runner.learning.start import new_network
from wcsim.runner.match import MAX_SEED, Match
from wcsim.runner.workers.stopping import StoppableThreads
from wcsim.scenario.model.limits import MAX_FIELDS

# A step is so many turns at each of so many tables. Their gradients are added in a fixed order,
# so the number of threads changes nothing.
TABLES, TURNS_A_TABLE = 4, 1024
TURNS_A_STEP = TABLES * TURNS_A_TABLE

CHANCE_RATE, ADVICE_RATE = 0.012, 0.024
# A bot that only adapts takes smaller steps, and so keeps most of what it knew.
ADAPTING = 0.4
# Parts of a course. Advice needs chances to go by, so they are learned alone at first, and advice
# sets in over as long again. At the end they are learned alone from the bot's best answers,
# which is how it will play.
OPENING, CLOSING = 0.08, 0.06
# Learners alone can settle on never buying, and on hoarding cash until the round cap. So for these
# parts of a course, some tables also seat the heuristic, which punishes that.
SPARRING = (0.9, 0.5, 0.3)
# An adviser that overrules the heuristic more seldom than this is no longer asked.
SETTLED = 0.06


@dataclass(frozen=True)
class Course:
    """The match's bots that have learned nothing practise; any others are their opponents."""

    match: Match
    steps: int
    start: Learned | None = None


def take_course(course: Course, jobs: int, on_step: Callable[[], None]) -> Learned:
    match, scenario = course.match, course.match.played
    mode = Mode.CHECKED if match.mode == Mode.CHECKED else Mode.COMPILED
    # No run can be given these seeds, so every run is on games that the bot has not seen.
    seeds = [MAX_SEED + 1 + match.seed * (TABLES + 1) + each for each in range(TABLES + 1)]
    first, *matches = (match.but(seed=seed, mode=mode) for seed in seeds)
    network = _new_network(first) if course.start is None else decoded(course.start)
    clear_record(network.settled)
    tables = [PracticeTable(each, network) for each in matches]
    fields = len(scenario.board)
    adam, advises = Adam(_in_use(network.weights, fields)), _advisers_part(fields)
    gradients = [_in_use(table.gradient, fields) for table in tables]
    with StoppableThreads(min(jobs, TABLES)) as threads:
        for step in range(course.steps):
            chance_rate, advice_rate, temperature = _schedule(step / course.steps, course)
            for table, until in zip(tables, SPARRING, strict=False):
                table.spar(step < until * course.steps)
            calls = [threads.submit(each.practise, TURNS_A_TABLE, temperature) for each in tables]
            total = np.zeros_like(gradients[0])
            for call, gradient in zip(calls, gradients, strict=True):
                call.result()
                total += gradient
                gradient.fill(0)
            adam.climb(total, advises * (advice_rate - chance_rate) + chance_rate)
            on_step()
    asked, overruled = (
        sum(as_array(getattr(table.notes, name)) for table in tables)
        for name in ("asked", "overruled")
    )
    # As if two more had been overruled, so that a few questions settle nothing.
    as_array(network.settled)[...] = overruled + 2 < SETTLED * asked
    return Learned(
        scenario=scenario.name,
        fingerprint=scenario.play_fingerprint,
        players=match.players,
        fields=fields,
        seed=match.seed,
        turns=course.steps * TURNS_A_STEP + (course.start.turns if course.start else 0),
        arrays=encoded(network, fields),
    )


def _new_network(match: Match) -> Any:
    """It plays games, and a plug-in that loops on the main thread would hold back Ctrl-C."""
    with StoppableThreads(1) as threads:
        return threads.submit(new_network, match).result()


def _schedule(done: float, course: Course) -> tuple[float, float, float]:
    """The rates for the chances and for the advice, and the temperature."""
    size = 1 if course.start is None else ADAPTING
    advice_left = max(1 - done / (1 - CLOSING), 0) * min(max(done / OPENING - 1, 0), 1)
    return CHANCE_RATE * size * (1 - done), ADVICE_RATE * size * advice_left, done < 1 - CLOSING


def _in_use(weights: Any, fields: int) -> Vector:
    unused = (MAX_FIELDS - fields) * size_of(FieldWeights)
    return np.frombuffer(weights, np.float32, (size_of(Weights) - unused) // 4)


def _advisers_part(fields: int) -> Vector:
    """1 for each weight of an adviser, and 0 for those of the win-chance model."""
    marks = Weights()
    parts = as_record(marks)
    parts["fields"]["asked_about"] = 1
    for name in parts["advisers"].dtype.names:
        parts["advisers"][name] = 1
    return _in_use(marks, fields)
