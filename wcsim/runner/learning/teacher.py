"""Gives the bots of a match what they have to learn, from the cache or by a course."""

import hashlib
import logging
import math
import os
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from wcsim.bots.binding import PRACTICE
from wcsim.bots.catalogue import find_bot
from wcsim.bots.spec import DEFAULT_BOT, LEARNED, Bot, Learned
from wcsim.engine.state.tally import WHOLE_WIN
from wcsim.errors import InputError, WcsimError
from wcsim.native import cache
from wcsim.native.unit import Mode
from wcsim.option_names import option_name
from wcsim.runner.learning.course import Course, take_course
from wcsim.runner.match import DEFAULT_SEED, Match, fresh_seed
from wcsim.runner.simulator import Simulator
from wcsim.scenario.text.names import quoted

log = logging.getLogger("wcsim")

# About half a minute on two cores.
USUAL_STEPS = 2000
# Of the usual steps, for a bot that starts from the one of a similar scenario.
ADAPTING_PART = 1 / 12
_CHECKED_FROM, _CHECKING_GAMES, _ATTEMPTS = USUAL_STEPS // 4, 300, 3
_LENGTH = "WCSIM_LEARNING"
_LONGEST = 100
# With the machine code's sources, everything that decides what is learned.
_SOURCES = cache.digest_of(("native/*.py", "runner/learning/*.py", *PRACTICE.sources))


class LearningError(WcsimError):
    """No bot came out strong enough."""


def usual_steps(part: float = 1) -> int:
    """Users set WCSIM_LEARNING=3 for a bot that practises three times as long."""
    text = os.environ.get(_LENGTH) or "1"
    try:
        factor = float(text.replace(",", "."))
    except ValueError:
        factor = math.nan
    if not 0 < factor <= _LONGEST:
        raise InputError.at(_LENGTH, f"must be a number above 0 and up to {_LONGEST}, not {text!r}")
    return max(round(USUAL_STEPS * factor * part), 1)


@dataclass
class Teacher:
    jobs: int
    # Called with a course's steps before it starts; the result is called after each step.
    watch: Callable[[int], Callable[[], None]]
    _known: dict[str, Learned] = field(default_factory=dict)

    def taught(self, match: Match, like: Match | None = None) -> Match:
        """Bots that have learned for this many players stay as they are, whatever the scenario.

        The others get what self-play teaches about the scenario, or about that of `like`.
        """
        if not any(bot.must_learn(match.players) for bot in match.everybody):
            return match
        learned = self.learn(self_play(like or match))
        return match.with_learned(learned, lambda bot: bot.must_learn(match.players))

    def adapted(self, match: Match, baseline: Match, seed: int) -> Match:
        """Its learners start from the baseline's bot, and practise this scenario for a while."""
        start = self.learn(self_play(baseline))
        if start.fields == len(match.scenario.board):
            course = Course(self_play(match, seed).match, usual_steps(ADAPTING_PART), start)
        else:
            course = self_play(match, seed)
        return match.with_learned(self.learn(course), lambda bot: bot.learns)

    def learn(self, course: Course) -> Learned:
        name = f"learned-{_digest(course)}.json"
        if name not in self._known:
            path = cache.cache_folder() / name
            if (stored := cache.read(path)) is not None:
                self._known[name] = Learned.model_validate_json(stored)
            else:
                self._known[name] = self._take(course)
                try:
                    cache.write(path, self._known[name].model_dump_json().encode())
                except WcsimError as error:
                    log.warning("The next run will have to learn this scenario again. %s", error)
        return self._known[name].model_copy(update={"scenario": course.match.scenario.name})

    def _take(self, course: Course) -> Learned:
        """A bot that came out far weaker than the heuristic must never judge a board."""
        seed, is_checked = course.match.seed, course.start is None and course.steps >= _CHECKED_FROM
        for attempt in range(_ATTEMPTS):
            again = replace(course, match=course.match.but(seed=fresh_seed(seed, attempt)))
            learned = take_course(again, self.jobs, self.watch(course.steps))
            if not is_checked or _holds_its_own(course.match, learned):
                return learned.model_copy(update={"seed": seed})
        raise LearningError(
            f"in {_ATTEMPTS} attempts, no bot learned {quoted(course.match.scenario.name)} well "
            f"enough to be trusted; use {option_name('bots', DEFAULT_BOT)}"
        )


def _holds_its_own(match: Match, learned: Learned) -> bool:
    """It wins at least half of a fair share against a table of `balanced`."""
    rivals = (find_bot(DEFAULT_BOT),) * (match.players - 1)
    bots = LEARNED.model_copy(update={"learned": learned}), *rivals
    simulator = Simulator(match.but(bots=bots, mode=Mode.COMPILED))
    simulator.play(range(1, _CHECKING_GAMES + 1))
    return simulator.tally.slot_wins[0] / WHOLE_WIN >= _CHECKING_GAMES / match.players / 2


def self_play(match: Match, seed: int = DEFAULT_SEED) -> Course:
    """The seed is the learning's own, so that every run of a scenario gets the same bot."""
    return course_of(match, (LEARNED,) * match.players, seed)


def course_of(match: Match, bots: tuple[Bot, ...], seed: int) -> Course:
    plain = Match(scenario=match.scenario, bots=bots, seed=seed, mode=match.mode)
    return Course(plain, usual_steps())


def _digest(course: Course) -> str:
    match = course.match
    parts = [_SOURCES, match.played.play_fingerprint, str(match.seed), str(course.steps)]
    parts += [
        bot.model_dump_json(exclude={"name", "description", "argument"}) for bot in match.bots
    ]
    parts += [course.start.model_dump_json(exclude={"scenario"})] if course.start else []
    return hashlib.sha256("\n".join(parts).encode()).hexdigest()[:20]
