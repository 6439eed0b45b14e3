from itertools import pairwise

import pytest

from wcsim.engine.state.choices import NOBODY, Deck, Reward


def route(table, *names):
    """The rolls that lead from the player's field over these."""
    stops = [table.me.position, *table.at(*names)]
    return [(later - stop) % 40 for stop, later in pairwise(stops)]


@pytest.mark.parametrize(("name", "price"), [("Cairo", 200), ("Pacific", 240), ("Media", 300)])
def test_a_free_property_costs_its_price(table, name, price):
    table.land(name, buy=True)
    assert (table[name].owner, table[name].active, table.cash) == (
        0,
        True,
        [1000 - price, 1000, 1000],
    )


def test_declining_ends_the_turn_without_an_auction(table):
    table.land("Cairo", buy=False)
    counted = table.tally.fields[table["Cairo"].position]
    assert (table["Cairo"].owner, table.cash, table.public.mover) == (NOBODY, [1000] * 3, 1)
    assert (counted.landings, counted.offers, counted.purchases) == (1, 1, 0)


def test_no_bankruptcy_funds_the_purchase_in_front_of_you(table):
    pacific = table.own("Pacific")
    table.me.cash = 199
    table.land("Cairo")
    assert (table["Cairo"].owner, pacific.active) == (NOBODY, True)
    assert table.tally.fields[table["Cairo"].position].offers == 0


def test_the_buying_round_ignores_all_but_a_city_for_sale(table):
    table.me.buying, table.me.army = True, 3
    table.own("Cairo", owner=1, corpz=5)
    table.own("Johannesburg", corpz=2)
    passed = ["Cairo", "News", "Johannesburg", "Religion", "HQ", "Pacific", "Vacation"]
    table.turn(route(table, *passed, "Nobel Prize", "Crisis", "Arms Dealer", "New York"), buy=False)
    assert (table.me.position, table.me.buying) == (table["New York"].position, True)
    assert (table.me.cash, table.me.army, table.stoxx(), table.me.turns_to_miss) == (1000, 3, {}, 0)


def test_the_buying_round_has_one_offer_a_turn(table):
    table.me.buying = True
    table.turn(route(table, "Cairo"), buy=True)
    assert (table["Cairo"].owner, table.public.mover) == (0, 1)


def test_lacking_the_money_ends_a_buying_turn(table):
    table.me.buying, table.me.cash = True, 0
    table.turn(route(table, "Cairo"))
    assert (table.me.position, table.public.mover) == (table["Cairo"].position, 1)


def test_a_leader_card_may_be_played_in_the_buying_round(table):
    table.me.buying = True
    table.give_cards(Deck.LEADER, table["Cairo"].position)
    table.turn(leader_card=table["Cairo"].position, buy=True)
    assert table["Cairo"].owner == 0


def test_passing_field_0_ends_the_buying_round_and_the_field_counts(table):
    table.me.buying = table.players[1].buying = True
    table.land(table.own("Cairo", owner=1, corpz=2), by=5, bonus=Reward.CASH)
    assert (table.me.buying, table.players[1].buying) == (False, True)
    assert table.cash == [1160, 1040, 1000]


def test_a_buyer_has_the_price_back_once_the_fees_reach_it(table):
    table.me.army = 3
    table.land("Cairo", [9, 9, 9], buy=True, placement=3)
    counted, paid_back = table.tally.fields[table["Cairo"].position], []
    for _ in range(4):
        table.land("Cairo", seat=2)
        paid_back.append(counted.paid_back)
    assert (paid_back, counted.fees, counted.payback_rounds) == ([0, 0, 1, 1], 4 * 80, 2)


def test_fees_of_exactly_the_price_pay_it_back(table):
    cairo = table["Cairo"]
    cairo.fees[0] = cairo.price
    table.land(cairo, buy=True)
    table.land(cairo, seat=1)
    assert table.tally.fields[cairo.position].paid_back == 1
