"""The few operations that plain Python cannot express. `lowering` has each one's machine code."""

import ctypes
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

F = TypeVar("F", bound=Callable[..., Any])

_64_BITS = (1 << 64) - 1

# The constants of the SplitMix64 generator (Steele, Lea and Flood, 2014).
MIX_ROUNDS = ((0x9E3779B97F4A7C15, 30), (0xBF58476D1CE4E5B9, 27), (0x94D049BB133111EB, 31))

# What a native function returns when it raised an exception.
FAILED = -(1 << 62)

PairFunction = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_void_p, ctypes.c_void_p)


def _marker(*attributes: str) -> Callable[[F], F]:
    """A decorator that gives a function's machine code these attributes of LLVM."""

    def mark(function: F) -> F:
        vars(function)["attributes"] = attributes
        return function

    return mark


# LLVM compiles short functions into their callers. These decorators overrule it.
inlined = _marker("alwaysinline")
# For one case among many, so that the others need not set up its registers.
apart = _marker("noinline")
# For what few turns reach. Its callers' usual path is laid out as if it were not there.
seldom = _marker("noinline", "cold")


def scramble(counter: int) -> int:
    """The 62 highest bits of SplitMix64's output number `counter`."""
    for factor, shift in MIX_ROUNDS:
        counter = (counter * factor) & _64_BITS
        counter ^= counter >> shift
    return counter >> 2


def bit_length(number: int) -> int:
    """Of a number that is not negative."""
    return number.bit_length()


def each_bit(bits: int) -> Iterator[int]:
    """The positions of the bits that are set, rising."""
    return each_bit_of(bits, 0)


def each_bit_of(low: int, high: int) -> Iterator[int]:
    """As `each_bit`, over two words of 64 bits."""
    bits = low & _64_BITS | (high & _64_BITS) << 64
    while bits:
        yield (bits & -bits).bit_length() - 1
        bits &= bits - 1


def call_address(address: int, first: Any, second: Any) -> int:
    """Call the C function at this address with two records."""
    return int(PairFunction(address)(ctypes.addressof(first), ctypes.addressof(second)))


def copy_record(target: Any, source: Any) -> None:
    ctypes.memmove(ctypes.addressof(target), ctypes.addressof(source), ctypes.sizeof(target))


def clear_record(target: Any) -> None:
    ctypes.memset(ctypes.addressof(target), 0, ctypes.sizeof(target))
