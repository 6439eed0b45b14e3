import pytest

from wcsim.engine.state.choices import NONE, Deck, Mechanic, Reward, Topic
from wcsim.scenario.model.words import WILD


def test_the_leader_moves_by_one_d10(table):
    table.turn([10])
    assert (table.me.position, table.sides) == (10, [10])


def test_a_leader_card_replaces_the_die_and_goes_under_its_pile(table):
    table.give_cards(Deck.LEADER, 4, 7)
    table.me.position = 6
    table.turn(leader_card=4)
    assert table.options(Topic.LEADER_CARD) == [NONE, 4, 7]
    assert (table.me.position, table.hand(Deck.LEADER), table.pile(Deck.LEADER)[-1]) == (10, [7], 4)


def test_a_leader_card_may_be_kept(table):
    table.give_cards(Deck.LEADER, 4)
    table.turn([10], leader_card=NONE)
    assert (table.me.position, table.hand(Deck.LEADER)) == (10, [4])


@pytest.mark.parametrize(("card", "steps"), [(6, 6), (6, 9), (9, 6), (9, 9)])
def test_a_6_or_9_plays_as_either(table, card, steps):
    table.give_cards(Deck.LEADER, card)
    table.me.position = 10 - steps
    table.turn(leader_card=steps)
    assert table.options(Topic.LEADER_CARD) == [NONE, 6, 9]
    assert (table.me.position, table.pile(Deck.LEADER)[-1]) == (10, card)


def test_a_wild_card_moves_1_to_10(table):
    table.give_cards(Deck.LEADER, WILD)
    table.turn(leader_card=10)
    assert table.options(Topic.LEADER_CARD) == [NONE, *range(1, 11)]
    assert (table.me.position, table.hand(Deck.LEADER)) == (10, [])


@pytest.mark.parametrize(("use_wild", "kept"), [(True, 4), (False, WILD)])
def test_the_player_picks_between_a_number_and_the_wild_card(table, use_wild, kept):
    table.give_cards(Deck.LEADER, 4, WILD)
    table.me.position = 6
    table.turn(leader_card=4, use_wild=use_wild)
    assert table.hand(Deck.LEADER) == [kept]


@pytest.mark.parametrize(
    ("reward", "cash", "army", "cards"),
    [
        (Reward.CASH, 1200, 0, [0, 0]),
        (Reward.CORPZ, 1000, 2, [0, 0]),
        (Reward.LEADER_CARDS, 1000, 0, [2, 0]),
        (Reward.GENERAL_CARDS, 1000, 0, [0, 2]),
    ],
)
def test_reaching_field_0_gives_one_of_four_rewards(table, reward, cash, army, cards):
    table.land("Fiscal Year", bonus=reward)
    assert (table.me.cash, table.me.army, table.me.cards[:]) == (cash, army, cards)


def test_the_bonus_comes_before_the_field_beyond(table):
    table.me.cash = 0
    table.land("Cairo", by=5, bonus=Reward.CASH, buy=True)
    assert (table["Cairo"].owner, table.me.cash) == (0, 0)


def test_cards_are_drawn_from_the_top(table):
    top = table.pile(Deck.LEADER)[:2]
    table.land("Fiscal Year", bonus=Reward.LEADER_CARDS)
    assert table.hand(Deck.LEADER) == sorted(top)


def test_an_empty_pile_gives_nothing(table):
    table.give_cards(Deck.GENERAL, *table.pile(Deck.GENERAL)[1:], seat=1)
    table.land("Fiscal Year", bonus=Reward.GENERAL_CARDS)
    assert (table.me.cards[Deck.GENERAL], table.pile(Deck.GENERAL)) == (1, [])


def test_a_player_forbidden_every_reward_gets_none(setup):
    table = setup(forbidden=tuple(range(Mechanic.BONUS_GENERAL_CARDS + 1)))
    table.land("Fiscal Year")
    assert (table.me.cash, table.me.army, table.me.cards[:]) == (1000, 0, [0, 0])
