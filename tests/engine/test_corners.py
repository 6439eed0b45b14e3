import pytest

from wcsim.engine.state.choices import ARMY, NONE, Deal, Topic


def test_vacation_jumps_to_any_own_property_and_the_turn_ends_there(table):
    table.me.army, cairo = 3, table.own("Cairo", corpz=3)
    table.own("Pacific")
    table.own("Media", active=False)
    table.own("London", owner=1)
    table.land("Vacation", vacation="Cairo")
    assert table.options(Topic.VACATION) == [NONE, *table.at("Cairo", "Pacific", "Media")]
    assert (table.me.position, table.stoxx(), table.me.cash) == (cairo.position, {}, 1000)


def test_the_leader_may_stay_on_vacation(table):
    table.own("Cairo")
    table.land("Vacation", vacation=NONE)
    assert table.me.position == 20


def test_crisis_leads_to_field_10_but_not_into_hq_and_costs_two_turns(table):
    table.me.army = 3
    table.own("Cairo")
    table.land("Crisis", pay_crisis=False)
    table.turn()
    table.turn()
    assert (table.me.position, table.me.cash, table.game.outcome.turns) == (10, 1000, 1)
    table.turn([1], buy=False)
    assert table.me.position == 11


def test_100b_end_the_crisis_at_once(table):
    table.me.cash = 100
    table.land("Crisis", pay_crisis=True)
    table.turn([1])
    assert (table.me.position, table.me.cash) == (11, 0)


def test_the_crisis_fee_needs_cash_in_hand(table):
    table.me.cash = 99
    table.own("Pacific")
    table.land("Crisis")
    assert table.me.turns_to_miss == 2


def test_a_crisis_of_no_turns_asks_for_no_fee(setup):
    table = setup("events.crisis_turns=0")
    table.land("Crisis")
    assert (table.me.position, table.me.cash) == (10, 1000)


def test_without_hq_a_crisis_stays_put(table):
    table.public.hq = NONE
    table.land("Crisis", pay_crisis=False)
    assert (table.me.position, table.me.turns_to_miss) == (30, 2)


def test_fees_and_defence_go_on_in_a_crisis(table):
    table.land("Crisis", seat=1, pay_crisis=False)
    table.me.army = 1
    table.land(table.own("Cairo", owner=1, corpz=1), [1, 1], war=True)
    assert (table.cash, table.me.army) == ([980, 1020, 1000], 0)


@pytest.mark.parametrize(("pays", "cash", "army"), [(True, 900, 2), (False, 1000, 1)])
def test_the_nobel_prize_costs_100b_or_one_corpz(table, pays, cash, army):
    table.me.army = 2
    table.land("Nobel Prize", pay_nobel=pays)
    assert (table.me.cash, table.me.army) == (cash, army)


def test_the_nobel_corpz_may_come_from_a_city(table):
    table.me.army, cairo = 2, table.own("Cairo", corpz=2)
    table.land("Nobel Prize", pay_nobel=False, lose_corpz="Cairo")
    assert table.options(Topic.LOSE_CORPZ) == [ARMY, cairo.position]
    assert (table.me.army, cairo.corpz) == (2, 1)


def test_without_corpz_the_nobel_fee_is_a_debt(table):
    table.me.cash = 0
    table.own("Pacific")
    table.land("Nobel Prize", raise_money=Deal.MORTGAGE)
    assert table.me.cash == 20


def test_who_cannot_raise_the_nobel_fee_gives_the_corpz(table):
    table.me.cash, table.me.army, table.me.has_loan = 0, 1, True
    table.land("Nobel Prize")
    assert (table.me.alive, table.me.army) == (True, 0)


@pytest.mark.parametrize(("buys", "cash", "army"), [(True, 850, 3), (False, 1050, 1)])
def test_the_arms_dealer_sells_for_150_or_buys_for_50(table, buys, cash, army):
    table.me.army = 2
    table.own("Cairo", corpz=2)
    table.land("Arms Dealer", buy_arms=buys)
    assert (table.me.cash, table.me.army) == (cash, army)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        pytest.param((150, 0, 2), (0, 1, 2), id="no army: must buy"),
        pytest.param((149, 1, 2), (199, 0, 2), id="too little cash: must sell"),
        pytest.param((149, 0, 2), (199, 0, 1), id="neither: sells from a city"),
        pytest.param((149, 0, 0), (149, 0, 0), id="no Corpz at all: nothing"),
    ],
)
def test_the_arms_deal_is_compulsory(table, before, after):
    table.me.cash, table.me.army, corpz = before
    cairo = table.own("Cairo", corpz=corpz)
    table.land("Arms Dealer")
    assert (table.me.cash, table.me.army, cairo.corpz) == after
