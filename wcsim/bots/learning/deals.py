"""Which deals before the move the learner weighs, and what the heuristic thinks of them."""

from wcsim.bots.heuristic.outlook import NEVER
from wcsim.bots.learning.network import Learner
from wcsim.engine.state.choices import Deal
from wcsim.engine.state.table import Table

# It looks over its affairs in one of so many rounds, and whenever the heuristic would deal.
# Sets it hands in without a thought.
ROUNDS_APART = 4
# What a deal that the heuristic would not make costs at first, in the heuristic's `scale`.
RELUCTANCE = 3.0


def made(me: Learner, deal: int) -> bool:
    return (me.deals >> deal) & 1 == 1


def looks_at_deals(table: Table, me: Learner, advised: int) -> bool:
    me.deals *= me.dealt_in == table.round
    me.dealt_in = table.round
    is_due = (table.round + me.seat) & (ROUNDS_APART - 1) == 0
    is_routine = Deal.MIXED_SET <= advised <= Deal.LARGE_SET
    return (is_due | (advised != Deal.DONE) | (me.deals != 0)) & (not is_routine)


def deal_worth(me: Learner, deal: int, advised: int) -> float:
    """It never undoes a deal in the same turn, and offers only the heuristic's own trades."""
    undoes = (deal == Deal.REACTIVATE) & made(me, Deal.MORTGAGE)
    undoes |= (deal == Deal.MORTGAGE) & made(me, Deal.REACTIVATE)
    undoes |= (deal == Deal.SELL_STOXX) & made(me, Deal.BUY_STOXX)
    undoes |= (deal == Deal.BUY_STOXX) & made(me, Deal.SELL_STOXX)
    if undoes | ((deal == Deal.TRADE) & (advised != Deal.TRADE)):
        return NEVER
    return 0.0 if deal == advised else -RELUCTANCE * me.scale
