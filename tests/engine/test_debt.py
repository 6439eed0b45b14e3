import pytest

from wcsim.engine.rules.bank import LARGEST_ARMY
from wcsim.engine.state.choices import ARMY, NOBODY, PLACE_ONE, Action, Deal, Deck, Reward, Topic
from wcsim.engine.state.tally import Ending


def owe_320(table, cash, **answers):
    table.me.cash = cash
    table.land(table.own("London", owner=1, corpz=5), **answers)


def test_stoxx_go_to_the_bank_for_10_until_the_debt_is_met(table):
    table.give_stoxx(oil=3)
    owe_320(table, 305, raise_money=[Deal.SELL_STOXX] * 2)
    assert table.options(Topic.RAISE_MONEY) == [Deal.SELL_STOXX, Deal.LOAN]
    assert (table.cash, table.stoxx()) == ([5, 1320, 1000], {"oil": 1})


def test_city_and_army_corpz_sell_for_30(table):
    table.me.army, cairo = 2, table.own("Cairo", corpz=2)
    owe_320(table, 260, war=False, raise_money=[Deal.SELL_CORPZ] * 2, sell_corpz=["Cairo", ARMY])
    assert (table.me.cash, table.me.army, cairo.corpz) == (0, 1, 1)


def test_a_city_must_be_empty_before_it_turns_bankrupt_for_half_its_price(table):
    cairo = table.own("Cairo", corpz=1)
    owe_320(table, 200, raise_money=[Deal.SELL_CORPZ, Deal.MORTGAGE])
    assert Deal.MORTGAGE not in table.options(Topic.RAISE_MONEY)
    assert (table.me.cash, cairo.owner, cairo.active) == (10, 0, False)


def test_a_printed_mortgage_sum_replaces_half_the_price(setup):
    table = setup("cities.cairo.mortgage=170")
    table.own("Cairo")
    table.own("Pacific")
    owe_320(table, 150, raise_money=Deal.MORTGAGE, mortgage="Cairo")
    assert (table.me.cash, table["Pacific"].active) == (0, True)


def test_the_loan_is_200_and_costs_the_whole_next_bonus(table):
    owe_320(table, 150)
    assert table.me.cash == 30
    table.land("Fiscal Year")
    assert (table.me.cash, table.me.army, table.me.cards[:]) == (30, 0, [0, 0])
    table.land("Fiscal Year", bonus=Reward.CASH)
    assert table.me.cash == 230


def test_there_is_one_loan_at_a_time(table):
    owe_320(table, 120)
    assert table.me.alive
    owe_320(table, 120)
    assert not table.me.alive


def test_bankruptcy_may_be_chosen_before_the_move_but_the_loan_may_not(table):
    pacific = table.own("Pacific")
    table.prepare(Deal.MORTGAGE)
    assert Deal.LOAN not in table.options(Topic.PREPARE)
    assert (table.me.cash, pacific.active) == (1120, False)


def test_repaying_reactivates_a_city_which_gets_corpz_only_on_a_later_visit(table):
    table.me.army, cairo = 3, table.own("Cairo", active=False)
    table.prepare(Deal.REACTIVATE)
    assert (table.me.cash, cairo.active, cairo.corpz) == (900, True, 0)
    table.land(cairo, city_action=Action.ADD)
    assert cairo.corpz == 1


def test_reactivating_needs_the_whole_sum(table):
    table.me.cash = 99
    table.own("Cairo", active=False)
    table.prepare([])
    assert Deal.REACTIVATE not in table.options(Topic.PREPARE)


@pytest.mark.parametrize(
    ("takes", "owner", "cash"), [(True, 0, [0, 1050, 1000]), (False, 1, [50, 1000, 1000])]
)
def test_an_enemys_bankrupt_city_may_be_taken_for_50_and_stays_bankrupt(table, takes, owner, cash):
    table.me.army, cairo = 3, table.own("Cairo", owner=1, active=False)
    table.me.cash = 50
    table.land(cairo, take_over=takes)
    assert (cairo.owner, cairo.active, cairo.corpz, table.cash) == (owner, False, 0, cash)


@pytest.mark.parametrize(("active", "cash"), [(True, 0), (False, 100)])
def test_a_city_taken_over_may_be_reactivated_at_once_but_takes_no_corpz(table, active, cash):
    table.me.army, table.me.cash, cairo = 3, 150, table.own("Cairo", owner=1, active=False)
    table.land(cairo, take_over=True, reactivate_on_takeover=active)
    assert (cairo.owner, cairo.active, cairo.corpz, table.me.army) == (0, active, 0, 3)
    assert table.cash == [cash, 1050, 1000]


def test_a_takeover_needs_cash_in_hand(table):
    table.me.cash = 49
    table.land(table.own("Cairo", owner=1, active=False))
    assert table["Cairo"].owner == 1


@pytest.mark.parametrize(("cash", "alive"), [(30, True), (29, False)])
def test_a_player_is_out_only_if_everything_falls_short(table, cash, alive):
    # 10 for the Stoxx, 2 x 30 for the Corpz, 100 + 120 in mortgages: 290.
    table.me.has_loan = True
    table.give_stoxx(oil=1)
    table.own("Cairo", corpz=2)
    table.own("Pacific")
    table.own("Media", active=False)
    sales = [Deal.SELL_STOXX, Deal.SELL_CORPZ, Deal.SELL_CORPZ]
    owe_320(table, cash, **({"raise_money": sales, "mortgage": "Cairo"} if alive else {}))
    assert (table.me.alive, table.me.cash) == (alive, 0)


def test_the_creditor_inherits_oceans_and_influences_and_the_rest_returns_to_the_bank(table):
    table.me.has_loan = True
    estate = [table.own("Pacific"), table.own("Media", active=False), table.own("Cairo", corpz=1)]
    table.give_stoxx(oil=2)
    table.give_cards(Deck.GENERAL, 4)
    owe_320(table, 0)
    states = [(field.owner, field.active, field.corpz) for field in estate]
    assert states == [(1, False, 0), (1, False, 0), (NOBODY, False, 0)]
    assert (table.public.bank_stoxx[:], len(table.pile(Deck.GENERAL))) == ([6] * 6, 30)
    assert (table.game.over, table.game.outcome.place[0]) == (False, 3)
    table.players[2].army = 1
    table.land("Cairo", seat=2, buy=True, placement=PLACE_ONE)
    assert table["Cairo"].owner == 2


@pytest.mark.parametrize(("bank_pays", "received"), [("true", 320), ("false", 50 + 200)])
def test_the_bank_makes_up_the_creditors_shortfall(setup, bank_pays, received):
    table = setup(f"rules.bank_pays_creditor={bank_pays}")
    owe_320(table, 50)
    assert table.cash == [0, 1000 + received, 1000]
    assert table.tally.fields[table["London"].position].fees == received


def test_owing_the_bank_puts_oceans_back_on_sale(setup):
    table = setup(news="drawer -5000b")
    table.own("Pacific")
    table.draw()
    assert (table.me.alive, table["Pacific"].owner) == (False, NOBODY)


def test_the_last_player_standing_wins(setup):
    table = setup(players=2)
    owe_320(table, 0)
    outcome = table.game.outcome
    assert (table.game.over, outcome.ending) == (True, Ending.LAST_STANDING)
    assert (outcome.place[:2], outcome.win_share[:2]) == ([2, 1], [0, 60])


@pytest.mark.parametrize(("price", "cash", "army"), [(1, 0, 4680), (30, 10, 4989)])
def test_a_huge_army_is_sold_in_one_lot_of_just_enough(setup, price, cash, army):
    table = setup(f"debt.corpz_sale={price}")
    table.me.army = 5000
    owe_320(table, 0, war=False, raise_money=Deal.SELL_CORPZ)
    assert (table.me.cash, table.me.army) == (cash, army)


def test_a_huge_army_that_sells_for_nothing_takes_one_lot_too(setup):
    table = setup("debt.corpz_sale=0")
    table.me.army = 5000
    owe_320(table, 120, war=False, raise_money=[Deal.SELL_CORPZ, Deal.LOAN])
    assert (table.me.cash, table.me.army) == (0, 200)


def test_the_bank_fills_no_army_beyond_its_limit(table):
    table.me.army = LARGEST_ARMY - 1
    table.land("Fiscal Year", bonus=Reward.CORPZ)
    assert table.me.army == LARGEST_ARMY
