"""Dice and lots."""

from wcsim.engine.state.game import Game, Stream
from wcsim.engine.state.table import Dice, Table
from wcsim.native.primitives import scramble

_FRACTION = 1.0 / (1 << 62)


def next_bits(stream: Stream) -> int:
    stream.counter += 1
    return scramble(stream.counter)


def below(stream: Stream, count: int) -> int:
    """One of 0 to count - 1, for a count under 2**26. The bias is under count / 2**36."""
    return ((next_bits(stream) >> 26) * count) >> 36


def roll(stream: Stream, sides: int) -> int:
    return below(stream, sides) + 1


def roll_move(table: Table, stream: Stream) -> int:
    """All the movement dice, added."""
    total = roll(stream, table.rules.move_die)
    for _ in range(1, table.house.move_dice):
        total += roll(stream, table.rules.move_die)
    return total


def fraction(stream: Stream) -> float:
    """From 0 up to 1."""
    return next_bits(stream) * _FRACTION


def happens(stream: Stream, chance: float) -> bool:
    return fraction(stream) < chance


def seed_streams(game: Game, key: int) -> None:
    """Start every stream at its own place, which depends on the key alone."""
    game.combat_dice.counter = scramble(key)
    game.influence_dice.counter = scramble(key + 1)
    game.lots.counter = scramble(key + 2)
    game.shuffling.counter = scramble(key + 3)
    for seat in range(game.table.seats):
        game.move_dice[seat].counter = scramble(key + 4 + 3 * seat)
        game.border_dice[seat].counter = scramble(key + 5 + 3 * seat)
        game.minds[seat].stream.counter = scramble(key + 6 + 3 * seat)


def insert_sorted(dice: Dice, count: int, value: int) -> None:
    """Add a die to `count` dice that lie highest first."""
    while count > 0 and dice[count - 1] < value:
        dice[count] = dice[count - 1]
        count -= 1
    dice[count] = value
