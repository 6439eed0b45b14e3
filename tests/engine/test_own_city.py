from wcsim.engine.state.choices import NONE, Action, Topic
from wcsim.scenario.model.words import Stoxx


def test_returning_collects_the_stoxx_of_all_covered_slots(table):
    table.land(table.own("Cairo", corpz=4), city_action=Action.NOTHING)
    assert table.stoxx() == {"gold": 1, "bio": 1}


def test_there_are_four_actions(table):
    table.me.army = 1
    table.own("London")
    table.own("Moscow", owner=1, corpz=1)
    table.land(table.own("Cairo", corpz=2), city_action=Action.NOTHING)
    assert table.options(Topic.CITY_ACTION) == [
        *(Action.NOTHING, Action.ADD, Action.WITHDRAW, Action.AIRLIFT, Action.AIR_STRIKE)
    ]


def test_adding_one_corpz_needs_no_roll_and_collects_its_slot(table):
    table.me.army = 3
    table.land(table.own("Cairo", corpz=2), city_action=Action.ADD)
    assert (table["Cairo"].corpz, table.me.army, table.stoxx()) == (3, 2, {"gold": 1, "bio": 1})


def test_a_full_city_takes_no_more(table):
    table.me.army = 3
    table.land(table.own("Cairo", corpz=5), city_action=Action.NOTHING)
    assert table.options(Topic.CITY_ACTION) == [Action.NOTHING, Action.WITHDRAW]


def test_stoxx_are_collected_before_one_corpz_is_withdrawn(table):
    table.land(table.own("Cairo", corpz=2), city_action=Action.WITHDRAW)
    assert (table["Cairo"].corpz, table.me.army, table.stoxx()) == (1, 1, {"gold": 1})


def test_an_own_city_that_stays_bankrupt_offers_nothing(table):
    table.me.army = 3
    table.land(table.own("Cairo", active=False), reactivate_on_return=False)
    assert (table["Cairo"].active, table["Cairo"].corpz, table.me.army) == (False, 0, 3)
    assert table.me.cash == 1000


def test_a_city_reactivated_on_arrival_takes_a_corpz_and_yields_its_slots_stoxx(table):
    table.me.army, table.me.cash, cairo = 3, 100, table.own("Cairo", active=False)
    cairo.stoxx[0] = Stoxx.OIL
    table.land(cairo, reactivate_on_return=True, city_action=Action.ADD)
    assert (cairo.active, cairo.corpz, table.me.army, table.me.cash) == (True, 1, 2, 0)
    assert table.stoxx() == {"oil": 1}


def test_reactivating_on_arrival_needs_the_whole_sum_in_cash(table):
    table.me.army, table.me.cash = 3, 99
    table.land(table.own("Cairo", active=False))
    assert not table["Cairo"].active


def test_migration_is_off_by_default(table):
    table.own("Johannesburg", corpz=3)
    table.land(table.own("Cairo", corpz=1), city_action=Action.NOTHING)
    assert Action.MIGRATE not in table.options(Topic.CITY_ACTION)


def test_migrants_come_from_the_region_cross_the_border_and_bring_no_stoxx(setup):
    table = setup("rules.migration=true")
    lagos, johannesburg = table.own("Lagos", corpz=2), table.own("Johannesburg", corpz=2)
    table.own("London", corpz=2)
    migrants = ["Lagos", "Johannesburg", "Johannesburg"]
    table.land(
        table.own("Cairo", corpz=1), [3, 4, 12], city_action=Action.MIGRATE, migrant=migrants
    )
    assert table.options(Topic.MIGRANT) == table.at("Lagos", "Johannesburg")
    assert (table["Cairo"].corpz, lagos.corpz, johannesburg.corpz, table.stoxx()) == (3, 1, 1, {})


def test_migrants_who_find_no_room_go_home(setup):
    table = setup("rules.migration=true")
    lagos, cairo = table.own("Lagos", corpz=3), table.own("Cairo", corpz=4)
    table.land(cairo, [12, 12], city_action=Action.MIGRATE, migrant=["Lagos", NONE])
    assert (cairo.corpz, lagos.corpz) == (5, 2)


def test_adding_needs_an_army(table):
    table.land(table.own("Cairo", corpz=1), city_action=Action.NOTHING)
    assert table.options(Topic.CITY_ACTION) == [Action.NOTHING, Action.WITHDRAW]


def test_an_empty_city_has_nothing_to_withdraw(table):
    table.me.army = 1
    table.land(table.own("Cairo"), city_action=Action.NOTHING)
    assert table.options(Topic.CITY_ACTION) == [Action.NOTHING, Action.ADD]
