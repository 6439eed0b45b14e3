"""Turn order, and sets of seats as bits."""

from wcsim.engine.state.table import Table


def seat_after(table: Table, seat: int, offset: int) -> int:
    """For an offset of at most the number of seats."""
    later = seat + offset
    return later if later < table.seats else later - table.seats


def includes(seats: int, seat: int) -> bool:
    return (seats >> seat) & 1 == 1
