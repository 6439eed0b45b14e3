"""Machine code for what saves jumps: sets as bits, and multiplying by a truth."""

from typing import Any

from llvmlite import ir
from numba.core import cgutils, types
from numba.core.imputils import RefType, iternext_impl
from numba.core.types.common import SimpleIteratorType
from numba.extending import intrinsic, lower_builtin, lower_cast, models, register_model

from wcsim.native import primitives
from wcsim.native.lowering import INT64

_WORDS = ir.ArrayType(INT64, 2)


class Bits(SimpleIteratorType):
    """A pointer to the two words that are left."""


BITS = Bits("bits", types.int64)
register_model(Bits)(models.OpaqueModel)


def _words(builder: Any, pointer: Any) -> list[Any]:
    words = builder.bitcast(pointer, _WORDS.as_pointer())
    return [cgutils.gep_inbounds(builder, words, 0, index) for index in range(2)]


def _begin(context: Any, builder: Any, sig: Any, arguments: Any) -> Any:
    pointer = builder.bitcast(cgutils.alloca_once(builder, _WORDS), cgutils.voidptr_t)
    for word, bits in zip(_words(builder, pointer), [*arguments, INT64(0)], strict=False):
        builder.store(bits, word)
    return pointer


@lower_builtin("iternext", BITS)
@iternext_impl(RefType.UNTRACKED)
def _next_bit(context: Any, builder: Any, sig: Any, arguments: Any, result: Any) -> None:
    def take(word: Any, offset: int) -> None:
        bits = builder.load(word)
        result.set_valid(builder.icmp_unsigned("!=", bits, INT64(0)))
        result.yield_(builder.add(builder.cttz(bits, ir.IntType(1)(0)), INT64(offset)))
        builder.store(builder.and_(bits, builder.sub(bits, INT64(1))), word)

    low, high = _words(builder, arguments[0])
    has_low = builder.icmp_unsigned("!=", builder.load(low), INT64(0))
    with builder.if_else(has_low) as (then, otherwise):
        with then:
            take(low, 0)
        with otherwise:
            take(high, 64)


@intrinsic
def _each_bit(typing: Any, bits: Any) -> Any:
    return BITS(types.int64), _begin


@intrinsic
def _each_bit_of(typing: Any, low: Any, high: Any) -> Any:
    return BITS(types.int64, types.int64), _begin


@lower_cast(types.Boolean, types.Float)
def _truth_as_float(context: Any, builder: Any, source: Any, target: Any, truth: Any) -> Any:
    """Empty assembly hides that it is 0 or 1, or LLVM would choose between the two by a jump."""
    shape = ir.FunctionType(INT64, [INT64])
    hidden = builder.asm(shape, "", "=r,0", [builder.zext(truth, INT64)], side_effect=False)
    for attribute in "readnone", "nounwind":
        hidden.attributes.add(attribute)
    return builder.sitofp(hidden, context.get_value_type(target))


BIT_INTRINSICS: dict[Any, Any] = {
    primitives.each_bit: _each_bit,
    primitives.each_bit_of: _each_bit_of,
}
