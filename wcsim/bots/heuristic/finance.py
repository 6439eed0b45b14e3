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
from wcsim.engine.asking import has_option, option_set
from wcsim.engine.state.choices import ARMY, Deal
from wcsim.engine.state.dice import happens
from wcsim.engine.state.table import Field, Player, Table
from wcsim.native.primitives import apart, each_bit_of, inlined
from wcsim.scenario.model.words import STOXX_TYPES, Victory

SETS = 1 << Deal.MIXED_SET | 1 << Deal.SMALL_SET | 1 << Deal.LARGE_SET


@apart
def choose_deal(table: Table, me: Brain) -> int:
    """Asked every turn. Like a person, the bot looks over its affairs only now and then."""
    player = table.players[me.seat]
    if table.rules.victory == Victory.BLOCK_PARTY and find_way(table, me):
        return me.step.deal
    has_set = option_set(table) & SETS != 0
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
        if has_option(table, Deal.TRADE) and plan_trade(table, me, wanted) > 0:
            return Deal.TRADE
        if has_option(table, Deal.BUY_STOXX) and best_bank_purchase(table, me, wanted) > 0:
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
    owned, active = player.owned_bits, player.active_bits
    for position in each_bit_of(owned[0] & ~active[0], owned[1] & ~active[1]):
        field = table.board[position]
        if player.cash - field.mortgage >= kept:
            best = max(best, reactivation_gain(table, me, field))
    return best


def mortgage_loss(table: Table, me: Brain, field: Field) -> float:
    """Per b raised."""
    return active_worth(table, me, field) / max(field.mortgage, 1)


def cheapest_mortgage(table: Table, me: Brain) -> tuple[Field, float]:
    """With its `mortgage_loss`, for a player who has something to mortgage."""
    player, garrisoned = table.players[me.seat], table.garrisoned
    active, cheapest, least = player.active_bits, 0, -NEVER
    for position in each_bit_of(active[0] & ~garrisoned[0], active[1] & ~garrisoned[1]):
        loss = mortgage_loss(table, me, table.board[position])
        if loss == least:
            position = owned_longer(player, cheapest, position)
        cheapest, least = position if loss <= least else cheapest, min(least, loss)
    return table.board[cheapest], least


def owned_longer(player: Player, first: int, second: int) -> int:
    index = 0
    while (player.properties[index] != first) & (player.properties[index] != second):
        index += 1
    return player.properties[index]


@apart
def mortgage_pays(table: Table, me: Brain) -> bool:
    """A mortgage must come before the move, so it is a bet on the purchases that it would allow."""
    player, pledge, gain = table.players[me.seat], cheapest_mortgage(table, me)[0], 0.0
    position, cash = player.position, 1.0 * player.cash
    for steps in range(1, table.longest_move + 1):
        position = position + 1 if position + 1 < table.size else 0
        price = table.track.price[position]
        if (cash < price) & (price <= cash + pledge.mortgage):
            bargain = max(purchase_worth(table, me, table.board[position]) - price, 0.0)
            gain += table.reference.ways[steps] * bargain
    return gain / table.throws > active_worth(table, me, pledge) / 2


@inlined
def sale_loss(table: Table, me: Brain, deal: int) -> float:
    """What the cheapest sale of this kind loses, per b of the debt that it covers."""
    player, short, least = table.players[me.seat], table.question.amount, -NEVER
    if deal == Deal.LOAN:
        return progress_worth(table, me, table.size) / max(min(table.debt.loan, 2 * short), 1)
    if deal == Deal.MORTGAGE:
        return cheapest_mortgage(table, me)[1]
    if deal == Deal.SELL_STOXX:
        for stoxx in range(STOXX_TYPES):
            if player.stoxx[stoxx] > 0:
                least = min(least, loss_of_one(table, me, me.seat, stoxx))
        return least / max(table.market.bank_pays, 1)
    if player.army > 0:
        least = corpz_cost(table, me, ARMY, 1)
    owned, garrisoned = player.owned_bits, table.garrisoned
    for position in each_bit_of(owned[0] & garrisoned[0], owned[1] & garrisoned[1]):
        least = min(least, corpz_cost(table, me, position, 1))
    return least / max(table.debt.corpz_sale, 1)
