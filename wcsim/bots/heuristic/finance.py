"""Deals before the move, and raising money for a debt."""

from wcsim.bots.heuristic.garrisons import addition_gain
from wcsim.bots.heuristic.market import (
    a_set_pays,
    best_bank_purchase,
    choose_set,
    looks_for_sets,
    loss_of_one,
    wanted_types,
)
from wcsim.bots.heuristic.outlook import NEVER, Brain, assess, cost
from wcsim.bots.heuristic.trades import plan_trade
from wcsim.bots.heuristic.travel import progress_worth
from wcsim.bots.heuristic.winning import find_way
from wcsim.bots.heuristic.worth import active_worth, corpz_cost, purchase_worth
from wcsim.engine.asking import is_legal
from wcsim.engine.rules.debt import can_reactivate
from wcsim.engine.rules.holdings import can_mortgage
from wcsim.engine.state.choices import ARMY, NOBODY, Deal
from wcsim.engine.state.dice import happens
from wcsim.engine.state.table import Field, Table
from wcsim.scenario.model.words import STOXX_TYPES, Victory


def choose_deal(table: Table, me: Brain) -> int:
    """Asked every turn. Like a person, the bot looks over its affairs only now and then."""
    player = table.players[me.seat]
    if table.rules.victory == Victory.BLOCK_PARTY and find_way(table, me):
        return me.step.deal
    has_set = table.question.options[1] <= Deal.LARGE_SET
    has_begun = table.deals_left < table.rules.actions_per_turn
    attends = happens(me.stream, me.weights.haggling) | has_begun
    shops = attends & (player.stoxx_count > 1)
    is_short = (table.for_sale > 0) & (player.cash < table.reference.top_price)
    may_pledge = attends & is_short & (player.mortgageable > 0)
    may_repay = (player.bankrupt > 0) & (not is_short)
    invests = looks_for_sets(table, me, attends)
    if not (has_set | shops | invests | may_pledge | may_repay):
        return Deal.DONE
    assess(table, me)
    conversion = choose_set(table, me) if has_set else Deal.DONE
    if conversion != Deal.DONE:
        return conversion
    if may_pledge and mortgage_pays(table, me):
        return Deal.MORTGAGE
    if may_repay and best_reactivation(table, me) > 0:
        return Deal.REACTIVATE
    wanted = wanted_types(table, me.seat) if shops else 0
    if wanted != 0:
        # A trade is cheaper than the bank, which is still there after a refusal.
        if is_legal(table, Deal.TRADE) and plan_trade(table, me, wanted) > 0:
            return Deal.TRADE
        if is_legal(table, Deal.BUY_STOXX) and best_bank_purchase(table, me, wanted) > 0:
            return Deal.BUY_STOXX
    if invests and a_set_pays(table, me):
        return Deal.BUY_STOXX
    return Deal.DONE


def reactivation_gain(table: Table, me: Brain, field: Field) -> float:
    """In a portfolio the repaid sum only replaces the debt."""
    gain = active_worth(table, me, field) - cost(table, me, field.mortgage)
    return gain + me.scores * field.mortgage


def return_gain(table: Table, me: Brain, city: Field) -> float:
    """Reactivating the city just reached, which can then take a Corpz."""
    added = addition_gain(table, me, city) if table.players[me.seat].army > 0 else 0.0
    return reactivation_gain(table, me, city) + max(added, 0.0)


def best_reactivation(table: Table, me: Brain) -> float:
    player, best = table.players[me.seat], NEVER
    # Cash that a free property may need is not spent on this.
    kept = table.reference.top_price if table.for_sale > 0 else 0
    for index in range(player.property_count):
        field = table.board[player.properties[index]]
        if can_reactivate(player, field) and player.cash - field.mortgage >= kept:
            best = max(best, reactivation_gain(table, me, field))
    return best


def mortgage_loss(table: Table, me: Brain, field: Field) -> float:
    """Per b raised."""
    return active_worth(table, me, field) / max(field.mortgage, 1)


def cheapest_mortgage(table: Table, me: Brain) -> Field:
    """For a player who has something to mortgage."""
    player, least = table.players[me.seat], -NEVER
    cheapest = table.board[0]
    for index in range(player.property_count):
        field = table.board[player.properties[index]]
        if can_mortgage(field) and mortgage_loss(table, me, field) < least:
            cheapest, least = field, mortgage_loss(table, me, field)
    return cheapest


def mortgage_pays(table: Table, me: Brain) -> bool:
    """A mortgage must come before the move, so it is a bet on the purchases that it would allow."""
    player, pledge, gain = table.players[me.seat], cheapest_mortgage(table, me), 0.0
    for steps in range(1, table.longest_move + 1):
        field = table.board[(player.position + steps) % table.size]
        if field.owner == NOBODY and player.cash < field.price <= player.cash + pledge.mortgage:
            bargain = max(purchase_worth(table, me, field) - field.price, 0.0)
            gain += table.reference.ways[steps] * bargain
    return gain / table.throws > active_worth(table, me, pledge) / 2


def sale_loss(table: Table, me: Brain, deal: int) -> float:
    """What the cheapest sale of this kind loses, per b of the debt that it covers."""
    player, short, least = table.players[me.seat], table.question.amount, -NEVER
    if deal == Deal.LOAN:
        return progress_worth(table, me, table.size) / max(min(table.debt.loan, 2 * short), 1)
    if deal == Deal.MORTGAGE:
        return mortgage_loss(table, me, cheapest_mortgage(table, me))
    if deal == Deal.SELL_STOXX:
        for stoxx in range(STOXX_TYPES):
            if player.stoxx[stoxx] > 0:
                least = min(least, loss_of_one(table, me, me.seat, stoxx))
        return least / max(table.market.bank_pays, 1)
    if player.army > 0:
        least = corpz_cost(table, me, ARMY, 1)
    for index in range(player.property_count):
        if table.board[player.properties[index]].corpz > 0:
            least = min(least, corpz_cost(table, me, player.properties[index], 1))
    return least / max(table.debt.corpz_sale, 1)
