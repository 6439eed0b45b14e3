"""Hands plain functions to Numba, each with the functions that it calls.

The originals stay untouched, so the same process can still run them interpreted.
"""

import dis
from enum import IntEnum
from types import FunctionType, ModuleType
from typing import Any, get_args, get_origin, get_type_hints

import numba

from wcsim.native.bit_lowering import BIT_INTRINSICS
from wcsim.native.lowering import BUILT_INS, INTRINSICS, Safety, value_type
from wcsim.native.records import ctype_of
from wcsim.native.vector_lowering import lowered

# Our own functions allocate nothing, and only machine code calls them.
_BARE = {"_nrt": False, "no_cpython_wrapper": True, "no_cfunc_wrapper": True, "no_rewrites": True}


class Translator:
    def __init__(self, safety: Safety) -> None:
        self.safety = safety
        # By the name in the machine code.
        self.functions: dict[str, Any] = {}
        self.attributes: dict[str, tuple[str, ...]] = {}
        self._done: dict[Any, Any] = INTRINSICS | BIT_INTRINSICS

    def translate(self, function: Any) -> Any:
        if function not in self._done and "number_type" in vars(function):
            self._done[function] = lowered(function)
        elif function not in self._done:
            self._done[function] = self._compile(function)
            name = self.compiled(function).fndesc.llvm_func_name
            self.functions[name] = self.compiled(function)
            self.attributes[name] = vars(function).get("attributes", ())
        return self._done[function]

    def compiled(self, function: Any) -> Any:
        (result,) = self.translate(function).overloads.values()
        return result

    def type_of(self, hint: Any) -> Any:
        if get_origin(hint) is tuple:
            return numba.types.Tuple([self.type_of(each) for each in get_args(hint)])
        return numba.none if hint is type(None) else value_type(ctype_of(hint), self.safety)

    def _compile(self, function: FunctionType) -> Any:
        known = function.__globals__
        used = [op.argval for op in dis.get_instructions(function) if op.opname == "LOAD_GLOBAL"]
        scope = known | {name: self._stand_in(known[name]) for name in used if name in known}
        twin = FunctionType(function.__code__, scope | BUILT_INS)
        # A fixed signature compiles each function once, whatever its callers pass.
        hints = get_type_hints(function, include_extras=True)
        result = self.type_of(hints.pop("return"))
        signature = result(*map(self.type_of, hints.values()))
        errors = "python" if self.safety.checked else "numpy"
        return numba.njit(signature, error_model=errors, **_BARE)(twin)

    def _stand_in(self, value: Any) -> Any:
        if isinstance(value, FunctionType):
            return self.translate(value)
        if isinstance(value, IntEnum):
            return int(value)
        if isinstance(value, type) and issubclass(value, IntEnum):
            numbers = ModuleType(value.__name__)
            vars(numbers).update({name: int(each) for name, each in value.__members__.items()})
            return numbers
        return value
