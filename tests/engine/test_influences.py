import pytest

from wcsim.engine.state.choices import Deck, Topic

INFLUENCES = ("Media", "Religion", "Science")


@pytest.mark.parametrize(("roll", "armies"), [(8, [5, 0, 0]), (7, [4, 1, 0])])
def test_rulebook_example_arriving_with_7_needs_8(table, roll, armies):
    table.me.army = 5
    table.land(table.own("Media", owner=1), [roll], by=7)
    counted = table.tally.influence[1][7]
    assert (table.armies, table.sides, table.cash) == (armies, [10, 10], [1000] * 3)
    assert (counted.visits, counted.conversions, counted.corpz) == (1, armies[1], armies[1])


def test_a_10_cannot_be_beaten(table):
    table.me.army = 5
    table.land(table.own("Media", owner=1), [10], by=10)
    assert table.armies == [4, 1, 0]


def test_after_a_leader_card_the_number_moved_counts(table):
    table.me.army, table.me.position = 5, table.own("Media", owner=1).position - 9
    table.give_cards(Deck.LEADER, 6)
    table.turn([9], leader_card=9)
    assert table.armies == [4, 1, 0]


@pytest.mark.parametrize("owned", [1, 2, 3])
def test_as_many_are_converted_as_the_owner_has_active_influences(table, owned):
    table.me.army = 5
    for index, name in enumerate(INFLUENCES):
        table.own(name, owner=1, active=index < owned)
    table.land("Media", [1])
    assert table.armies == [5 - owned, owned, 0]


def test_the_army_goes_first_and_then_cities_of_the_losers_choice(table):
    table.me.army = 1
    cairo, london = table.own("Cairo", corpz=2), table.own("London", corpz=3)
    for name in INFLUENCES:
        table.own(name, owner=1)
    table.land("Media", [1], lose_corpz=["London", "London"])
    assert table.options(Topic.LOSE_CORPZ) == table.at("Cairo", "London")
    assert (table.armies, cairo.corpz, london.corpz) == ([0, 3, 0], 2, 1)


def test_the_owner_gains_only_as_many_as_were_lost(table):
    table.me.army = 1
    for name in INFLUENCES:
        table.own(name, owner=1)
    table.land("Media", [1])
    assert table.armies == [0, 1, 0]


@pytest.mark.parametrize("state", [{"owner": 0}, {"owner": 1, "active": False}])
def test_an_own_or_bankrupt_influence_does_nothing(table, state):
    table.me.army = 5
    table.land(table.own("Media", **state))
    assert table.armies == [5, 0, 0]
