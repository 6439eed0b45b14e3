"""The bids that `learned` chooses from: the heuristic's own, and some shares of the price."""

from wcsim.bots.heuristic.bidding import choose_bid
from wcsim.bots.learning.listing import list_answer
from wcsim.bots.learning.network import ANSWER_KINDS, Decision, Learner
from wcsim.engine.state.table import Table
from wcsim.native.primitives import seldom

# In quarters of the printed price.
RUNGS = (0, 2, 3, 4, 6, 8)


@seldom
def list_bids(table: Table, me: Learner, decision: Decision) -> None:
    """A bid is worth less by what it differs from the heuristic's."""
    advised, last = choose_bid(table, me), -1
    list_answer(me.notes, decision, advised, 0.0)
    for rung in range(len(RUNGS)):
        bid = min(RUNGS[rung] * table.question.amount // 4, table.question.count - 1)
        if bid != advised and bid != last:
            list_answer(me.notes, decision, bid, -1.0 * abs(bid - advised))
        last = bid


def kind_of_bid(table: Table, bid: int) -> int:
    """The nearest quarter of the printed price."""
    price = max(table.question.amount, 1)
    return min((4 * bid + price // 2) // price, ANSWER_KINDS - 1)
