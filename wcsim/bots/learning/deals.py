"""Which deals before the move the learner weighs, and what the heuristic thinks of them."""

from wcsim.bots.learning.listing import HOPELESS, list_answer
from wcsim.bots.learning.network import Decision, Learner
from wcsim.engine.asking import option_set
from wcsim.engine.state.choices import Deal
from wcsim.engine.state.table import Table
from wcsim.native.primitives import each_bit

# It looks over its affairs in one of so many rounds, and whenever the heuristic would deal.
# Sets it hands in without a thought.
ROUNDS_APART = 4
# What a deal that the heuristic would not make costs at first, in the heuristic's `scale`.
RELUCTANCE = 3.0


def made(me: Learner, deal: int) -> bool:
    return (me.deals >> deal) & 1 == 1


def looks_at_deals(table: Table, me: Learner, advised: int) -> bool:
    me.deals = me.deals if me.dealt_in == table.round else 0
    me.dealt_in = table.round
    is_due = (table.round + me.seat) & (ROUNDS_APART - 1) == 0
    is_routine = Deal.MIXED_SET <= advised <= Deal.LARGE_SET
    return (is_due | (advised != Deal.DONE) | (me.deals != 0)) & (not is_routine)


def barred_deals(me: Learner, advised: int) -> int:
    """As bits. It never undoes a deal in the same turn, and offers only the heuristic's trades."""
    return (
        int(made(me, Deal.MORTGAGE)) << Deal.REACTIVATE
        | int(made(me, Deal.REACTIVATE)) << Deal.MORTGAGE
        | int(made(me, Deal.BUY_STOXX)) << Deal.SELL_STOXX
        | int(made(me, Deal.SELL_STOXX)) << Deal.BUY_STOXX
        | int(advised != Deal.TRADE) << Deal.TRADE
    )


def list_deals(table: Table, me: Learner, decision: Decision, advised: int) -> None:
    notes, reluctance = me.notes, RELUCTANCE * me.scale
    for deal in each_bit(option_set(table) & ~barred_deals(me, advised)):
        worth = 0.0 - reluctance * (deal != advised)
        if worth > HOPELESS:
            list_answer(notes, decision, deal, worth)
