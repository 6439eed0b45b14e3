"""Teaches Numba our records and primitives.

A record or array is a bare pointer, and a field access one load or store. Numba's own record
arrays carry shapes and wrap negative indices, which costs both compile time and speed.
"""

import ctypes
import operator
from typing import Any, NamedTuple

from llvmlite import ir
from numba.core import cgutils, errors, types
from numba.core.typeconv import Conversion
from numba.core.typing.templates import (
    AbstractTemplate,
    AttributeTemplate,
    infer_getattr,
    infer_global,
    signature,
)
from numba.extending import (
    intrinsic,
    lower_builtin,
    lower_cast,
    lower_getattr_generic,
    lower_setattr_generic,
    models,
    register_model,
)

from wcsim.native import primitives
from wcsim.native.records import structure_of

INT64 = ir.IntType(64)
_FLOATS = {ctypes.c_double: ir.DoubleType(), ctypes.c_float: ir.FloatType()}


class Safety(NamedTuple):
    checked: bool  # a bad index, an overflowing field or a division by zero raises
    writable: tuple[Any, ...] | None = None  # the only structures and arrays that may change


class View(types.Type):
    """A pointer to a ctypes structure or array."""

    def __init__(self, ctype: Any, safety: Safety) -> None:
        self.ctype, self.safety = ctype, safety
        super().__init__(ctype.__name__)

    @property
    def key(self) -> tuple[Any, Safety]:
        return self.ctype, self.safety

    def can_convert_to(self, typing: Any, other: Any) -> Any:
        base = self.ctype
        while base := getattr(base, "_extends_", None):
            if other == View(base, self.safety):
                return Conversion.safe
        return None


register_model(View)(models.OpaqueModel)


@lower_cast(View, View)
def _as_base(context: Any, builder: Any, extended: View, base: View, pointer: Any) -> Any:
    return pointer


def value_type(ctype: Any, safety: Safety) -> Any:
    """Numbers of any width are read as 64 bits, so arithmetic never narrows."""
    if issubclass(ctype, ctypes.Structure | ctypes.Array):
        return View(ctype, safety)
    if ctype in _FLOATS:
        return types.float64
    return types.boolean if ctype is ctypes.c_bool else types.int64


def _raise_if(context: Any, builder: Any, condition: Any, error: type[Exception]) -> None:
    with builder.if_then(condition, likely=False):
        context.call_conv.return_user_exc(builder, error, ())


def _scalar_at(builder: Any, pointer: Any, ctype: Any) -> Any:
    stored = _FLOATS.get(ctype) or ir.IntType(8 * ctypes.sizeof(ctype))
    return builder.bitcast(pointer, stored.as_pointer())


def _tag(access: Any, place: str) -> Any:
    """Tells LLVM that places of different names never overlap, so it need not read them again."""
    add = access.module.add_metadata
    kind = add([place, add(["records"]), INT64(0)])
    access.set_metadata("tbaa", add([kind, kind, INT64(0)]))
    return access


def _load(builder: Any, pointer: Any, ctype: Any, place: str) -> Any:
    if issubclass(ctype, ctypes.Structure | ctypes.Array):
        return pointer
    value = _tag(builder.load(_scalar_at(builder, pointer, ctype)), place)
    if ctype is ctypes.c_bool:
        return builder.trunc(value, ir.IntType(1))
    if ctype is ctypes.c_float:
        return builder.fpext(value, ir.DoubleType())
    return value if ctype is ctypes.c_double else builder.sext(value, INT64)


def _store(context: Any, builder: Any, pointer: Any, ctype: Any, value: Any, view: View) -> Any:
    if view.safety.writable is not None and view.ctype not in view.safety.writable:
        raise errors.TypingError(f"{view} may be read, but not changed")
    target = _scalar_at(builder, pointer, ctype)
    if ctype is ctypes.c_bool:
        value = builder.zext(value, target.type.pointee)
    elif ctype is ctypes.c_float:
        value = builder.fptrunc(value, target.type.pointee)
    elif ctype is not ctypes.c_double:
        whole, value = value, builder.trunc(value, target.type.pointee)
        if view.safety.checked:
            lost_bits = builder.icmp_signed("!=", builder.sext(value, INT64), whole)
            _raise_if(context, builder, lost_bits, OverflowError)
    return builder.store(value, target)


def _field(builder: Any, view: View, base: Any, name: str) -> Any:
    return builder.gep(base, [INT64(getattr(view.ctype, name).offset)], inbounds=True)


def _reference(builder: Any, view: View, base: Any, name: str) -> Any:
    return builder.bitcast(_field(builder, view, base, f"{name}_address"), base.type.as_pointer())


def _item(context: Any, builder: Any, sig: Any, arguments: Any) -> Any:
    view = sig.args[0]
    index = context.cast(builder, arguments[1], sig.args[1], types.int64)
    if view.safety.checked:
        outside = builder.icmp_unsigned(">=", index, INT64(view.ctype._length_))
        _raise_if(context, builder, outside, IndexError)
    offset = builder.mul(index, INT64(ctypes.sizeof(view.ctype._type_)), flags=["nsw"])
    return builder.gep(arguments[0], [offset], inbounds=True)


@infer_getattr
class FieldTyping(AttributeTemplate):
    key = View

    def generic_resolve(self, view: View, name: str) -> Any:
        if name in getattr(view.ctype, "_references_", ()):
            return View(structure_of(view.ctype._references_[name]), view.safety)
        fields = dict(getattr(view.ctype, "_fields_", ()))
        return value_type(fields[name], view.safety) if name in fields else None


@lower_getattr_generic(View)
def _get_field(context: Any, builder: Any, view: View, base: Any, name: str) -> Any:
    if name in view.ctype._references_:
        return _tag(builder.load(_reference(builder, view, base, name)), name)
    return _load(builder, _field(builder, view, base, name), dict(view.ctype._fields_)[name], name)


@lower_setattr_generic(View)
def _set_field(context: Any, builder: Any, sig: Any, arguments: Any, name: str) -> None:
    (view, given), (base, value) = sig.args, arguments
    if name in view.ctype._references_:
        _tag(builder.store(value, _reference(builder, view, base, name)), name)
        return
    ctype = dict(view.ctype._fields_)[name]
    value = context.cast(builder, value, given, value_type(ctype, view.safety))
    _tag(_store(context, builder, _field(builder, view, base, name), ctype, value, view), name)


def _item_type(view: Any, index: Any) -> Any:
    is_array = isinstance(view, View) and issubclass(view.ctype, ctypes.Array)
    if is_array and isinstance(index, types.Integer):
        return value_type(view.ctype._type_, view.safety)
    return None


@infer_global(operator.getitem)
class GetItemTyping(AbstractTemplate):
    def generic(self, arguments: Any, _: Any) -> Any:
        item = _item_type(*arguments)
        return None if item is None else signature(item, arguments[0], types.int64)


@infer_global(operator.setitem)
class SetItemTyping(AbstractTemplate):
    def generic(self, arguments: Any, _: Any) -> Any:
        item = _item_type(*arguments[:2])
        if item is not None and arguments[0].ctype._type_ is ctypes.c_float:
            item = types.float32  # so that a whole number is converted in one step
        return None if item is None else signature(types.none, arguments[0], types.int64, item)


@lower_builtin(operator.getitem, View, types.Integer)
def _get_item(context: Any, builder: Any, sig: Any, arguments: Any) -> Any:
    array = sig.args[0].ctype
    return _load(builder, _item(context, builder, sig, arguments), array._type_, array.__name__)


@lower_builtin(operator.setitem, View, types.Integer, types.Any)
def _set_item(context: Any, builder: Any, sig: Any, arguments: Any) -> Any:
    view = sig.args[0]
    pointer = _item(context, builder, sig, arguments)
    stored = _store(context, builder, pointer, view.ctype._type_, arguments[2], view)
    _tag(stored, view.ctype.__name__)
    return context.get_dummy_value()


@intrinsic
def _scramble(typing: Any, counter: Any) -> Any:
    def generate(context: Any, builder: Any, sig: Any, arguments: Any) -> Any:
        value = arguments[0]
        for factor, shift in primitives.MIX_ROUNDS:
            value = builder.mul(value, INT64(factor))
            value = builder.xor(value, builder.lshr(value, INT64(shift)))
        return builder.lshr(value, INT64(2))

    return types.int64(types.int64), generate


@intrinsic
def _bit_length(typing: Any, number: Any) -> Any:
    def generate(context: Any, builder: Any, sig: Any, arguments: Any) -> Any:
        return builder.sub(INT64(64), builder.ctlz(arguments[0], ir.IntType(1)(0)))

    return types.int64(types.int64), generate


@intrinsic
def _call_address(typing: Any, address: Any, first: Any, second: Any) -> Any:
    def generate(context: Any, builder: Any, sig: Any, arguments: Any) -> Any:
        target, *records = arguments
        function = ir.FunctionType(INT64, [each.type for each in records])
        return builder.call(builder.inttoptr(target, function.as_pointer()), records)

    return types.int64(types.int64, first, second), generate


@intrinsic
def _copy_record(typing: Any, target: Any, source: Any) -> Any:
    def generate(context: Any, builder: Any, sig: Any, arguments: Any) -> Any:
        cgutils.raw_memcpy(builder, *arguments, INT64(ctypes.sizeof(target.ctype)), 1)
        return context.get_dummy_value()

    return (types.none(target, source), generate) if target == source else None


@intrinsic
def _clear_record(typing: Any, target: Any) -> Any:
    def generate(context: Any, builder: Any, sig: Any, arguments: Any) -> Any:
        cgutils.memset(builder, arguments[0], INT64(ctypes.sizeof(target.ctype)), 0)
        return context.get_dummy_value()

    return types.none(target), generate


def _chooser(comparison: str) -> Any:
    """Python's `min` or `max` of two numbers, as one instruction. Numba's also looks for NaN."""

    @intrinsic
    def choose(typing: Any, first: Any, second: Any) -> Any:
        is_float = isinstance(first, types.Float) or isinstance(second, types.Float)
        common = types.float64 if is_float else types.int64

        def generate(context: Any, builder: Any, sig: Any, arguments: Any) -> Any:
            compare = builder.fcmp_ordered if is_float else builder.icmp_signed
            kept, other = arguments
            return builder.select(compare(comparison, other, kept), other, kept)

        return common(common, common), generate

    return choose


BUILT_INS = {"min": _chooser("<"), "max": _chooser(">")}
INTRINSICS: dict[Any, Any] = {
    primitives.scramble: _scramble,
    primitives.bit_length: _bit_length,
    primitives.call_address: _call_address,
    primitives.copy_record: _copy_record,
    primitives.clear_record: _clear_record,
}
