"""The `random` bot: even among the legal answers, but no voluntary sale, trade, bribe or bet.

It bids no more than the printed price.
"""

from wcsim.engine.asking import option
from wcsim.engine.state.choices import NO, NONE, Deal, Topic
from wcsim.engine.state.dice import below, next_bits
from wcsim.engine.state.game import Mind
from wcsim.engine.state.table import Table
from wcsim.native.primitives import apart


@apart
def random_bot(table: Table, me: Mind) -> int:
    question = table.question
    if question.topic == Topic.BRIBE_SIDE or question.topic == Topic.CRAPS_SIDE:
        return NONE
    if question.topic == Topic.ACCEPT_TRADE:
        return NO
    if question.topic == Topic.BID:
        return next_bits(me.stream) % min(question.count, question.amount + 1)
    if question.is_range:
        return question.low + next_bits(me.stream) % question.count
    count = question.count
    if question.topic == Topic.PREPARE:
        # The options rise, and the voluntary deals come last.
        while question.options[count - 1] >= Deal.TRADE:
            count -= 1
    return option(table, below(me.stream, count))
