"""Two other simulators, each with four random players. Their games differ from World Control.

Both are timed over whole games, with their set-up, as wcsim's are.
"""

import time
from collections.abc import Callable
from typing import NamedTuple

import pyspiel
from catanatron import Color, Game, RandomPlayer


class Speed(NamedTuple):
    """A second."""

    games: float
    turns: float
    decisions: float


def _timed(play: Callable[[int], tuple[int, int]], seconds: float) -> Speed:
    """`play` takes a seed, and gives the game's turns and decisions."""
    games, turns, decisions, started = 0, 0, 0, time.perf_counter()
    while (spent := time.perf_counter() - started) < seconds:
        games += 1
        more_turns, more_decisions = play(games)
        turns, decisions = turns + more_turns, decisions + more_decisions
    return Speed(games / spent, turns / spent, decisions / spent)


def catanatron(seconds: float) -> Speed:
    """Catan, in Python."""

    def play(seed: int) -> tuple[int, int]:
        game = Game([RandomPlayer(color) for color in Color], seed=seed)
        game.play()
        return game.state.num_turns, len(game.state.actions)

    return _timed(play, seconds)


def maedn(seconds: float) -> Speed:
    """OpenSpiel's Mensch ärgere Dich nicht. A whole game is one call, played in C++."""
    game = pyspiel.load_game("maedn", {"players": 4})
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(4)]

    def play(seed: int) -> tuple[int, int]:
        state = game.new_initial_state()
        pyspiel.evaluate_bots(state, bots, seed)
        # Each roll of the die is followed by one decision, if only to pass.
        rolls = state.move_number() // 2
        return rolls, rolls

    return _timed(play, seconds)
