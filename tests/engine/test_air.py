import pytest

from wcsim.engine.state.choices import Action, Deck, Topic
from wcsim.scenario.model.words import WIN

LIFT, STRIKE = Action.AIRLIFT, Action.AIR_STRIKE


def test_an_airlift_moves_those_who_cross_and_gives_no_stoxx(table):
    table.me.army, london = 5, table.own("London")
    table.land("HQ", [4, 12], hq_action=LIFT, air_corpz=2)
    assert table.options(Topic.AIR_CORPZ) == [1, 2]
    assert (london.corpz, table.me.army, table.stoxx()) == (2, 3, {})


def test_those_who_fail_the_targets_border_return_unharmed(table):
    cairo, london = table.own("Cairo", corpz=3), table.own("London")
    london.border = 8
    table.land(cairo, [8, 9], city_action=LIFT, air_corpz=2)
    assert (cairo.corpz, london.corpz) == (2, 1)


def test_an_airlift_goes_to_another_own_active_city_with_0_or_1_corpz(table):
    for name, corpz in {"London": 0, "Moscow": 1, "Tehran": 2, "Pacific": 0}.items():
        table.own(name, corpz=corpz)
    table.own("Mumbai", active=False)
    table.own("Astana", owner=1)
    table.land(table.own("Cairo", corpz=1), [1], city_action=LIFT, airlift_target="London")
    assert table.options(Topic.AIRLIFT_TARGET) == table.at("London", "Moscow")


def test_an_airlift_leaves_two_at_most(table):
    table.me.army, london = 5, table.own("London", corpz=1)
    table.land("HQ", [12, 12], hq_action=LIFT, air_corpz=2)
    assert (london.corpz, table.me.army) == (2, 4)


def test_general_cards_help_an_air_action(table):
    table.me.army, london = 2, table.own("London")
    table.give_cards(Deck.GENERAL, 3, WIN)
    table.land("HQ", [1], hq_action=LIFT, air_corpz=2, border_card=[WIN, 3])
    assert london.corpz == 2


@pytest.mark.parametrize(
    ("reading", "dice", "garrison", "army"),
    [("trade", [], 1, 3), ("free", [], 1, 5), ("fight", [6, 2, 5, 2], 2, 4)],
)
def test_the_readings_of_an_air_strike(setup, reading, dice, garrison, army):
    table = setup(f"rules.air_strike={reading}", "start.corpz=5")
    london = table.own("London", owner=1, corpz=3)
    table.land("HQ", [4, 4, *dice], hq_action=STRIKE, air_corpz=2)
    assert (london.corpz, table.me.army) == (garrison, army)


@pytest.mark.parametrize("reading", ["trade", "free", "fight"])
def test_strikers_who_fail_the_border_do_and_suffer_nothing(setup, reading):
    table = setup(f"rules.air_strike={reading}", "start.corpz=5")
    london = table.own("London", owner=1, corpz=3)
    table.land("HQ", [3, 1], hq_action=STRIKE, air_corpz=2)
    assert (london.corpz, table.me.army) == (3, 5)


def test_a_strike_never_captures_and_strikers_beyond_the_garrison_return(table):
    cairo, london = table.own("Cairo", corpz=3), table.own("London", owner=1, corpz=1)
    table.land(cairo, [12, 12], city_action=STRIKE, air_corpz=2)
    assert (london.owner, london.corpz, cairo.corpz) == (1, 0, 2)


def test_a_strike_may_hit_any_enemy_garrison(table):
    table.me.army = 1
    for name, owner, corpz in ("Cairo", 0, 2), ("Tehran", 1, 0), ("Moscow", 1, 1), ("London", 2, 5):
        table.own(name, owner, corpz)
    table.land("HQ", [1], hq_action=STRIKE, strike_target="London")
    assert table.options(Topic.STRIKE_TARGET) == table.at("Moscow", "London")


def test_hq_is_optional(table):
    table.me.army, london = 5, table.own("London")
    table.land("HQ", hq_action=Action.NOTHING)
    assert (london.corpz, table.me.army) == (0, 5)
