"""The search bot: alpha-beta to a fixed depth, then on through captures and checks until quiet.

Compiled code has no recursion, so each move of the line under study has a frame. That also lets
a search pause, which keeps Ctrl-C prompt at any depth.
"""

from typing import Annotated

from wcsim.globe_chess.evaluation import evaluate
from wcsim.globe_chess.grid import NOWHERE
from wcsim.globe_chess.memory import Memory, look_up, remember
from wcsim.globe_chess.moves import Choices, add_captures, add_quiet_moves, in_check
from wcsim.globe_chess.position import ARMY, Position, make_move, take_back, target_of
from wcsim.native.primitives import copy_record, scramble
from wcsim.native.records import REF, Big, record

MAX_DEPTH = 8
LONGEST_LINE = 40
MATE = 1_000_000


@record
class Frame:
    choices: Choices
    tried: int
    alpha: int  # the mover can get at least this
    beta: int  # the enemy can hold the mover to this
    best: int
    first_alpha: int
    key: Big  # 0 if the value is not worth remembering
    opened: Big  # at this step
    captured: int  # by the move under study
    checked: bool
    stuck: bool  # no legal move found so far


@record
class Search:
    depth: int
    runner_worth: int
    level: int  # the frame at work
    steps: Big
    memory: Annotated[Memory, REF]
    position: Position
    frames: Annotated[list[Frame], LONGEST_LINE + 1]


def begin_search(search: Search, position: Position, legal: Choices) -> None:
    """Of equally good moves, the first in `legal` will be `frames[0].best`."""
    root = search.frames[0]
    copy_record(search.position, position)
    copy_record(root.choices, legal)
    root.tried, root.alpha, root.beta, root.stuck = 0, -MATE, MATE, False
    search.level = 0


def continue_search(search: Search, steps: int) -> bool:
    """True once the search has finished."""
    for _ in range(steps):
        search.steps += 1
        frame = search.frames[search.level]
        if frame.tried < frame.choices.count and frame.alpha < frame.beta:
            try_next_move(search, frame)
        elif search.level == 0:
            return True
        else:
            close_frame(search, frame)
    return False


def try_next_move(search: Search, frame: Frame) -> None:
    position, move = search.position, frame.choices.moves[frame.tried]
    frame.tried += 1
    frame.captured = make_move(position, move)
    if in_check(position, 1 - position.mover):
        take_back(position, move, frame.captured)
    else:
        frame.stuck = False
        open_frame(search, -frame.beta, -frame.alpha, target_of(move))


def open_frame(search: Search, alpha: int, beta: int, arrival: int) -> None:
    """Lists the moves to try, which are none if the value is already plain."""
    search.level += 1
    position, frame = search.position, search.frames[search.level]
    frame.tried, frame.choices.count, frame.key, frame.stuck = 0, 0, 0, False
    frame.first_alpha, frame.alpha, frame.beta, frame.opened = alpha, alpha, beta, search.steps
    frame.checked = in_check(position, position.mover)
    at_end = search.level == LONGEST_LINE
    must_move = (search.level < search.depth or frame.checked) and not at_end
    if not must_move:
        # Past the depth, the mover may capture or leave things as they are.
        frame.alpha = max(alpha, evaluate(position, search.runner_worth))
        if frame.alpha >= beta or at_end:
            return
    add_captures(position, frame.choices, frame.checked)
    if (not must_move and frame.choices.count == 0) or recall(search, frame):
        frame.choices.count = 0
        return
    captures = frame.choices.count
    if must_move:
        frame.stuck = True
        add_quiet_moves(position, frame.choices, frame.checked)
    order_moves(frame, captures, arrival)


def recall(search: Search, frame: Frame) -> bool:
    """True if an earlier finding settles the frame's value."""
    key = key_of(search)
    known = look_up(search.memory, key)
    if known.key == key:
        if known.at_most <= frame.alpha:
            return True
        if known.at_least >= frame.beta or known.at_least == known.at_most:
            frame.alpha = known.at_least
            return True
    frame.key = key
    return False


def key_of(search: Search) -> int:
    """Stands for everything that the value of the position depends on."""
    position = search.position
    rules = 2 * position.grid.circles + int(position.head_must_move)
    task = ((search.runner_worth * 64 + search.depth) * 64 + search.level) * 64 + rules
    key = scramble(-1 - (2 * task + position.mover))
    for piece in range(2 * ARMY):
        point = position.point_of[piece]
        if point != NOWHERE:
            key ^= scramble(1 + 8 * point + 2 * position.kind_of[piece] + int(piece >= ARMY))
    return key


def order_moves(frame: Frame, captures: int, arrival: int) -> None:
    """Likely moves first, which saves time and changes no value.

    They are to capture the piece that has just arrived, and what was best in the line before.
    """
    moves, front = frame.choices.moves, 0
    for index in range(captures):
        if target_of(moves[index]) == arrival:
            moves[front], moves[index] = moves[index], moves[front]
            front += 1
    for index in range(front, frame.choices.count):
        if moves[index] == frame.best:
            place = front if index < captures else captures
            moves[place], moves[index] = moves[index], moves[place]
            return


def close_frame(search: Search, frame: Frame) -> None:
    value = frame.alpha
    if frame.stuck:
        # A sooner mate counts for more. Stalemate is a draw.
        value = search.level - MATE if frame.checked else 0
    if frame.key != 0:
        at_least = value if value > frame.first_alpha else -MATE
        at_most = value if value < frame.beta else MATE
        remember(search.memory, frame.key, search.steps - frame.opened, at_least, at_most)
    search.level -= 1
    parent = search.frames[search.level]
    move = parent.choices.moves[parent.tried - 1]
    take_back(search.position, move, parent.captured)
    if -value > parent.alpha:
        parent.alpha, parent.best = -value, move
