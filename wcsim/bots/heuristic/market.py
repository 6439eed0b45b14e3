"""Stoxx: sets and the bank."""

from wcsim.bots.heuristic.outlook import LISTED_RANKS, NEVER, Brain, cost, idle_cash, part_of_set
from wcsim.bots.heuristic.travel import drawable
from wcsim.bots.heuristic.winning import is_near
from wcsim.engine.asking import has_option
from wcsim.engine.measuring.recording import may
from wcsim.engine.rules.stoxx import deck_of
from wcsim.engine.rules.victory import party_cash
from wcsim.engine.state.choices import Deal, Deck, Mechanic
from wcsim.engine.state.table import PerStoxx, Table
from wcsim.native.primitives import apart, each_bit, inlined, seldom
from wcsim.scenario.model.words import STOXX_TYPES, Stoxx, Victory

# The first type of each colour.
RED, BLUE = Stoxx.GOLD.value, Stoxx.TECH.value
OF_A_COLOUR = STOXX_TYPES // 2
# What the first Stoxx of a first, second ... type adds to a mixed set. Further ones add nothing.
MIXED_SHARES = tuple(max(2 * rank - 1, 0) / STOXX_TYPES**2 for rank in range(STOXX_TYPES + 1))


def card_worth(table: Table, me: Brain, stoxx: int) -> float:
    """The card that a set of this type gives."""
    if drawable(table, me, deck_of(stoxx)) == 0:
        return 0.0
    return me.leader_card if deck_of(stoxx) == Deck.LEADER else me.general_card


def token_worth(table: Table, me: Brain, seat: int, stoxx: int, number: int) -> float:
    """That player's first, second ... Stoxx of this type. The nearer a set, the more it adds."""
    market, held = table.market, table.players[seat].stoxx
    if not may(table.players[seat], Mechanic.STOXX_SETS):
        return market.bank_pays * 1.0
    if (number > 0) & (number <= min(market.small_set, LISTED_RANKS)):
        worth = me.in_set[deck_of(stoxx)][number]
    else:
        worth = part_of_later_set(table, me, stoxx, number)
    rank = table.players[seat].stoxx_types + (held[stoxx] == 0)
    worth = max(worth, me.mixed_set * MIXED_SHARES[rank * (number == 1)])
    return max(me.weights.stoxx_value * worth, market.bank_pays * 1.0)


@seldom
def part_of_later_set(table: Table, me: Brain, stoxx: int, number: int) -> float:
    card = me.leader_card if deck_of(stoxx) == Deck.LEADER else me.general_card
    return part_of_set(table, card, (number - 1) % table.market.small_set + 1)


def gain_of_one(table: Table, me: Brain, seat: int, stoxx: int) -> float:
    return token_worth(table, me, seat, stoxx, table.players[seat].stoxx[stoxx] + 1)


def loss_of_one(table: Table, me: Brain, seat: int, stoxx: int) -> float:
    return token_worth(table, me, seat, stoxx, table.players[seat].stoxx[stoxx])


def choose_set(table: Table, me: Brain) -> int:
    """Converts at once, unless the cards would be useless."""
    if has_option(table, Deal.MIXED_SET):
        return Deal.MIXED_SET
    held, market, most = table.players[me.seat].stoxx, table.market, 0
    for stoxx in range(STOXX_TYPES):
        most = max(most, held[stoxx] * (card_worth(table, me, stoxx) > 0))
    if most >= market.large_set:
        return Deal.LARGE_SET
    return Deal.SMALL_SET if most >= market.small_set else Deal.DONE


def types_with(stock: PerStoxx, least: int) -> int:
    """A bit for each type of which there are at least so many."""
    types = 0
    for stoxx in range(STOXX_TYPES):
        types |= int(stock[stoxx] >= least) << stoxx
    return types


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
    for stoxx in each_bit(wanted & types_with(table.bank_stoxx, 1)):
        best = max(best, gain_of_one(table, me, me.seat, stoxx) - price)
    return best


def set_cards_worth(table: Table, me: Brain, stoxx: int) -> float:
    """Of a small set of this colour. As at field 0, a card is worth less to a full hand."""
    held = table.players[me.seat].cards[deck_of(stoxx)]
    return table.market.small_set_cards * (card_worth(table, me, stoxx) * 3 / (3 + held))


@inlined
def set_gain(table: Table, me: Brain, stoxx: int, cards: float) -> float:
    """Buying from the bank all that a small set of this type lacks, and handing it in."""
    player, market = table.players[me.seat], table.market
    lacking = market.small_set - player.stoxx[stoxx]
    price = lacking * market.bank_charges
    on_sale = table.bank_stoxx[stoxx] * market.bank_sells
    is_possible = 0 < lacking <= on_sale and lacking < table.deals_left
    if not is_possible or price > player.cash or not may(player, Mechanic.STOXX_SETS):
        return NEVER
    outlay = cost(table, me, price)
    share_of_cities = table.for_sale * table.reference.mean_price / table.alive
    # Cash that has a use counts for more.
    if cards > outlay and idle_cash(table, me) < price + share_of_cities:
        outlay *= max(me.weights.cash_value, 1.0)
    return cards - outlay


def looks_for_sets(table: Table, me: Brain, attends: bool) -> bool:
    """Always at half their worth. Otherwise the cash for a property or a block party comes first.

    The bot looks every turn in the first two laps, since Leader cards then win the oceans.
    """
    player, market = table.players[me.seat], table.market
    price = market.small_set * market.bank_charges
    if market.small_set_cards * me.leader_card > 2 * price * me.weights.cash_value:
        return not is_near(table, player)
    is_early = table.round * (table.longest_move + table.house.move_dice) <= 4 * table.size
    kept = table.reference.top_price if table.for_sale > 0 else 0
    if table.rules.victory == Victory.BLOCK_PARTY:
        kept = max(kept, party_cash(table))
    return (attends | is_early) & (player.cash - price >= kept)


def a_set_pays(table: Table, me: Brain) -> bool:
    """Of each colour, it looks only at the type that is nearest to a set."""
    held, size = table.players[me.seat].stoxx, table.market.small_set
    for first in (BLUE, RED):
        best, most = first, -1
        for offset in range(OF_A_COLOUR):
            stoxx = first + offset
            count = held[stoxx] if held[stoxx] + table.bank_stoxx[stoxx] >= size else -1
            best, most = stoxx if count > most else best, max(count, most)
        if set_gain(table, me, best, set_cards_worth(table, me, first)) > 0:
            return True
    return False


@apart
def purchase_gain(table: Table, me: Brain, stoxx: int) -> float:
    price = cost(table, me, table.market.bank_charges)
    return gain_at(table, me, stoxx, price, set_cards_worth(table, me, stoxx))


@inlined
def gain_at(table: Table, me: Brain, stoxx: int, price: float, cards: float) -> float:
    """One Stoxx from the bank: for itself, or on the way to a set."""
    return max(gain_of_one(table, me, me.seat, stoxx) - price, set_gain(table, me, stoxx, cards))


@apart
def choose_purchase(table: Table, me: Brain) -> int:
    """By `purchase_gain`, with what the types have in common worked out once."""
    question, price = table.question, cost(table, me, table.market.bank_charges)
    red, blue = set_cards_worth(table, me, RED), set_cards_worth(table, me, BLUE)
    best, most = question.options[0], NEVER
    for index in range(question.count):
        stoxx = question.options[index]
        worth = gain_at(table, me, stoxx, price, blue if stoxx >= BLUE else red)
        best, most = stoxx if worth > most else best, max(most, worth)
    return best
