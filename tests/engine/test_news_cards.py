"""The 25 published cards. The first seat draws."""

import pytest

from wcsim.engine.setup import news_pile
from wcsim.engine.state.choices import NONE, Bet, Deck, Topic
from wcsim.engine.state.tally import Flow


def test_the_pile_has_25_cards_of_which_two_come_twice(table):
    titles = [card.title for card in news_pile(table.scenario)]
    twice = {title for title in titles if titles.count(title) == 2}
    assert (len(titles), twice) == (25, {"Arms delivery", "Quiet day"})


def test_pyongyang_gets_one_arms(table):
    table.own("Pyongyang", owner=1)
    table.draw("Arms delivery")
    assert (table.stoxx(0), table.stoxx(1)) == ({}, {"arms": 1})


def test_mumbai_pays_70_to_london(table):
    table.own("Mumbai", owner=1)
    table.own("London", owner=2)
    table.draw("Licence payment")
    assert table.cash == [1000, 930, 1070]


@pytest.mark.parametrize(
    ("title", "name", "cards"),
    [
        ("New commander", "Moscow", [0, 1]),
        ("Pilgrimage", "Religion", [1, 0]),
        ("Fair winds", "Pacific", [1, 0]),
    ],
)
def test_an_owner_gets_a_card(table, title, name, cards):
    table.own(name, owner=1)
    table.draw(title)
    assert [player.cards[:] for player in table.players] == [[0, 0], cards, [0, 0]]


@pytest.mark.parametrize(
    ("title", "name"), [("Recruitment drive", "Mexico City"), ("Volunteers", "Rio de Janeiro")]
)
def test_a_city_gets_one_corpz_and_the_stoxx_of_its_slot(table, title, name):
    city = table.own(name, owner=1, corpz=1)
    table.draw(title)
    assert (city.corpz, table.armies, table.stoxx(1)) == (2, [0, 0, 0], {"gold": 1})


def test_cairo_pays_90(table):
    table.own("Cairo", owner=1)
    table.draw("Repair bill")
    assert table.cash == [1000, 910, 1000]


def test_astana_loses_one_corpz_and_gets_60(table):
    astana = table.own("Astana", owner=1, corpz=2)
    table.draw("Contract abroad")
    assert (astana.corpz, table.cash) == (1, [1000, 1060, 1000])


def test_new_york_pays_90_and_a_corpz_leaves_mexico_city_for_los_angeles(table):
    table.own("New York", owner=0)
    mexico, angeles = table.own("Mexico City", 1, corpz=2), table.own("Los Angeles", 2, corpz=2)
    table.draw("Relocation")
    assert (table.cash, mexico.corpz, angeles.corpz) == ([910, 1000, 1000], 1, 3)


def test_los_angeles_and_new_york_pay_80_and_astana_loses_one_corpz(table):
    table.own("Los Angeles", owner=1)
    table.own("New York", owner=2)
    astana = table.own("Astana", corpz=2)
    table.draw("Market setback")
    assert (table.cash, astana.corpz) == ([1000, 920, 920], 1)


@pytest.mark.parametrize(
    ("rolled", "garrisons"), [("Moscow", [1, 2, 2]), ("Vacation", [2, 1, 1]), ("London", [2, 2, 2])]
)
def test_the_city_on_3d12_loses_one_corpz_or_else_tehran_and_jerusalem(table, rolled, garrisons):
    cities = [table.own(name, owner=1, corpz=2) for name in ("Moscow", "Tehran", "Jerusalem")]
    table.draw("Local unrest", [(table[rolled].position + extra) // 3 for extra in range(3)])
    assert ([city.corpz for city in cities], table.sides[1:]) == (garrisons, [12] * 3)


def test_the_lowest_d10_goes_into_crisis(table):
    table.draw("Scandal", [5, 2, 10], pay_crisis=False)
    assert table.seats_asked(Topic.PAY_CRISIS) == [1]
    assert [player.turns_to_miss for player in table.players] == [0, 2, 0]
    assert (table.players[1].position, table.sides[1:]) == (10, [10] * 3)


def test_the_highest_roll_of_all_dice_picks_a_city_to_empty(table):
    london = table.own("London", owner=1, corpz=4)
    table.draw("Evacuation", [10, *[1] * 6, *[2] * 7, *[3] * 7], raze="London")
    assert sorted(table.sides[1:8]) == [6, 6, 6, 10, 12, 12, 12]
    assert (table.seats_asked(Topic.RAZE), london.corpz, london.owner) == ([2], 0, 1)


def test_each_most_valuable_city_loses_one_corpz_and_each_army_gains_three(table):
    cities = [table.own("Cairo", 0, 4), table.own("London", 0, 2), table.own("Moscow", 1, 1)]
    table.draw("Mobilisation")
    assert ([city.corpz for city in cities], table.armies) == ([3, 2, 0], [3, 3, 3])


def test_everyone_gets_500(table):
    table.draw("Boom")
    assert table.cash == [1500] * 3


def test_all_cash_is_shared_and_only_the_remainder_goes_to_the_bank(table):
    table.set_cash(0, 100, 1000)
    table.draw("Redistribution")
    assert table.cash == [366] * 3
    assert (table.tally.to_bank[Flow.NEWS], table.tally.from_bank[Flow.NEWS]) == (2, 0)


def test_the_two_poorest_give_half_their_cash_to_the_richest(setup):
    table = setup(players=4)
    table.set_cash(500, 101, 900, 300)
    table.draw("Debt collection")
    assert table.cash == [500, 51, 1100, 150]


def test_all_tech_returns_to_the_bank(table):
    table.give_stoxx(tech=2, bio=1)
    table.give_stoxx(seat=2, tech=4)
    table.draw("Technology recall")
    assert (table.stoxx(), table.stoxx(2)) == ({"bio": 1}, {})


def test_the_craps_card_is_played_though_craps_is_off(table):
    table.draw("Casino night", [3, 4], craps_side=[NONE, Bet.PASS, NONE], craps_stake=100)
    assert table.cash == [1000, 1100, 1000]


@pytest.mark.parametrize(
    ("title", "deck", "cards"),
    [("Leadership course", Deck.LEADER, [1, 0, 1]), ("Staff college", Deck.GENERAL, [0, 1, 0])],
)
def test_each_group_has_its_card(table, title, deck, cards):
    for player, group in zip(table.players, [0, 1, 0], strict=True):
        player.group = group
    table.draw(title)
    assert [player.cards[deck] for player in table.players] == cards
    assert not any(player.cards[1 - deck] for player in table.players)


def test_nothing_happens(table):
    table.own("Cairo", corpz=2)
    table.me.position = table["News"].position
    before = bytes(table.public.players), bytes(table.public.board)
    table.draw("Quiet day")
    assert (bytes(table.public.players), bytes(table.public.board)) == before
