"""Sets as bits. Whole games compare these with the machine code."""

import ctypes

from wcsim.engine.state.table import flip_field, has_all, has_any, has_field
from wcsim.native.primitives import each_bit, each_bit_of

POSITIONS = [0, 5, 62, 63, 64, 119]


def bits(positions):
    words = (ctypes.c_int64 * 2)()
    for position in positions:
        flip_field(words, position, True)
    return words


def test_the_bits_come_in_rising_order():
    assert list(each_bit(0b101100)) == [2, 3, 5]
    assert list(each_bit(0)) == []


def test_a_set_of_fields_runs_through_the_sign_bit_into_the_second_word():
    words = bits(reversed(POSITIONS))
    assert list(each_bit_of(*words)) == POSITIONS
    assert [position for position in range(120) if has_field(words, position)] == POSITIONS
    assert has_all(words, bits([63, 119])) and not has_all(words, bits([63, 118]))
    assert has_any(words, bits([1, 64])) and not has_any(words, bits([1, 65]))
