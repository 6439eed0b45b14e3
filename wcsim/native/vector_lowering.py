"""Turns functions that are `vectorised` into vector instructions, by running them on stand-ins."""

import ctypes
import inspect
from functools import partial
from typing import Any, get_args

import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numba.core.types.containers import UniTuple
from numba.extending import intrinsic

_INDEX = ir.IntType(32)
_NUMBERS = {ctypes.c_float: ir.FloatType(), ctypes.c_double: ir.DoubleType()}


def _indices(numbers: Any) -> Any:
    return ir.Constant(ir.VectorType(_INDEX, len(numbers)), list(numbers))


class Lanes:
    """A vector in registers, with as much of NumPy's interface as those functions use."""

    def __init__(self, builder: Any, value: Any) -> None:
        self.builder, self._value = builder, value

    @property
    def value(self) -> Any:
        return self._value

    @property
    def element(self) -> Any:
        return self.value.type.element

    def __len__(self) -> int:
        return int(self.value.type.count)

    def _alike(self, other: Any) -> Any:
        """A number fills every lane."""
        if isinstance(other, Lanes):
            return other.value
        number = other if isinstance(other, ir.Value) else self.element(other)
        first = self.builder.insert_element(ir.VectorType(self.element, 1)(None), number, _INDEX(0))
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

    def _where(self, relation: str, limit: Any, then: Any, otherwise: Any) -> "Lanes":
        holds = self.builder.fcmp_ordered(relation, self.value, self._alike(limit))
        return Lanes(self.builder, self.builder.select(holds, *map(self._alike, (then, otherwise))))

    def __gt__(self, other: Any) -> "Lanes":
        return self._where(">", other, 1, 0)

    def __eq__(self, other: Any) -> Any:
        return self._where("==", other, 1, 0)

    def __abs__(self) -> "Lanes":
        return self._call("fabs")

    def __pow__(self, exponent: float) -> "Lanes":
        assert exponent == 0.5
        return self._call("sqrt")

    def _call(self, operation: str) -> "Lanes":
        value = self.value
        name = f"llvm.{operation}.v{len(self)}{self.element.intrinsic_name}"
        shape = ir.FunctionType(value.type, [value.type])
        function = cgutils.get_or_insert_function(self.builder.module, shape, name)
        return Lanes(self.builder, self.builder.call(function, [value]))

    def clip(self, least: Any) -> "Lanes":
        return self._where(">", least, self, least)

    def __getitem__(self, index: int | slice) -> Any:
        value = self.value
        if isinstance(index, int):
            return self.builder.extract_element(value, _INDEX(index))
        part = _indices(range(len(self))[index])
        return Lanes(self.builder, self.builder.shuffle_vector(value, value, part))


class Stored(Lanes):
    """A vector, a matrix or a record of them in memory. It is read where it is used."""

    def __init__(self, builder: Any, pointer: Any, ctype: Any) -> None:
        self.builder, self._pointer, self._ctype = builder, pointer, ctype

    def _as(self, pointer: Any, stored: Any) -> Any:
        return self.builder.bitcast(pointer, stored.as_pointer())

    @property
    def element(self) -> Any:
        return _NUMBERS[self._ctype._type_]

    @property
    def value(self) -> Any:
        pointer = self._as(self._pointer, ir.VectorType(self.element, len(self)))
        return self.builder.load(pointer, align=4)

    def __len__(self) -> int:
        return int(self._ctype._length_)

    def __getitem__(self, index: int | slice | str) -> Any:
        """`[start:]` may start anywhere. Since its length is unknown, `[:count]` must follow."""
        if isinstance(index, str):
            pointer = self.builder.gep(self._pointer, [_INDEX(getattr(self._ctype, index).offset)])
            return Stored(self.builder, pointer, dict(self._ctype._fields_)[index])
        item = self._ctype._type_
        if isinstance(index, slice) and isinstance(index.start, ir.Value):
            offset = self.builder.mul(index.start, index.start.type(ctypes.sizeof(item)))
            return Stored(self.builder, self.builder.gep(self._pointer, [offset]), self._ctype)
        if isinstance(index, slice):
            part = range(len(self))[index]
            held = Stored(self.builder, self._item(part.start), item * len(part))
            return Lanes(self.builder, held.value)
        if item in _NUMBERS:
            return self.builder.load(self._as(self._item(index), self.element))
        return Stored(self.builder, self._item(index), item)

    def _item(self, index: int) -> Any:
        return self.builder.gep(self._pointer, [_INDEX(index * ctypes.sizeof(self._ctype._type_))])

    def __setitem__(self, _whole: slice, new: Lanes) -> None:
        value = new.value
        self.builder.store(value, self._as(self._pointer, value.type), align=4)


def lowered(function: Any) -> Any:
    steps = function.__wrapped__
    given = steps.__annotations__["return"]
    result_type = types.float64 if given is float else types.none
    if get_args(given):
        result_type = UniTuple(types.float64, len(get_args(given)))
    number = _NUMBERS[np.ctypeslib.as_ctypes_type(function.number_type)]

    def stand_in(builder: Any, kind: Any, value: Any) -> Any:
        if kind == types.float64:
            return builder.fptrunc(value, number)
        return value if kind == types.int64 else Stored(builder, value, kind.ctype)

    def generate(context: Any, builder: Any, sig: Any, arguments: Any) -> Any:
        result = steps(*map(partial(stand_in, builder), sig.args, arguments))
        if given is float:
            return builder.fpext(result, ir.DoubleType())
        if result is None:
            return context.get_dummy_value()
        numbers = [builder.fpext(each, ir.DoubleType()) for each in result]
        return context.make_tuple(builder, result_type, numbers)

    def typed(_typing: Any, *arguments: Any) -> Any:
        return result_type(*arguments), generate

    context = inspect.Parameter("typing", inspect.Parameter.POSITIONAL_OR_KEYWORD)
    parameters = [context, *inspect.signature(steps).parameters.values()]
    vars(typed)["__signature__"] = inspect.Signature(parameters)
    return intrinsic(typed)
