"""Catanatron with four random players: another game, but the nearest peer on PyPI."""

import time

from catanatron import Color, Game, RandomPlayer


def turns_per_second(seconds: float) -> float:
    """Whole games, with their set-up, as wcsim's are timed."""
    turns, seed, started = 0, 0, time.perf_counter()
    while time.perf_counter() - started < seconds:
        seed += 1
        game = Game([RandomPlayer(color) for color in Color], seed=seed)
        game.play()
        turns += game.state.num_turns
    return turns / (time.perf_counter() - started)
