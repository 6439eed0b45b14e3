import pytest

from wcsim.engine.state.choices import NONE, Topic

OCEANS = ("Pacific", "Atlantic", "Indian Ocean", "Arctic Ocean")


def afloat(table, **other):
    table.me.position = table.own("Pacific").position
    return table.own("Atlantic", **other)


@pytest.mark.parametrize(("owned", "fee"), [(1, 30), (2, 90), (3, 180), (4, 360)])
def test_the_fee_goes_by_the_owners_oceans_and_there_is_no_war(table, owned, fee):
    table.me.army = 5
    for name in OCEANS[:owned]:
        table.own(name, owner=1)
    table.land("Pacific")
    assert table.cash == [1000 - fee, 1000 + fee, 1000]


def test_only_active_oceans_count_and_charge(table):
    table.own("Pacific", owner=1)
    table.land(table.own("Atlantic", owner=1, active=False))
    assert (table.me.cash, table["Atlantic"].owner) == (1000, 1)
    table.land("Pacific")
    assert table.me.cash == 970


def test_a_cruise_replaces_the_move_and_gives_no_bonus(table):
    table.me.position = table.own("Atlantic").position
    pacific = table.own("Pacific")
    table.turn(cruise="Pacific")
    assert (table.me.position, table.me.cash) == (pacific.position, 1000)


def test_a_cruise_to_an_enemy_ocean_costs_double_and_counts_as_a_landing(table):
    atlantic = afloat(table, owner=1)
    table.own("Indian Ocean", owner=1)
    table.turn(cruise="Atlantic")
    counted = table.tally.fields[atlantic.position]
    assert (table.cash, counted.landings, counted.fees) == ([820, 1180, 1000], 1, 180)


def test_a_cruise_goes_only_to_an_owned_active_ocean_and_is_optional(table):
    atlantic = afloat(table)
    table.own("Indian Ocean", active=False)
    table.turn([1], cruise=NONE, buy=False)
    assert table.options(Topic.CRUISE) == [NONE, atlantic.position]


def test_the_turn_after_a_cruise_is_an_ordinary_move(table):
    atlantic = afloat(table)
    table.turn(cruise="Atlantic")
    table.turn([2], buy=False)
    assert table.me.position == atlantic.position + 2
    table.me.position = atlantic.position
    table.turn(cruise="Pacific")
    assert table.me.position == table["Pacific"].position


@pytest.mark.parametrize("start", [{"owner": 1}, {"active": False}])
def test_no_cruise_starts_on_an_enemy_or_bankrupt_ocean(table, start):
    afloat(table)
    pacific = table.own("Pacific", **start)
    table.turn([1], buy=False)
    assert table.me.position == pacific.position + 1
