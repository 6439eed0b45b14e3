"""Stoxx: sets, the bank, and trades."""

from wcsim.bots.heuristic.outlook import Brain, cost, relief
from wcsim.bots.heuristic.travel import pile_size
from wcsim.engine.asking import is_legal
from wcsim.engine.measuring.recording import may
from wcsim.engine.rules.stoxx import deck_of
from wcsim.engine.rules.trading import can_trade_with
from wcsim.engine.state.choices import NONE, Deal, Deck, Mechanic, Topic
from wcsim.engine.state.table import Table
from wcsim.scenario.model.words import STOXX_TYPES


def card_worth(table: Table, me: Brain, stoxx: int) -> float:
    """The card that a set of this type gives."""
    if pile_size(table, deck_of(stoxx)) == 0:
        return 0.0
    return me.leader_card if deck_of(stoxx) == Deck.LEADER else me.general_card


def token_worth(table: Table, me: Brain, seat: int, stoxx: int, number: int) -> float:
    """That player's first, second ... Stoxx of this type. The nearer a set, the more it adds."""
    market, held = table.market, table.players[seat].stoxx
    if not may(table.players[seat], Mechanic.STOXX_SETS):
        return market.bank_pays * 1.0
    rank = (number - 1) % market.small_set + 1
    card = me.leader_card if deck_of(stoxx) == Deck.LEADER else me.general_card
    worth = card * market.small_set_cards * (2 * rank - 1) / (market.small_set * market.small_set)
    if number == 1:
        rank = table.players[seat].stoxx_types + (held[stoxx] == 0)
        share = (2 * rank - 1) / (STOXX_TYPES * STOXX_TYPES)
        worth = max(worth, me.corpz * market.mixed_set_corpz * share)
    return max(me.weights.stoxx_value * worth, market.bank_pays * 1.0)


def gain_of_one(table: Table, me: Brain, seat: int, stoxx: int) -> float:
    return token_worth(table, me, seat, stoxx, table.players[seat].stoxx[stoxx] + 1)


def loss_of_one(table: Table, me: Brain, seat: int, stoxx: int) -> float:
    return token_worth(table, me, seat, stoxx, table.players[seat].stoxx[stoxx])


def choose_set(table: Table, me: Brain) -> int:
    """Converts at once, unless the cards would be useless."""
    if is_legal(table, Deal.MIXED_SET):
        return Deal.MIXED_SET
    held, market = table.players[me.seat].stoxx, table.market
    for stoxx in range(STOXX_TYPES):
        if held[stoxx] >= market.large_set and card_worth(table, me, stoxx) > 0:
            return Deal.LARGE_SET
    for stoxx in range(STOXX_TYPES):
        if held[stoxx] >= market.small_set and card_worth(table, me, stoxx) > 0:
            return Deal.SMALL_SET
    return Deal.DONE


def wanted_types(table: Table, seat: int) -> int:
    """A bit for each type of which one more would complete a set for this player."""
    held, wanted = table.players[seat].stoxx, 0
    lacks_one = table.players[seat].stoxx_types == STOXX_TYPES - 1
    for stoxx in range(STOXX_TYPES):
        completes = ((held[stoxx] == 0) & lacks_one) | (held[stoxx] == table.market.small_set - 1)
        wanted |= int(completes) << stoxx
    return wanted


def best_bank_purchase(table: Table, me: Brain, wanted: int) -> float:
    best, price = 0.0, cost(table, me, table.market.bank_charges)
    for stoxx in range(STOXX_TYPES):
        if (wanted >> stoxx) & (table.bank_stoxx[stoxx] > 0):
            best = max(best, gain_of_one(table, me, me.seat, stoxx) - price)
    return best


def plan_trade(table: Table, me: Brain, wanted: int) -> float:
    """Finds the best deal that completes one of the bot's sets, and returns what it brings."""
    best = 0.0
    for stoxx in range(STOXX_TYPES):
        if (wanted >> stoxx) & 1:
            for partner in range(table.seats):
                if table.players[partner].stoxx[stoxx] > 0 and can_trade_with(
                    table, me.seat, partner
                ):
                    best = consider_trade(table, me, partner, stoxx, best)
    return best


def best_swap(table: Table, me: Brain, partner: int, wanted: int) -> int:
    """A Stoxx to give in return, which is worth more to the partner than to the bot."""
    best, most = NONE, 0.0
    for stoxx in range(STOXX_TYPES):
        if stoxx != wanted and table.players[me.seat].stoxx[stoxx] > 1:
            surplus = gain_of_one(table, me, partner, stoxx) - loss_of_one(
                table, me, me.seat, stoxx
            )
            if surplus > most:
                best, most = stoxx, surplus
    return best


def consider_trade(table: Table, me: Brain, partner: int, take: int, best: float) -> float:
    """Money splits the surplus evenly. Keeps the plan if it beats the best so far."""
    mine, theirs = gain_of_one(table, me, me.seat, take), -loss_of_one(table, me, partner, take)
    give = best_swap(table, me, partner, take)
    if give != NONE:
        mine -= loss_of_one(table, me, me.seat, give)
        theirs += gain_of_one(table, me, partner, give)
    money = int((mine - theirs) / 2)
    if not -table.players[partner].cash <= money <= table.players[me.seat].cash:
        return best
    gain = mine - (cost(table, me, money) if money > 0 else money * 1.0)
    if gain <= max(best, me.weights.trade_margin * abs(money)):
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


def offer_gain(table: Table, me: Brain) -> float:
    """Accepting another player's offer."""
    trade, held = table.trade, table.players[me.seat].stoxx
    gained = relief(table, me, max(trade.money, 0))
    given = cost(table, me, max(-trade.money, 0))
    for stoxx in range(STOXX_TYPES):
        for extra in range(trade.give[stoxx]):
            gained += token_worth(table, me, me.seat, stoxx, held[stoxx] + 1 + extra)
        for fewer in range(trade.take[stoxx]):
            given += token_worth(table, me, me.seat, stoxx, held[stoxx] - fewer)
    return gained - given * (1 + me.weights.trade_margin)
