"""Seats a described bot: gives it a C function that is valid in this process."""

import operator
import re
from collections.abc import Callable
from ctypes import c_void_p, cast
from functools import lru_cache
from typing import Any

from wcsim.bots.heuristic.outlook import Brain
from wcsim.bots.plugins import load_function
from wcsim.bots.spec import Bot, Plugin
from wcsim.engine.game import Chair, Game, Mind, Stream
from wcsim.engine.setup import ENGINE_SOURCES
from wcsim.engine.table import Table
from wcsim.errors import InputError
from wcsim.native.primitives import FAILED, PairFunction, call_address
from wcsim.native.records import address_of, record_at, size_of, structure_of
from wcsim.native.unit import Mode, Unit

_SOURCES = (*ENGINE_SOURCES, "bots/weights.py", "bots/chance.py", "bots/heuristic/*.py")
BOTS = Unit("bots", "wcsim.bots.heuristic.answers", ("heuristic_bot", "random_bot"), _SOURCES)
LOOKAHEAD = Unit(
    "lookahead bot", "wcsim.bots.lookahead", ("lookahead_bot",), (*_SOURCES, "bots/lookahead.py")
)

assert size_of(Brain) <= size_of(Chair)


class Binder:
    """Keeps callbacks alive, and holds the error of a Python bot, which ctypes would swallow."""

    def __init__(self, mode: Mode) -> None:
        self.mode = mode
        self.error: BaseException | None = None
        self._callbacks: list[Any] = []

    def seat(self, bot: Bot, chair: Chair) -> None:
        brain = record_at(Brain, address_of(chair))
        for name, value in bot.weights:
            setattr(brain.weights, name, value)
        brain.rollouts = bot.rollouts
        brain.policy = self._built_in(BOTS, "heuristic_bot", Table)
        if bot.kind == "random":
            brain.address = self._built_in(BOTS, "random_bot", Table)
        elif bot.kind == "lookahead":
            brain.address = self._built_in(LOOKAHEAD, "lookahead_bot", Game)
        elif bot.plugin is None:
            brain.address = brain.policy
        elif bot.plugin.compiled and self.mode is not Mode.INTERPRETED:
            brain.address = compile_plugin(bot.plugin).address
        else:
            brain.address = self._callback(_python_plugin(bot.plugin), Table)

    def _built_in(self, unit: Unit, name: str, first: type) -> int:
        if self.mode is Mode.INTERPRETED:
            return self._callback(unit.python(name), first)
        return unit.address(name, self.mode)

    def _callback(self, function: Callable[[Any, Brain], int], first: type) -> int:
        def guarded(seen: int, mind: int) -> int:
            try:
                return function(record_at(first, seen), record_at(Brain, mind))
            except BaseException as error:
                self.error = self.error or error
                return FAILED

        self._callbacks.append(PairFunction(guarded))
        return cast(self._callbacks[-1], c_void_p).value or 0


def _python_plugin(plugin: Plugin) -> Callable[[Table, Brain], int]:
    function = load_function(plugin.origin, plugin.function, plugin.source)

    def answer(table: Any, brain: Brain) -> int:
        me: Any = record_at(Mind, address_of(brain))
        before = bytes(table), bytes(me.hand), bytes(me.holds)
        given = function(table, me)
        if (bytes(table), bytes(me.hand), bytes(me.holds)) != before:
            raise TypeError("a bot may read the table and its hand, but not change them")
        if given is None:
            return call_address(brain.policy, table, brain)
        # Anything too large for C is illegal anyway.
        return max(min(operator.index(given), -FAILED), FAILED)

    return answer


@lru_cache(maxsize=32)
def compile_plugin(plugin: Plugin) -> Any:
    """With bounds checks, and able to change only its own memory and random stream."""
    import numba

    from wcsim.native.lowering import Safety
    from wcsim.native.translate import Translator

    memory = dict(structure_of(Mind)._fields_)["memory"]
    translator = Translator(Safety(checked=True, writable=(memory, Stream)))
    call = translator.translate(call_address)
    table_type, brain_type = translator.type_of(Table), translator.type_of(Brain)
    try:
        function = translator.translate(
            load_function(plugin.origin, plugin.function, plugin.source)
        )
        function.compile((table_type, translator.type_of(Mind)))
        returned = function.nopython_signatures[0].return_type
        if "float" in str(returned):
            raise TypeError("a bot must answer with a whole number")
        function.disable_compile()

        def answer(table: Any, brain: Any) -> Any:
            try:
                given = function(table, brain)
            except Exception:
                return FAILED
            if given is None:
                return call(brain.policy, table, brain)
            return given + 0

        return numba.cfunc(numba.int64(table_type, brain_type))(answer)
    except Exception as error:
        detail = re.sub(r"\x1b\[[0-9;]*m", "", str(error)).strip().splitlines()[:14]
        cause = "cannot be compiled; without @compiled it runs as plain Python.\n" + "\n".join(
            detail
        )
        raise InputError.at(f"{plugin.origin}:{plugin.function}", cause) from error
