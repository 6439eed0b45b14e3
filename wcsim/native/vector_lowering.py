"""Turns the functions of `vectors` into vector instructions, by running them on stand-ins."""

import ctypes
import inspect
from typing import Any

from llvmlite import ir
from numba.core import types
from numba.extending import intrinsic

from wcsim.native.vectors import VECTORISED

_SINGLE, _INDEX = ir.FloatType(), ir.IntType(32)


def _indices(numbers: Any) -> Any:
    return ir.Constant(ir.VectorType(_INDEX, len(numbers)), list(numbers))


class Lanes:
    """A vector in registers, with as much of NumPy's interface as `vectors` uses."""

    def __init__(self, builder: Any, value: Any) -> None:
        self.builder, self._value = builder, value

    @property
    def value(self) -> Any:
        return self._value

    def __len__(self) -> int:
        return int(self.value.type.count)

    def _alike(self, other: Any) -> Any:
        """A number fills every lane."""
        if isinstance(other, Lanes):
            return other.value
        number = other if isinstance(other, ir.Value) else _SINGLE(other)
        first = self.builder.insert_element(ir.VectorType(_SINGLE, 1)(None), number, _INDEX(0))
        return self.builder.shuffle_vector(first, first, _indices([0] * len(self)))

    def _apply(self, instruction: Any, other: Any) -> "Lanes":
        return Lanes(self.builder, instruction(self.value, self._alike(other)))

    def __add__(self, other: Any) -> "Lanes":
        return self._apply(self.builder.fadd, other)

    def __sub__(self, other: Any) -> "Lanes":
        return self._apply(self.builder.fsub, other)

    def __mul__(self, other: Any) -> "Lanes":
        return self._apply(self.builder.fmul, other)

    def __truediv__(self, other: Any) -> "Lanes":
        return self._apply(self.builder.fdiv, other)

    def _where_above(self, limit: Any, then: Any, otherwise: Any) -> "Lanes":
        above = self.builder.fcmp_ordered(">", self.value, self._alike(limit))
        return Lanes(self.builder, self.builder.select(above, *map(self._alike, (then, otherwise))))

    def __gt__(self, other: Any) -> "Lanes":
        return self._where_above(other, 1, 0)

    def __abs__(self) -> "Lanes":
        return self._where_above(0, self, self * -1)

    def __getitem__(self, index: int | slice) -> Any:
        value = self.value
        if isinstance(index, int):
            return self.builder.extract_element(value, _INDEX(index))
        part = _indices(range(len(self))[index])
        return Lanes(self.builder, self.builder.shuffle_vector(value, value, part))


class Stored(Lanes):
    """A vector or a matrix in memory. It is read where it is used."""

    def __init__(self, builder: Any, pointer: Any, ctype: Any) -> None:
        self.builder, self._pointer, self._ctype = builder, pointer, ctype

    def _as(self, pointer: Any, stored: Any) -> Any:
        return self.builder.bitcast(pointer, stored.as_pointer())

    @property
    def value(self) -> Any:
        pointer = self._as(self._pointer, ir.VectorType(_SINGLE, len(self)))
        return self.builder.load(pointer, align=4)

    def __len__(self) -> int:
        return int(self._ctype._length_)

    def __getitem__(self, index: int | slice) -> Any:
        if isinstance(index, slice):
            return super().__getitem__(index)
        item = self._ctype._type_
        pointer = self.builder.gep(self._pointer, [_INDEX(index * ctypes.sizeof(item))])
        if item is ctypes.c_float:
            return self.builder.load(self._as(pointer, _SINGLE))
        return Stored(self.builder, pointer, item)

    def __setitem__(self, _whole: slice, new: Lanes) -> None:
        value = new.value
        self.builder.store(value, self._as(self._pointer, value.type), align=4)


def _lowered(function: Any) -> Any:
    steps = function.__wrapped__
    gives_number = steps.__annotations__["return"] is float

    def generate(context: Any, builder: Any, sig: Any, arguments: Any) -> Any:
        stand_ins = [
            builder.fptrunc(value, _SINGLE)
            if kind == types.float64
            else Stored(builder, value, kind.ctype)
            for kind, value in zip(sig.args, arguments, strict=True)
        ]
        result = steps(*stand_ins)
        return builder.fpext(result, ir.DoubleType()) if gives_number else context.get_dummy_value()

    def typed(_typing: Any, *given: Any) -> Any:
        return (types.float64 if gives_number else types.none)(*given), generate

    context = inspect.Parameter("typing", inspect.Parameter.POSITIONAL_OR_KEYWORD)
    parameters = [context, *inspect.signature(steps).parameters.values()]
    vars(typed)["__signature__"] = inspect.Signature(parameters)
    return intrinsic(typed)


VECTOR_INTRINSICS = {function: _lowered(function) for function in VECTORISED}
