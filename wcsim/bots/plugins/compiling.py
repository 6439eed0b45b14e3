"""Compiling a user's bot, and saying in one line why that failed."""

import builtins
import dis
import re
import threading
import warnings
from collections.abc import Iterator
from enum import EnumType, IntEnum
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from types import CellType, CodeType, FunctionType, ModuleType
from typing import Any

import numba

from wcsim.bots.heuristic.outlook import Brain
from wcsim.bots.plugins.loading import load_function, unknown_member, unknown_name
from wcsim.bots.plugins.lowered_views import CLOSES, OPENS, RecordType, as_answer, seen_as
from wcsim.bots.plugins.recursion import WatchingCompiler, note_stack, watch
from wcsim.bots.spec import Plugin
from wcsim.engine.state.game import Mind
from wcsim.engine.state.table import Table
from wcsim.errors import InputError
from wcsim.native.lowering import INTRINSICS, Safety, View
from wcsim.native.primitives import FAILED, call_address

_LONGEST_CAUSE = 200
_lock = threading.Lock()


class _UnknownName(Exception):
    """With the file, the line and the cause."""


def compile_plugin(plugin: Plugin) -> Any:
    """A C function of (table, brain), made once however many threads ask. Keep it while in use."""
    with _lock:
        return _compile(plugin)


@lru_cache(maxsize=32)
def _compile(plugin: Plugin) -> Any:
    original = load_function(plugin)
    file, first_line = original.__code__.co_filename, original.__code__.co_firstlineno
    translator = _Translator()
    try:
        with warnings.catch_warnings(action="ignore", category=numba.NumbaWarning):
            function = translator.stand_in(original, set())
            function.compile((RecordType(Table), RecordType(Mind)))
    except _UnknownName as error:
        raise _refusal(plugin, *error.args) from None
    except Exception as error:
        raise _refusal(plugin, file, *_explain(error, file, first_line)) from error
    returned = function.nopython_signatures[0].return_type
    returned = returned.type if isinstance(returned, numba.types.Optional) else returned
    if not isinstance(returned, numba.types.Integer | numba.types.Boolean | numba.types.NoneType):
        cause = f"one of its answers is not a whole number, True, False or None, but {returned}"
        raise _refusal(plugin, file, first_line, cause)
    function.disable_compile()
    as_table, as_mind, call = seen_as(Table), seen_as(Mind), INTRINSICS[call_address]
    recurses = translator.recurses

    def answer(table: Any, brain: Any) -> Any:
        if recurses:
            note_stack()
        try:
            given = as_answer(function(as_table(table), as_mind(brain)))
        except Exception:
            return FAILED
        if given is None:
            return call(brain.policy, table, brain)
        return given

    plain = Safety(checked=False)
    return numba.cfunc(numba.int64(View(Table, plain), View(Brain, plain)))(answer)


class _Translator:
    """Gives Numba twins of a function and of all that it names. The originals stay untouched."""

    def __init__(self) -> None:
        self._twins: dict[Any, Any] = dict(INTRINSICS)
        self._unfinished: set[FunctionType] = set()
        self.recurses = False

    def stand_in(self, value: Any, names: set[str]) -> Any:
        """`names` are those that the calling function uses."""
        if isinstance(value, FunctionType):
            if value in self._unfinished:
                self.recurses = True
                watch(self._twins[value].py_func)
            return self._twins[value] if value in self._twins else self._twin(value)
        if isinstance(value, IntEnum):
            return int(value)
        if type(value) in (tuple, list, set, frozenset):
            return tuple(self.stand_in(each, names) for each in value)
        if isinstance(value, type) and issubclass(value, IntEnum):
            return self._module(value.__name__, dict(value.__members__), names)
        if isinstance(value, ModuleType) and not _is_known_to_numba(value):
            return self._module(value.__name__, vars(value), names)
        return value

    def _module(self, title: str, members: dict[str, Any], names: set[str]) -> ModuleType:
        module = ModuleType(title)
        for name in names & members.keys():
            setattr(module, name, self.stand_in(members[name], names - {name}))
        return module

    def _twin(self, function: FunctionType) -> Any:
        steps = list(_instructions(function.__code__))
        _check_names(function, steps)
        names = {step.argval for step in steps if step.opcode in dis.hasname}
        scope = dict(function.__globals__)
        cells = tuple(CellType() for _ in function.__closure__ or ())
        defaults = self.stand_in(function.__defaults__, names)
        twin = FunctionType(function.__code__, scope, None, defaults, cells)
        # Known before its scope is filled, so that a function may call itself.
        self._twins[function] = numba.njit(twin, boundscheck=True, pipeline_class=WatchingCompiler)
        self._unfinished.add(function)
        for name in {step.argval for step in steps if step.opname == "LOAD_GLOBAL"} & scope.keys():
            scope[name] = self.stand_in(scope[name], names)
        for cell, original in zip(cells, function.__closure__ or (), strict=True):
            cell.cell_contents = self.stand_in(original.cell_contents, names)
        self._unfinished.remove(function)
        return self._twins[function]


def _is_known_to_numba(module: ModuleType) -> bool:
    return module.__name__.partition(".")[0] in ("math", "numpy", "operator", "random", "numba")


def _instructions(code: CodeType) -> Iterator[dis.Instruction]:
    """Also of the comprehensions and functions inside."""
    yield from dis.get_instructions(code)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _instructions(constant)


def _check_names(function: FunctionType, steps: list[dis.Instruction]) -> None:
    """Numba finds these mistakes too, but does not say where."""
    known = vars(builtins) | function.__globals__
    for step, following in pairwise(steps):
        if step.opname != "LOAD_GLOBAL":
            continue
        place = function.__code__.co_filename, step.positions and step.positions.lineno
        if step.argval not in known:
            raise _UnknownName(*place, unknown_name(step.argval))
        value, is_dotted = known[step.argval], following.opname == "LOAD_ATTR"
        if isinstance(value, EnumType) and is_dotted and not hasattr(value, following.argval):
            raise _UnknownName(*place, unknown_member(value, following.argval))


def _explain(error: Exception, file: str, first_line: int) -> tuple[int, str]:
    """The line and the cause. Numba's message runs to pages, the innermost place first."""
    text = re.sub(r"\x1b\[[0-9;]*m", "", str(error))
    place = re.search(rf'{re.escape(Path(file).name)}(?:", line | \()(\d+)', text)
    line = int(place[1]) if place else first_line
    if ours := re.search(f"{OPENS}(.*?){CLOSES}", text):
        return line, ours[1]
    lines = [each.strip(" >") for each in text.splitlines()]
    lines = [each for each in lines if each and not each.startswith("Failed in ")]
    said = lines[0] if lines else type(error).__name__
    if said.startswith("No implementation of function"):
        said = f"no machine code for {lines[1]}"
    elif "runaway recursion" in said:
        return line, "a function calls itself without end"
    elif "yield in a closure" in said:
        said = "put square brackets round the loop, as in sum([x for x in ...])"
    return line, f"{said[:_LONGEST_CAUSE].rstrip('.:')}. Without @compiled, any Python is allowed"


def _refusal(plugin: Plugin, file: str, line: int, cause: str) -> InputError:
    cause = re.sub(r"Literal\[\w+\]\((.*?)\)", r"\1", cause)
    cause = f"bot '{plugin.function}' cannot be compiled: {cause}"
    return InputError.at(f"{file}, line {line}", cause)
