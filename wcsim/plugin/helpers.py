"""The engine's functions for bots, checking what the engine itself never gets wrong."""

from wcsim.engine.state import dice
from wcsim.engine.state.game import Stream
from wcsim.engine.state.table import Table

_MOST_CHOICES = 1 << 26


def option(table: Table, index: int) -> int:
    """Legal answer number `index`, from 0."""
    return table.question.options[index]


def below(stream: Stream, count: int) -> int:
    """A random whole number from 0 to count - 1."""
    if not 1 <= count < _MOST_CHOICES or count != int(count):
        raise ValueError("below needs a whole number from 1 to 67,108,863")
    return dice.below(stream, int(count))


def happens(stream: Stream, chance: float) -> bool:
    """True with this chance."""
    if not 0 <= chance <= 1:
        raise ValueError("happens needs a chance from 0 to 1, such as 0.25 for 25%")
    return dice.happens(stream, chance)
