"""Auctions. The winner pays only what the next bid forces, so it pays to bid the true worth."""

from wcsim.bots.heuristic.outlook import Brain, cost, spare_cash
from wcsim.bots.heuristic.worth import purchase_worth
from wcsim.engine.state.table import Field, Table
from wcsim.native.primitives import seldom


@seldom
def choose_bid(table: Table, me: Brain) -> int:
    """The price at which the bot would just still buy, and never less than a mortgage brings."""
    field, spare = table.board[table.question.field], spare_cash(table, me)
    worth = purchase_worth(table, me, field)
    if worth > spare:
        worth = spare + (worth - spare) / (1 + me.weights.caution)
    return int(min(max(worth, 1.0 * field.mortgage), table.question.count - 1.0))


def buying_gain(table: Table, me: Brain, field: Field) -> float:
    """Over declining. If no rival has the price in hand, an auction is the cheaper way to it."""
    worth = purchase_worth(table, me, field)
    if table.house.auction:
        most = 0
        for seat in range(table.seats):
            most = max(most, table.players[seat].cash * (seat != me.seat))
        if most + 1 < field.price:
            worth = min(worth, cost(table, me, most + 1))
    return worth - cost(table, me, field.price)
