"""Attacks, check and legal moves."""

from typing import Annotated

from wcsim.globe_chess.grid import MAX_CIRCLES, MAX_POINTS, MAX_RAYS, MERIDIANS, NOWHERE
from wcsim.globe_chess.position import (
    ARMY,
    EMPTY,
    Position,
    head_point,
    make_move,
    move_of,
    take_back,
)
from wcsim.native.records import Small, record

# A Runner on each pole, five Backers with both diagonals open, and the Head.
MAX_CHOICES = 2 * MERIDIANS * MAX_CIRCLES + 5 * (2 * MAX_CIRCLES + 1) + MAX_RAYS


@record
class Choices:
    count: int
    moves: Annotated[list[int], MAX_CHOICES]
    listed_for: Annotated[list[Small], MAX_POINTS]  # the last piece with a move to this point


def attacks(position: Position, piece: int, target: int) -> bool:
    reach = position.grid.reach[position.kind_of[piece]][position.point_of[piece]]
    rays, ray = reach.rays_to[target], 0
    while rays != 0:
        if rays & 1:
            step = 0
            while reach.rays[ray][step] != target:
                if position.piece_at[reach.rays[ray][step]] != EMPTY:
                    break
                step += 1
            if reach.rays[ray][step] == target:
                return True
        rays, ray = rays >> 1, ray + 1
    return False


def in_check(position: Position, side: int) -> bool:
    head, enemy = head_point(position, side), (1 - side) * ARMY
    for piece in range(enemy, enemy + ARMY):
        if position.point_of[piece] != NOWHERE and attacks(position, piece, head):
            return True
    return False


def movable_pieces(position: Position, checked: bool) -> int:
    """How many of the mover's pieces may move, counted from the Head."""
    return 1 if checked and position.head_must_move else ARMY


def add_captures(position: Position, choices: Choices, checked: bool) -> None:
    """They may still leave the Head in check."""
    own, enemy = position.mover * ARMY, (1 - position.mover) * ARMY
    for piece in range(own, own + movable_pieces(position, checked)):
        origin = position.point_of[piece]
        if origin == NOWHERE:
            continue
        for victim in range(enemy + 1, enemy + ARMY):
            target = position.point_of[victim]
            if target != NOWHERE and attacks(position, piece, target):
                choices.moves[choices.count] = move_of(origin, target)
                choices.count += 1


def add_quiet_moves(position: Position, choices: Choices, checked: bool) -> None:
    """They may still leave the Head in check. Two ways round the globe to a point are one move."""
    for point in range(MAX_POINTS):
        choices.listed_for[point] = EMPTY
    own, count = position.mover * ARMY, choices.count
    for piece in range(own, own + movable_pieces(position, checked)):
        origin = position.point_of[piece]
        if origin == NOWHERE:
            continue
        reach = position.grid.reach[position.kind_of[piece]][origin]
        for ray in range(reach.ray_count):
            step, target = 0, reach.rays[ray][0]
            while target != NOWHERE and position.piece_at[target] == EMPTY:
                if choices.listed_for[target] != piece:
                    choices.listed_for[target] = piece
                    choices.moves[count] = move_of(origin, target)
                    count += 1
                step += 1
                target = reach.rays[ray][step]
    choices.count = count


def list_legal_moves(position: Position, choices: Choices) -> None:
    """A Head may neither stay in attack nor move into it."""
    side, legal = position.mover, 0
    checked = in_check(position, side)
    choices.count = 0
    add_captures(position, choices, checked)
    add_quiet_moves(position, choices, checked)
    for index in range(choices.count):
        move = choices.moves[index]
        captured = make_move(position, move)
        if not in_check(position, side):
            choices.moves[legal] = move
            legal += 1
        take_back(position, move, captured)
    choices.count = legal
