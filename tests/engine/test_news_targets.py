"""What holds for any News card, a designer's own included."""

import pytest

from wcsim.engine.setup import news_pile
from wcsim.engine.state.choices import Deal, Deck, Topic


def test_a_drawn_card_goes_under_the_pile(table):
    titles = [card.title for card in news_pile(table.scenario)]
    quiet = titles.index("Quiet day")
    table.game.news_order[:25] = [titles.index("Boom"), *[quiet] * 24]
    booms = []
    for _ in range(26):
        table.land("News")
        booms.append((table.me.cash - 1000) // 500)
    assert booms == [1] * 25 + [2]


def test_an_empty_news_pile_does_nothing(table):
    table.public.reference.news_count = 0
    table.land("News")
    assert table.cash == [1000] * 3


@pytest.mark.parametrize("owners", [{}, {"Mumbai": 1}, {"London": 1}, {"Mumbai": 1, "London": 1}])
def test_an_unowned_property_means_nobody_and_nobody_pays_themselves(table, owners):
    table.players[1].cash = 0
    for name, owner in owners.items():
        table.own(name, owner)
    table.draw("Licence payment")
    assert table.cash == [1000, 0, 1000]


@pytest.mark.parametrize("state", [{"corpz": 5}, {"active": False}])
def test_a_corpz_for_a_full_or_bankrupt_city_goes_to_the_army(table, state):
    city = table.own("Mexico City", owner=1, **state)
    table.draw("Recruitment drive")
    assert (city.corpz, table.armies) == (state.get("corpz", 0), [0, 1, 0])


def test_an_empty_city_loses_no_corpz_and_its_owners_army_neither(table):
    table.own("Astana")
    table.me.army = 2
    table.draw("Contract abroad")
    assert (table["Astana"].corpz, table.me.army, table.me.cash) == (0, 2, 1060)


@pytest.mark.parametrize(
    ("target", "cash"),
    [
        ("drawer", [200, 110, 400, 300]),
        ("everyone", [210, 110, 410, 310]),
        ("richest", [200, 100, 410, 300]),
        ("poorest", [200, 110, 400, 300]),
        ("two poorest", [210, 110, 400, 300]),
        ("Africa", [220, 100, 410, 300]),
        ("all oceans", [200, 100, 400, 320]),
        ("best cities", [210, 100, 410, 300]),
    ],
)
def test_a_target_means_its_players_and_a_group_of_properties_counts_each(setup, target, cash):
    table = setup(players=4, news=f"{target} +10b")
    table.set_cash(200, 100, 400, 300)
    for name, owner in {"Lagos": 0, "Johannesburg": 2, "Pacific": 3, "Atlantic": 3}.items():
        table.own(name, owner)
    table.own("Cairo", corpz=1)
    table.draw(seat=1)
    assert table.cash == cash


@pytest.mark.parametrize(("lot", "cash"), [(1, [500, 0, 510]), (2, [510, 0, 500])])
def test_ties_between_players_go_by_lot(setup, lot, cash):
    table = setup(news="richest +10b")
    table.set_cash(500, 0, 500)
    table.draw(dice=[lot])
    assert (table.cash, table.sides[1:]) == (cash, [2])


@pytest.mark.parametrize(("lot", "garrisons"), [(1, [2, 1]), (2, [1, 2])])
def test_ties_between_cities_go_by_lot(table, lot, garrisons):
    cities = [table.own("Cairo", corpz=2), table.own("London", corpz=2)]
    table.draw("Mobilisation", [lot])
    assert [city.corpz for city in cities] == garrisons


def test_the_richest_never_pays_itself_even_on_equal_cash(setup):
    table = setup(players=2)
    table.draw("Debt collection", [1])
    assert table.cash == [500, 1500]


def test_the_richest_rolls_like_everybody_else(setup):
    table = setup(news="lowest roll 50b > richest")
    table.set_cash(900, 100, 200)
    table.draw(dice=[1, 5, 6])
    assert table.cash == [900, 100, 200]


def test_no_runner_up_stands_in_for_a_payer_who_is_the_payee(setup):
    table = setup(news="poorest 50b > poorest")
    table.set_cash(900, 100, 200)
    table.draw()
    assert table.cash == [900, 100, 200]


def test_a_card_picks_the_poorest_once_and_the_next_card_anew(setup):
    table = setup(news="poorest +500b +2 corpz; everyone 1b > poorest")
    table.set_cash(900, 100, 200)
    armies = table.armies
    table.draw()
    assert (table.cash, table.armies) == ([899, 602, 199], [armies[0], armies[1] + 2, armies[2]])
    table.draw()
    assert table.cash == [898, 601, 701]


def test_a_card_rolls_for_the_lowest_once(setup):
    table = setup(news="lowest roll -100b +1 oil")
    table.draw(dice=[5, 2, 9])
    assert (table.cash, table.sides[1:]) == ([1000, 900, 1000], [10] * 3)
    assert [bool(table.stoxx(seat)) for seat in range(3)] == [False, True, False]


def test_a_payment_to_the_drawer(setup):
    table = setup(news="everyone 50b > drawer")
    table.draw(seat=1)
    assert table.cash == [950, 1100, 950]


def test_debts_are_settled_in_turn_order_from_the_drawer(table):
    table.set_cash(0, 0, 0)
    table.own("Los Angeles", owner=0)
    table.own("New York", owner=2)
    table.draw("Market setback", seat=1, raise_money=[Deal.LOAN] * 2)
    assert table.seats_asked(Topic.RAISE_MONEY) == [2, 0]


def test_the_game_ends_the_moment_one_player_is_left(setup):
    table = setup(news="everyone -5000b; everyone +10b")
    table.draw(seat=1)
    assert (table.game.over, table.game.outcome.place[:3]) == (True, [1, 3, 2])
    assert table.cash == [1000, 0, 0]


@pytest.mark.parametrize(
    ("effect", "cash"),
    [
        ("everyone +10b", [0, 110, 310]),
        ("poorest +10b", [0, 110, 300]),
        ("share all cash", [0, 200, 200]),
    ],
)
def test_a_player_who_is_out_is_never_meant(setup, effect, cash):
    table = setup(news=f"drawer -5000b; {effect}")
    table.set_cash(0, 100, 300)
    table.draw()
    assert table.cash == cash


def test_anything_but_money_is_lost_only_as_far_as_it_is_held(setup):
    table = setup(news="drawer -3 corpz; drawer -3 oil; drawer -2 general; drawer -1 leader")
    table.me.army = 2
    table.give_stoxx(oil=1, gold=1)
    table.give_cards(Deck.GENERAL, 6, 3, 5)
    table.draw()
    assert (table.me.army, table.stoxx(), table.hand(Deck.GENERAL)) == (0, {"gold": 1}, [6])


def test_stoxx_come_only_as_far_as_the_bank_has_them(setup):
    table = setup(news="everyone +4 oil")
    table.draw(seat=2)
    assert [table.stoxx(seat) for seat in range(3)] == [{"oil": 2}, {}, {"oil": 4}]
    assert (sum(table.tally.stoxx_due), sum(table.tally.stoxx_missed)) == (12, 6)


def test_a_city_that_changed_hands_means_only_its_new_owner(table):
    table.own("Cairo", owner=1)
    table.own("Cairo", owner=2)
    table.draw("Repair bill")
    assert table.cash == [1000, 1000, 910]
