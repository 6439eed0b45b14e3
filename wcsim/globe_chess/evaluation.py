"""What the search bot thinks of a position. All of it is assumed, and the same for both colours."""

from wcsim.globe_chess.grid import PieceKind
from wcsim.globe_chess.position import Position, followers, head_point

BACKER_WORTH = 1000
# A Head with no more followers than this is hunted by a side that has more.
_FEW_FOLLOWERS = 2


def evaluate(position: Position, runner_worth: int) -> int:
    """For the side to move: its pieces less the enemy's, and the progress of a hunt."""
    side, enemy = position.mover, 1 - position.mover
    own, theirs = position.count[side], position.count[enemy]
    score = runner_worth * (own[PieceKind.RUNNER] - theirs[PieceKind.RUNNER])
    score += BACKER_WORTH * (own[PieceKind.BACKER] - theirs[PieceKind.BACKER])
    lead = followers(position, side) - followers(position, enemy)
    if lead > 0:
        return score + hunt(position, side)
    if lead < 0:
        return score - hunt(position, enemy)
    return score


def hunt(position: Position, hunter: int) -> int:
    """Drive the Head towards a pole, and follow it. Otherwise won games wander to the limit."""
    if followers(position, 1 - hunter) > _FEW_FOLLOWERS:
        return 0
    grid, prey = position.grid, head_point(position, 1 - hunter)
    off_equator = abs(2 * grid.circle[prey] - grid.circles - 1)
    closeness = grid.circles + 1 - grid.steps[head_point(position, hunter)][prey]
    return 4 * off_equator + 3 * closeness
