"""Seats a described bot: gives it a C function that is valid in this process."""

import operator
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from ctypes import c_void_p, cast
from dataclasses import dataclass
from functools import cache
from types import FrameType
from typing import Any

import numpy as np

from wcsim.bots.family import FamilyBrain
from wcsim.bots.heuristic.outlook import Brain
from wcsim.bots.learning.network import Learner, Network, Notes
from wcsim.bots.learning.stored import shared_network
from wcsim.bots.plugins.documented import answers_text
from wcsim.bots.plugins.loading import describe_error, load_function, place_of
from wcsim.bots.plugins.views import legal_answers, view_of
from wcsim.bots.spec import Bot, Plugin
from wcsim.engine.asking import is_legal
from wcsim.engine.setup import ENGINE, ENGINE_SOURCES
from wcsim.engine.state.choices import Topic
from wcsim.engine.state.game import Chair, Game, Mind
from wcsim.engine.state.table import Table
from wcsim.native.primitives import FAILED, PairFunction
from wcsim.native.records import address_of, aligned, record_at, size_of
from wcsim.native.unit import Mode, Unit

_SOURCES = (*ENGINE_SOURCES, "bots/weights.py", "bots/chance.py", "bots/heuristic/*.py")
BOTS = Unit("bots", "wcsim.bots.heuristic.answers", ("heuristic_bot", "random_bot"), _SOURCES)
_LEARNING = (*_SOURCES, "bots/learning/*.py")
LEARNER = Unit("learned bot", "wcsim.bots.learning.policy", ("learned_bot",), _LEARNING)
CHANCES = Unit("win-chance model", "wcsim.bots.learning.chances", ("certain_winner",), _LEARNING)
PRACTICE = Unit("self-play", "wcsim.bots.learning.practice", ("practise", "climb"), _LEARNING)
LOOKAHEAD = Unit(
    "lookahead bot", "wcsim.bots.lookahead", ("lookahead_bot",), (*_LEARNING, "bots/lookahead.py")
)
FAMILY = Unit(
    "family bot",
    "wcsim.bots.family",
    ("family_bot",),
    (*_SOURCES, "bots/habits.py", "bots/family.py"),
)

assert max(size_of(FamilyBrain), size_of(Learner)) <= size_of(Chair)


@dataclass(frozen=True)
class Failure:
    """What a Python bot did wrong, noted before the engine moves on to other questions."""

    deed: str
    legal: str


class Binder:
    """Keeps what the seats point to alive, and holds a Python bot's error, which ctypes drops."""

    def __init__(self, mode: Mode, *, fresh: bool = False) -> None:
        """With `fresh`, the bots' files are run anew."""
        self.mode = mode
        self.error: BaseException | None = None
        self.failure: Failure | None = None
        self._kept: list[Any] = []
        self._load = cache(lambda plugin: load_function(plugin, fresh=fresh))

    def seat(self, bot: Bot, chair: Chair) -> None:
        brain = record_at(Brain, address_of(chair))
        for name, value in bot.weights:
            setattr(brain.weights, name, value)
        brain.rollouts = bot.rollouts
        brain.policy = self._built_in(BOTS, "heuristic_bot", Table)
        if bot.kind == "family":
            self._give_habits(bot, record_at(FamilyBrain, address_of(chair)))
        if bot.kind in ("learned", "lookahead"):
            self._give_network(bot, record_at(Learner, address_of(chair)))
        if bot.kind == "random":
            brain.address = self._built_in(BOTS, "random_bot", Table)
        elif bot.kind == "lookahead":
            brain.address = self._built_in(LOOKAHEAD, "lookahead_bot", Game, Learner)
        elif bot.kind == "learned":
            brain.address = self._built_in(LEARNER, "learned_bot", Table, Learner)
        elif bot.plugin is None:
            brain.address = brain.policy
        elif bot.plugin.compiled and self.mode is not Mode.INTERPRETED:
            from wcsim.bots.plugins.compiling import compile_plugin

            self._kept.append(compile_plugin(bot.plugin))
            brain.address = self._kept[-1].address
        else:
            brain.address = self._python_plugin(bot.plugin)

    def seat_judge(self, bot: Bot, chair: Chair) -> None:
        """It does not play, and only says who has practically won."""
        self._give_network(bot, record_at(Learner, address_of(chair)))
        chair.address = self._built_in(CHANCES, "certain_winner", Table, Learner)

    def probed_bot(self) -> int:
        """The address of what sits between the engine and the bots under a probe."""
        return self._built_in(ENGINE, "probed_bot", Game, Mind)

    def _give_network(self, bot: Bot, learner: Learner) -> None:
        """A bot that has learned nothing has weights of 0, and so follows the heuristic."""
        network = aligned(Network) if bot.learned is None else shared_network(bot.learned)
        notes = aligned(Notes)
        learner.network, learner.notes = network, notes
        self._kept += [network, notes]

    def _give_habits(self, bot: Bot, brain: FamilyBrain) -> None:
        """The habits go before the heuristic, also for what a plug-in leaves open."""
        for name, value in bot.habits:
            setattr(brain.habits, name, value)
        brain.heuristic, brain.random = brain.policy, self._built_in(BOTS, "random_bot", Table)
        brain.policy = self._built_in(FAMILY, "family_bot", Table, FamilyBrain)

    @contextmanager
    def interruptible(self) -> Iterator[None]:
        """Ctrl-C during machine code is raised as the next callback begins, before its `try`.

        ctypes would drop it there and hand the engine an arbitrary answer, so it is noted instead.
        """
        is_main = threading.current_thread() is threading.main_thread()
        if not is_main or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
            yield
            return

        def note(_number: int, frame: FrameType | None) -> None:
            self.error = KeyboardInterrupt()
            if frame is None or frame.f_code.co_name != "guarded":
                raise self.error

        signal.signal(signal.SIGINT, note)
        try:
            yield
        finally:
            signal.signal(signal.SIGINT, signal.default_int_handler)

    def _built_in(self, unit: Unit, name: str, first: type, second: type = Brain) -> int:
        if self.mode is Mode.INTERPRETED:
            return self._callback(unit.python(name), first, second)
        return unit.address(name, self.mode)

    def _callback(self, function: Callable[[Any, Any], int], first: type, second: type) -> int:
        return self._c_function(
            lambda seen, mind: function(record_at(first, seen), record_at(second, mind))
        )

    def _c_function(self, function: Callable[[int, int], int]) -> int:
        def guarded(seen: int, mind: int) -> int:
            try:
                return function(seen, mind) if self.error is None else FAILED
            except BaseException as error:
                self.error = self.error or error
                return FAILED

        self._kept.append(PairFunction(guarded))
        return cast(self._kept[-1], c_void_p).value or 0

    def _python_plugin(self, plugin: Plugin) -> int:
        function = self._load(plugin)

        @cache
        def records(seen: int, mind: int) -> tuple[Table, Any, Any, Callable[[int, int], int]]:
            table, policy = record_at(Table, seen), PairFunction(record_at(Brain, mind).policy)
            return table, view_of(table), view_of(record_at(Mind, mind)), policy

        def answer(seen: int, mind: int) -> int:
            table, view, me, policy = records(seen, mind)
            try:
                given = function(view, me)
            except BaseException as error:
                place = place_of(error, function.__code__.co_filename)
                self._fail(table, f"raised {describe_error(error)}\n  at {place}")
                raise
            if given is None:
                return policy(seen, mind)
            number = _whole_number(given)
            if number is not None and is_legal(table, number):
                return number
            hint = ", which is not a whole number, True, False or None" * (number is None)
            self._fail(table, f"gave the illegal answer {given!r:.80}{hint}")
            return FAILED

        return self._c_function(answer)

    def _fail(self, table: Table, deed: str) -> None:
        legal = answers_text(Topic(table.question.topic), legal_answers(table.question))
        self.failure = self.failure or Failure(deed, legal)


def _whole_number(given: Any) -> int | None:
    try:
        return int(given) if isinstance(given, np.bool_) else operator.index(given)
    except TypeError:
        return None
