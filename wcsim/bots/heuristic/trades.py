"""Trading Stoxx with other players, and never on worse terms than the bank's."""

from wcsim.bots.heuristic.market import token_worth, types_with
from wcsim.bots.heuristic.outlook import NEVER, Brain, cost, relief
from wcsim.bots.heuristic.winning import has_blocks
from wcsim.engine.asking import is_legal
from wcsim.engine.rules.trading import can_trade_with
from wcsim.engine.state.choices import NONE, Topic
from wcsim.engine.state.table import Table
from wcsim.native.primitives import apart, each_bit
from wcsim.scenario.model.limits import MAX_PLAYERS
from wcsim.scenario.model.words import STOXX_TYPES


def bid(table: Table, me: Brain, seat: int, stoxx: int, extra: int) -> float:
    """The most that one more is worth paying for, after `extra` others of its type.

    Cash counts against cards as it does at field 0. The bank's price is the limit even while the
    bank is out, or else buying up a type would pay.
    """
    worth = token_worth(table, me, seat, stoxx, table.players[seat].stoxx[stoxx] + extra + 1)
    in_cash = max(worth / max(me.weights.cash_value, 1.0), table.market.bank_pays * 1.0)
    return min(in_cash, table.market.bank_charges * 1.0)


def asking_price(table: Table, me: Brain, seat: int, stoxx: int, gone: int) -> float:
    """For one more, after `gone` others of its type. The bank may be able to replace it."""
    worth = token_worth(table, me, seat, stoxx, table.players[seat].stoxx[stoxx] - gone)
    return min(worth, table.market.bank_charges * 1.0) if table.bank_stoxx[stoxx] > gone else worth


@apart
def plan_trade(table: Table, me: Brain, wanted: int) -> float:
    """Finds the best deal that completes one of the bot's sets, and returns what it brings."""
    best = 0.0
    for stoxx in each_bit(wanted):
        holders = 0
        for seat in range(MAX_PLAYERS):
            holders |= int(table.players[seat].stoxx[stoxx] > 0) << seat
        for partner in each_bit(holders & ~(1 << me.seat)):
            if can_trade_with(table, me.seat, partner):
                best = consider_trade(table, me, partner, stoxx, best)
    return best


def best_swap(table: Table, me: Brain, partner: int, wanted: int) -> int:
    """A Stoxx to give in return, which is worth more to the partner than to the bot."""
    best, most = NONE, 0.0
    for stoxx in each_bit(types_with(table.players[me.seat].stoxx, 2) & ~(1 << wanted)):
        surplus = bid(table, me, partner, stoxx, 0) - asking_price(table, me, me.seat, stoxx, 0)
        best, most = stoxx if surplus > most else best, max(most, surplus)
    return best


def consider_trade(table: Table, me: Brain, partner: int, take: int, best: float) -> float:
    """Money splits the surplus evenly. Keeps the plan if it beats the best so far."""
    mine, theirs = bid(table, me, me.seat, take, 0), -asking_price(table, me, partner, take, 0)
    give = best_swap(table, me, partner, take)
    if give != NONE:
        mine -= asking_price(table, me, me.seat, give, 0)
        theirs += bid(table, me, partner, give, 0)
    money = int((mine - theirs) / 2)
    if not -table.players[partner].cash <= money <= table.players[me.seat].cash:
        return best
    gain = mine - (cost(table, me, money) if money > 0 else money * 1.0)
    if gain <= max(best, me.weights.trade_margin * abs(money)):
        return best
    if money > 0 and has_blocks(table, table.players[partner]):
        return best
    me.plan.partner, me.plan.take, me.plan.give, me.plan.money = partner, take, give, money
    return gain


def follow_plan(table: Table, me: Brain) -> int:
    """The terms of the planned trade, kept within what is legal."""
    question, plan = table.question, me.plan
    if question.topic == Topic.TRADE_PARTNER:
        return plan.partner if is_legal(table, plan.partner) else question.options[0]
    if question.topic == Topic.TRADE_MONEY:
        return min(max(plan.money, question.low), question.low + question.count - 1)
    return int(question.amount == (plan.take if question.topic == Topic.TRADE_TAKE else plan.give))


@apart
def offer_gain(table: Table, me: Brain) -> float:
    """Accepting another player's offer, which helps a rival too."""
    trade, market = table.trade, table.market
    gained, given = relief(table, me, max(trade.money, 0)), cost(table, me, max(-trade.money, 0))
    theirs, at_the_bank = -trade.money * 1.0, 0
    for stoxx in range(STOXX_TYPES):
        at_the_bank += (
            trade.take[stoxx] * market.bank_pays - trade.give[stoxx] * market.bank_charges
        )
        for count in range(trade.give[stoxx]):
            gained += bid(table, me, me.seat, stoxx, count)
            theirs -= asking_price(table, me, trade.proposer, stoxx, count)
        for count in range(trade.take[stoxx]):
            given += asking_price(table, me, me.seat, stoxx, count)
            theirs += bid(table, me, trade.proposer, stoxx, count)
    funds_a_party = trade.money < 0 and has_blocks(table, table.players[trade.proposer])
    if trade.money <= at_the_bank or funds_a_party:
        return NEVER
    return gained - given * (1 + me.weights.trade_margin) - me.rival_share * max(theirs, 0.0)
