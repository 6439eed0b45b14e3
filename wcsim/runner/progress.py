"""How a long run tells how far it is: games done, games in all, and the stage."""

from collections.abc import Callable

Progress = Callable[[int, int, str], None]


def no_progress(done: int, total: int, stage: str) -> None:
    """For callers that show none."""
