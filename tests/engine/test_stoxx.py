import pytest

from wcsim.engine.state.choices import Action, Deal, Deck, Topic
from wcsim.scenario.model.words import Stoxx

COLOURS = [
    *[(red, Deck.GENERAL) for red in ("gold", "oil", "arms")],
    *[(blue, Deck.LEADER) for blue in ("tech", "bio", "chem")],
]


def test_one_of_each_gives_two_corpz(table):
    table.give_stoxx(gold=2, oil=1, arms=1, tech=1, bio=1, chem=1)
    table.prepare(Deal.MIXED_SET)
    assert (table.me.army, table.stoxx()) == (2, {"gold": 1})


@pytest.mark.parametrize(("kind", "deck"), COLOURS)
@pytest.mark.parametrize(
    ("deal", "size", "cards"), [(Deal.SMALL_SET, 3, 1), (Deal.LARGE_SET, 5, 2)]
)
def test_three_or_five_of_a_type_give_cards_of_its_colour(table, kind, deck, deal, size, cards):
    table.give_stoxx(**{kind: size})
    table.prepare(deal, **({"leader_card": -1} if deck == Deck.LEADER else {}))
    assert (table.me.cards[deck], table.me.cards[1 - deck], table.stoxx()) == (cards, 0, {})


def test_mixed_types_of_one_colour_are_no_set(table):
    table.give_stoxx(gold=2, oil=2, arms=2, tech=1, bio=1)
    table.prepare([])
    assert not {Deal.MIXED_SET, Deal.SMALL_SET, Deal.LARGE_SET} & {*table.options(Topic.PREPARE)}


def test_the_player_picks_which_set_to_hand_in(table):
    table.give_stoxx(gold=3, oil=4, arms=2)
    table.prepare(Deal.SMALL_SET, small_set=Stoxx.OIL)
    assert table.options(Topic.SMALL_SET) == [Stoxx.GOLD, Stoxx.OIL]
    assert table.stoxx() == {"gold": 3, "oil": 1, "arms": 2}


def test_the_bank_buys_at_10(table):
    table.give_stoxx(oil=2)
    table.prepare(Deal.SELL_STOXX)
    assert (table.me.cash, table.stoxx()) == (1010, {"oil": 1})


def test_the_bank_sells_at_80_while_it_has_stock(table):
    table.give_stoxx(seat=1, gold=6)
    table.prepare(Deal.BUY_STOXX, buy_stoxx=Stoxx.TECH)
    assert Stoxx.GOLD not in table.options(Topic.BUY_STOXX)
    assert (table.me.cash, table.stoxx()) == (920, {"tech": 1})


def test_a_purchase_is_not_tallied_as_a_stoxx_that_was_due(table):
    table.prepare(Deal.BUY_STOXX, buy_stoxx=Stoxx.TECH)
    assert not any(table.tally.stoxx_due)


def test_a_sold_out_type_cannot_be_collected(table):
    table.give_stoxx(seat=1, gold=6)
    table.land(table.own("Cairo", corpz=3), city_action=Action.NOTHING)
    assert table.stoxx() == {"bio": 1}
    assert table.tally.stoxx_due[:] == [1, 0, 0, 0, 1, 0]
    assert table.tally.stoxx_missed[:] == [1, 0, 0, 0, 0, 0]


def test_a_supply_of_none_counts_as_sold_out(setup):
    table = setup("stoxx.supply=0", "rules.round_cap=1")
    table.land("HQ", seat=2)
    assert table.tally.sold_out[:] == [1] * 6


def test_the_deals_before_a_move_are_bounded(setup):
    table = setup("rules.actions_per_turn=2")
    table.give_stoxx(oil=4)
    table.prepare([Deal.SELL_STOXX] * 2)
    assert table.seats_asked(Topic.PREPARE) == [0, 0]


def offer(table, money, accepted):
    """Two oil and this money for one gold of the third seat."""
    table.give_stoxx(oil=2)
    table.give_stoxx(seat=2, gold=6)
    terms = {"trade_take": 1, "trade_give": 2, "trade_money": money}
    table.prepare(Deal.TRADE, trade_partner=2, accept_trade=accepted, **terms)


@pytest.mark.parametrize("money", [0, 1000, -1000])
def test_players_trade_stoxx_for_stoxx_and_money_at_any_price(table, money):
    offer(table, money, accepted=True)
    assert (table.stoxx(), table.stoxx(2)) == ({"gold": 1}, {"gold": 5, "oil": 2})
    assert table.cash == [1000 - money, 1000, 1000 + money]
    assert table.options(Topic.TRADE_MONEY) == list(range(-1000, 1001))


def test_the_partner_may_refuse_and_there_is_one_offer_a_turn(table):
    offer(table, 50, accepted=False)
    assert (table.stoxx(), table.cash) == ({"oil": 2}, [1000] * 3)
    assert table.seats_asked(Topic.ACCEPT_TRADE) == [2]
    assert Deal.TRADE not in table.asked[-1].options


def test_money_alone_is_no_trade(table):
    table.give_stoxx(seat=1, gold=1)
    table.prepare(Deal.TRADE, trade_take=0)
    assert table.cash == [1000] * 3


def test_trading_can_be_ruled_out(setup):
    table = setup("rules.trading=false")
    table.give_stoxx(seat=1, gold=1)
    table.prepare([])
    assert Deal.TRADE not in table.options(Topic.PREPARE)


def test_there_is_no_trade_while_nobody_has_stoxx(table):
    table.prepare([])
    assert table.options(Topic.PREPARE) == [Deal.DONE, Deal.BUY_STOXX]


@pytest.mark.parametrize(("cash", "offered"), [(80, True), (79, False)])
def test_buying_from_the_bank_needs_the_price_in_hand(table, cash, offered):
    table.me.cash = cash
    table.give_stoxx(oil=1)
    table.prepare([])
    assert (Deal.BUY_STOXX in table.options(Topic.PREPARE)) == offered


def test_a_bank_without_any_stock_sells_nothing(table):
    table.give_stoxx(seat=1, **{kind.word: 6 for kind in Stoxx})
    table.prepare([])
    assert table.options(Topic.PREPARE) == [Deal.DONE, Deal.TRADE]
