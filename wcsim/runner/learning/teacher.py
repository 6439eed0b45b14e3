"""Gives the bots of a match what they have to learn, from the cache or by a course."""

import hashlib
import logging
import math
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from wcsim.bots.binding import PRACTICE
from wcsim.bots.catalogue import find_bot
from wcsim.bots.spec import DEFAULT_BOT, LEARNED, Bot, Learned
from wcsim.engine.state.tally import WHOLE_WIN
from wcsim.errors import InputError, WcsimError
from wcsim.message import Message
from wcsim.native import cache
from wcsim.native.unit import Mode
from wcsim.option_names import option_name
from wcsim.runner.experts import PRACTICE as PARTS
from wcsim.runner.experts import expert_of
from wcsim.runner.learning.course import Course, take_courses
from wcsim.runner.match import Match, fresh_seed
from wcsim.runner.simulator import Simulator
from wcsim.runner.workers.pool import Pool
from wcsim.scenario.text.names import quoted

log = logging.getLogger("wcsim")

# A full course.
USUAL_STEPS = 1100
_CHECKED_FROM, _CHECKING_GAMES, _ATTEMPTS = USUAL_STEPS // 5, 300, 3
# Each is about half a megabyte.
_KEPT_IN_MEMORY = 100
_LENGTH = "WCSIM_LEARNING"
_LONGEST = 100
# With the machine code's sources, everything that decides what is learned.
_SOURCES = cache.digest_of(("native/*.py", "runner/learning/*.py", *PRACTICE.sources))


class LearningError(WcsimError):
    """No bot came out strong enough."""


def usual_steps() -> int:
    """Users set WCSIM_LEARNING=3 for a bot that practises three times as long."""
    text = os.environ.get(_LENGTH) or "1"
    try:
        factor = float(text.replace(",", "."))
    except ValueError:
        factor = math.nan
    if not 0 < factor <= _LONGEST:
        raise InputError.at(_LENGTH, f"must be a number above 0 and up to {_LONGEST}, not {text!r}")
    return max(round(USUAL_STEPS * factor), 1)


@dataclass
class Teacher:
    pool: Pool
    # Called with a course's steps before it starts; the result is called after each step.
    watch: Callable[[int], Callable[[], None]]
    _known: dict[Path, Learned] = field(default_factory=dict)
    _can_keep: bool = True

    def taught(self, match: Match, parts: Sequence[float] = PARTS) -> Match:
        """With the experts of its scenario and player count, unless it has some or needs none.

        `parts` are of a full course, one for each expert.
        """
        if not _must_learn(match):
            return match.but(experts=()) if match.experts else match
        if match.experts:
            return match
        return match.but(experts=self.learn(expert_courses(match, parts)))

    def taught_for(self, match: Match, game: int = 1) -> Match:
        """With only the expert that plays this game. That of game 1 has had a full course."""
        if match.experts or not _must_learn(match):
            return match.for_game(game)
        return match.with_learned(*self.learn([expert_courses(match)[expert_of(game)]]))

    def learn(self, courses: Sequence[Course]) -> tuple[Learned, ...]:
        paths = [cache.cache_folder() / f"learned-{_digest(each)}.json" for each in courses]
        for path in paths:
            if path not in self._known and (stored := cache.read(path)) is not None:
                self._known[path] = Learned.model_validate_json(stored)
        new = {x: course for x, course in zip(paths, courses, strict=True) if x not in self._known}
        for path, learned in self._take(new).items():
            self._known[path] = learned
            self._keep(path, learned)
        name = courses[0].match.scenario.name
        found = tuple(_named(self._known[path], name) for path in paths)
        for path in list(self._known)[:-_KEPT_IN_MEMORY]:
            del self._known[path]
        return found

    def _keep(self, path: Path, learned: Learned) -> None:
        try:
            if self._can_keep:
                cache.write(path, learned.model_dump_json().encode())
        except WcsimError as error:
            self._can_keep = False
            log.warning("The next run will have to learn this scenario again. %s", error)

    def _take(self, courses: dict[Path, Course]) -> dict[Path, Learned]:
        """A bot that came out far weaker than the heuristic must never judge a board."""
        found: dict[Path, Learned] = {}
        for attempt in range(_ATTEMPTS + 1):
            left = {path: _again(x, attempt) for path, x in courses.items() if path not in found}
            if not left:
                break
            if attempt == _ATTEMPTS:
                name = quoted(next(iter(left.values())).match.scenario.name)
                values = {"attempts": _ATTEMPTS, "option": option_name("bots", DEFAULT_BOT)}
                raise LearningError(Message("cause.study.not_learned", name=name, **values))
            on_step = self.watch(sum(each.steps for each in left.values()))
            results = self._taken(list(left.values()), on_step)
            for (path, course), learned in zip(left.items(), results, strict=True):
                if course.steps < _CHECKED_FROM or _holds_its_own(course.match, learned):
                    found[path] = learned.model_copy(update={"seed": courses[path].match.seed})
        return found

    def _taken(self, courses: list[Course], on_step: Callable[[], None]) -> list[Learned]:
        """A course takes turns with its threads many times a second, so a worker gets it whole."""
        if self.pool.cluster is None:
            return take_courses(courses, self.pool.jobs, on_step)
        orders = [(each.match.model_dump_json(), each.steps) for each in courses]
        results: list[Learned] = []
        for learned in self.pool.map(_take_on_worker, orders):
            for _ in range(courses[len(results)].steps):
                on_step()
            results.append(learned)
        return results


def _take_on_worker(order: tuple[str, int]) -> Learned:
    match, steps = order
    return take_courses([Course(Match.model_validate_json(match), steps)], 1, lambda: None)[0]


def _must_learn(match: Match) -> bool:
    return any(bot.must_learn(match.players) for bot in match.everybody)


def _named(learned: Learned, scenario: str) -> Learned:
    """Two scenarios that play alike share their bots."""
    same = learned.scenario == scenario
    return learned if same else learned.model_copy(update={"scenario": scenario})


def _again(course: Course, attempt: int) -> Course:
    """On other dice, and for a full course at least."""
    if not attempt:
        return course
    match = course.match.but(seed=fresh_seed(course.match.seed, "attempt", attempt))
    return Course(match, max(course.steps, usual_steps()))


def _holds_its_own(match: Match, learned: Learned) -> bool:
    """It wins at least half of a fair share against a table of `balanced`."""
    rivals = (find_bot(DEFAULT_BOT),) * (match.players - 1)
    bots = LEARNED.model_copy(update={"learned": learned}), *rivals
    simulator = Simulator(match.but(bots=bots, mode=Mode.COMPILED))
    simulator.play(range(1, _CHECKING_GAMES + 1))
    return simulator.tally.slot_wins[0] / WHOLE_WIN >= _CHECKING_GAMES / match.players / 2


def expert_courses(match: Match, parts: Sequence[float] = PARTS) -> list[Course]:
    """Every version of a game gets the same seeds and lengths, so none is favoured."""
    first = match.learning_seed
    seeds = [first, *(fresh_seed(first, "expert", each) for each in range(1, len(PARTS)))]
    courses = (course_of(match, (LEARNED,) * match.players, seed) for seed in seeds)
    return [
        replace(course, steps=max(round(course.steps * part), 1))
        for course, part in zip(courses, parts, strict=True)
    ]


def course_of(match: Match, bots: tuple[Bot, ...], seed: int) -> Course:
    plain = Match(scenario=match.scenario, bots=bots, seed=seed, mode=match.mode)
    if match.forbidden_to_all:
        plain = plain.but(forbidden=match.forbidden, forbidden_to_all=True)
    return Course(plain, usual_steps())


def _digest(course: Course) -> str:
    match = course.match
    parts = [_SOURCES, match.played.play_fingerprint, str(match.seed), str(course.steps)]
    parts += map(str, match.forbidden)
    parts += [
        bot.model_dump_json(exclude={"name", "description", "argument"}) for bot in match.bots
    ]
    return hashlib.sha256("\n".join(parts).encode()).hexdigest()[:20]
