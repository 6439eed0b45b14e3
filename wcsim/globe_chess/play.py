"""One game from setup to its ending. `deal` and `play_on` are the functions that Python calls."""

from enum import IntEnum
from typing import Annotated

from wcsim.globe_chess.moves import Choices, in_check, list_legal_moves
from wcsim.globe_chess.position import Position, Side, followers, make_move, set_up
from wcsim.globe_chess.search import Search, begin_search, continue_search
from wcsim.native.primitives import scramble
from wcsim.native.records import Big, record
from wcsim.native.unit import Unit

MAX_MOVES = 2000
RANDOM = 0  # the depth of the bot that does not search
_STEPS_AT_A_TIME = 200_000

UNIT = Unit(
    "globe chess rules",
    __name__,
    ("deal", "play_on"),
    tuple(
        f"globe_chess/{name}.py"
        for name in ("grid", "position", "moves", "evaluation", "memory", "search", "play")
    ),
)


class Ending(IntEnum):
    NONE = 0
    RED_MATES = 1
    BLUE_MATES = 2
    STALEMATE = 3
    BARE_HEADS = 4
    LIMIT_RED_AHEAD = 5
    LIMIT_LEVEL = 6
    LIMIT_BLUE_AHEAD = 7


@record
class Game:
    seed: Big
    number: Big
    starter: int
    armies_swapped: bool
    twist: int
    move_limit: int
    depth: Annotated[list[int], 2]
    runner_worth: Annotated[list[int], 2]

    position: Position
    ending: Ending
    counter: Big  # of the random stream
    thinking: bool
    length: int
    history: Annotated[list[int], MAX_MOVES]
    legal: Choices
    search: Search


def deal(game: Game) -> None:
    """A game depends on the seed and its number alone. Each setup has its own random stream."""
    set_up(game.position, game.starter, game.armies_swapped, game.twist)
    setup = 2 * int(game.armies_swapped) + game.starter
    game.counter = scramble(scramble(scramble(game.seed + 1) + game.number) + setup)
    game.ending, game.thinking, game.length = Ending.NONE, False, 0


def play_on(game: Game) -> None:
    """Play to the end of the game, or until one search has taken some hundredths of a second."""
    position, search = game.position, game.search
    while True:
        if not game.thinking:
            list_legal_moves(position, game.legal)
            judge(game)
            if game.ending != Ending.NONE:
                return
            if game.depth[position.mover] == RANDOM or game.legal.count == 1:
                play_move(game, game.legal.moves[below(game, game.legal.count)])
                continue
            # Shuffled, so that each of the equally good moves is as likely as the others.
            shuffle_legal_moves(game)
            search.depth = game.depth[position.mover]
            search.runner_worth = game.runner_worth[position.mover]
            begin_search(search, position, game.legal)
        game.thinking = not continue_search(search, _STEPS_AT_A_TIME)
        if game.thinking:
            return
        play_move(game, search.frames[0].best)


def judge(game: Game) -> None:
    """A mate with the last move allowed still wins. Every draw is assumed."""
    position = game.position
    red, blue = followers(position, Side.RED), followers(position, Side.BLUE)
    if game.legal.count == 0:
        game.ending = Ending.STALEMATE
        if in_check(position, position.mover):
            game.ending = Ending.BLUE_MATES if position.mover == Side.RED else Ending.RED_MATES
    elif red + blue == 0:
        game.ending = Ending.BARE_HEADS
    elif game.length >= game.move_limit:
        game.ending = Ending.LIMIT_LEVEL
        if red != blue:
            game.ending = Ending.LIMIT_RED_AHEAD if red > blue else Ending.LIMIT_BLUE_AHEAD


def play_move(game: Game, move: int) -> None:
    make_move(game.position, move)
    game.history[game.length] = move
    game.length += 1


def below(game: Game, count: int) -> int:
    game.counter += 1
    return scramble(game.counter) % count


def shuffle_legal_moves(game: Game) -> None:
    moves = game.legal.moves
    for last in range(game.legal.count - 1, 0, -1):
        other = below(game, last + 1)
        moves[last], moves[other] = moves[other], moves[last]
