"""Where the pieces stand. A move is one number, made of its origin and its target."""

from enum import IntEnum
from typing import Annotated

from wcsim.globe_chess.grid import MAX_POINTS, MERIDIANS, NOWHERE, Grid, PieceKind, point_at
from wcsim.native.records import REF, Small, record

ARMY = MERIDIANS + 1  # Red's pieces are numbered from 0 and Blue's from ARMY, the Head first
EMPTY = -1
_TARGET_BITS = 7


class Side(IntEnum):
    RED = 0
    BLUE = 1


@record
class Position:
    grid: Annotated[Grid, REF]
    head_must_move: bool  # a check cannot be answered by another piece
    mover: int
    piece_at: Annotated[list[Small], MAX_POINTS]
    point_of: Annotated[list[Small], 2 * ARMY]  # NOWHERE once captured
    kind_of: Annotated[list[Small], 2 * ARMY]
    count: Annotated[list[list[int]], 2, len(PieceKind)]


def move_of(origin: int, target: int) -> int:
    return origin << _TARGET_BITS | target


def origin_of(move: int) -> int:
    return move >> _TARGET_BITS


def target_of(move: int) -> int:
    return move & ((1 << _TARGET_BITS) - 1)


def head_point(position: Position, side: int) -> int:
    return position.point_of[side * ARMY]


def followers(position: Position, side: int) -> int:
    """The side's pieces beside its Head."""
    return position.count[side][PieceKind.RUNNER] + position.count[side][PieceKind.BACKER]


def clear(position: Position) -> None:
    for point in range(MAX_POINTS):
        position.piece_at[point] = EMPTY
    for piece in range(2 * ARMY):
        position.point_of[piece] = NOWHERE
    for side in range(2):
        for kind in range(PieceKind.BACKER + 1):
            position.count[side][kind] = 0


def add_piece(position: Position, side: int, kind: int, point: int) -> None:
    piece = side * ARMY + (0 if kind == PieceKind.HEAD else 1 + followers(position, side))
    position.piece_at[point], position.point_of[piece] = piece, point
    position.kind_of[piece] = kind
    position.count[side][kind] += 1


def set_up(position: Position, starter: int, armies_swapped: bool, twist: int) -> None:
    """The kinds alternate, and each Runner faces an enemy Backer along its meridian (assumed).

    The twist turns Blue's army by so many meridians from there.
    """
    clear(position)
    position.mover = starter
    add_piece(position, Side.RED, PieceKind.HEAD, 0)
    add_piece(position, Side.BLUE, PieceKind.HEAD, position.grid.points - 1)
    for meridian in range(MERIDIANS):
        red, blue = PieceKind.BACKER, PieceKind.RUNNER
        if (meridian % 2 == 1) != armies_swapped:
            red, blue = blue, red
        add_piece(position, Side.RED, red, point_at(1, meridian))
        add_piece(position, Side.BLUE, blue, point_at(position.grid.circles, meridian + twist))


def make_move(position: Position, move: int) -> int:
    """Returns the captured piece, or EMPTY."""
    origin, target = origin_of(move), target_of(move)
    piece, captured = position.piece_at[origin], position.piece_at[target]
    position.piece_at[origin], position.piece_at[target] = EMPTY, piece
    position.point_of[piece] = target
    position.mover = 1 - position.mover
    if captured != EMPTY:
        position.point_of[captured] = NOWHERE
        position.count[position.mover][position.kind_of[captured]] -= 1
    return captured


def take_back(position: Position, move: int, captured: int) -> None:
    origin, target = origin_of(move), target_of(move)
    piece = position.piece_at[target]
    position.piece_at[origin], position.piece_at[target] = piece, captured
    position.point_of[piece] = origin
    if captured != EMPTY:
        position.point_of[captured] = target
        position.count[position.mover][position.kind_of[captured]] += 1
    position.mover = 1 - position.mover
