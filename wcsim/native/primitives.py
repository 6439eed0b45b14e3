"""The few operations that plain Python cannot express. `lowering` has each one's machine code."""

import ctypes
from collections.abc import Callable
from typing import Any, TypeVar

F = TypeVar("F", bound=Callable[..., Any])

_64_BITS = (1 << 64) - 1

# The constants of the SplitMix64 generator (Steele, Lea and Flood, 2014).
MIX_ROUNDS = ((0x9E3779B97F4A7C15, 30), (0xBF58476D1CE4E5B9, 27), (0x94D049BB133111EB, 31))

# What a native function returns when it raised an exception.
FAILED = -(1 << 62)

PairFunction = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_void_p, ctypes.c_void_p)


def seldom(function: F) -> F:
    """Marks a function that few turns reach. It is compiled once, not into each of its callers."""
    vars(function)["is_seldom"] = True
    return function


def scramble(counter: int) -> int:
    """The 62 highest bits of SplitMix64's output number `counter`."""
    for factor, shift in MIX_ROUNDS:
        counter = (counter * factor) & _64_BITS
        counter ^= counter >> shift
    return counter >> 2


def lowest_bit(bits: int) -> int:
    """The position of the lowest bit that is set. There must be one."""
    return (bits & -bits).bit_length() - 1


def call_address(address: int, first: Any, second: Any) -> int:
    """Call the C function at this address with two records."""
    return int(PairFunction(address)(ctypes.addressof(first), ctypes.addressof(second)))


def copy_record(target: Any, source: Any) -> None:
    ctypes.memmove(ctypes.addressof(target), ctypes.addressof(source), ctypes.sizeof(target))


def clear_record(target: Any) -> None:
    ctypes.memset(ctypes.addressof(target), 0, ctypes.sizeof(target))
