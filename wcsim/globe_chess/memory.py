"""What earlier searches found out, so that no line is studied twice.

A position's value depends on its key alone. So the memory saves time, also from game to game,
but changes no move, short of two 62-bit keys being equal by chance.
"""

from typing import Annotated

from wcsim.native.records import Big, record

_SLOTS = 1 << 16


@record
class Finding:
    key: Big
    work: Big  # the steps that it took
    at_least: int
    at_most: int


@record
class Memory:
    """Each slot keeps its costliest finding, and its latest."""

    slots: Annotated[list[list[Finding]], _SLOTS, 2]


def look_up(memory: Memory, key: int) -> Finding:
    """The finding has another key if nothing is known."""
    slot = memory.slots[key & (_SLOTS - 1)]
    return slot[0] if slot[0].key == key else slot[1]


def remember(memory: Memory, key: int, work: int, at_least: int, at_most: int) -> None:
    slot = memory.slots[key & (_SLOTS - 1)]
    finding = slot[0] if slot[0].key == key or work >= slot[0].work else slot[1]
    if finding.key == key:
        work = max(work, finding.work)
        at_least, at_most = max(at_least, finding.at_least), min(at_most, finding.at_most)
    finding.key, finding.work, finding.at_least, finding.at_most = key, work, at_least, at_most
