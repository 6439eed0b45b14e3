"""The turns that moved the chances to win most."""

from collections.abc import Sequence
from typing import NamedTuple

MOST = 5
LEAST_SWING = 0.1
# Two of them lie at least this share of the game apart, so that one episode counts once.
_APART = 0.04


class TurningPoint(NamedTuple):
    step: int
    seat: int  # whose chance moved most
    before: float
    after: float

    @property
    def swing(self) -> float:
        return abs(self.after - self.before)


def turning_points(chances: Sequence[Sequence[float]]) -> list[TurningPoint]:
    """From the chances by step and seat, in the order of play. A gain goes before an equal loss."""
    moves = [
        max(
            (TurningPoint(step, seat, chances[step - 1][seat], x) for seat, x in enumerate(after)),
            key=lambda move: (round(move.swing, 9), move.after > move.before),
        )
        for step, after in enumerate(chances)
        if step and after
    ]
    points: list[TurningPoint] = []
    for move in sorted(moves, key=lambda move: -move.swing):
        if move.swing < LEAST_SWING or len(points) == MOST:
            break
        if all(abs(move.step - each.step) >= _APART * len(chances) for each in points):
            points.append(move)
    return sorted(points)
