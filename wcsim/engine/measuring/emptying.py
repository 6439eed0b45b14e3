"""Taking the counts out of a tally. Most cells are 0, and are passed over a group at a time."""

from typing import Annotated

from wcsim.engine.state.tally import Tally
from wcsim.native.records import REF, Big, record, size_of

TALLY_CELLS = size_of(Tally) // 8
_GROUP = 16


@record
class FlatTally:
    cells: Annotated[list[Big], TALLY_CELLS]


@record
class Taken:
    """The cells that were not 0. A spare place at the end saves a jump."""

    tally: Annotated[FlatTally, REF]
    count: int
    cells: Annotated[list[Big], TALLY_CELLS + 1]
    counts: Annotated[list[Big], TALLY_CELLS + 1]


def take_cells(taken: Taken, first: int, count: int) -> None:
    cells = taken.tally.cells
    for cell in range(first, first + count):
        taken.cells[taken.count], taken.counts[taken.count] = cell, cells[cell]
        taken.count += cells[cell] != 0
        cells[cell] = 0


def empty_tally(taken: Taken) -> None:
    taken.count, cells = 0, taken.tally.cells
    for group in range(TALLY_CELLS // _GROUP):
        used = 0
        for offset in range(_GROUP):
            used |= cells[group * _GROUP + offset]
        if used != 0:
            take_cells(taken, group * _GROUP, _GROUP)
    take_cells(taken, TALLY_CELLS // _GROUP * _GROUP, TALLY_CELLS % _GROUP)
