"""A bot for tests, which also sells, trades, bribes and bets at random."""

from wcsim.engine.state.dice import next_bits
from wcsim.plugin import option


def any_answer(table, me):
    """Picks evenly among all the legal answers."""
    return option(table, next_bits(me.stream) % table.question.count)
