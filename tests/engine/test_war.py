import pytest

from tests.engine.scripted import FEES
from wcsim.engine.state.choices import ARMY, NONE, PLACE_ONE, STOP, Deck, Topic
from wcsim.engine.state.tally import CERTAIN
from wcsim.scenario.model.words import WIN


def front(table, army, garrison):
    table.me.army = army
    return table.own("Cairo", owner=1, corpz=garrison)


@pytest.mark.parametrize("garrison", range(6))
def test_the_fee_goes_by_the_citys_size(table, garrison):
    table.land(front(table, 1, garrison), war=False)
    assert table.cash == [1000 - FEES[garrison], 1000 + FEES[garrison], 1000]
    assert (table.tally.stances[garrison].visits, table.tally.stances[garrison].wars) == (1, 0)


def test_without_an_army_there_is_no_war_even_on_an_empty_city(table):
    table.land(front(table, 0, 0))
    assert (table["Cairo"].owner, table.me.cash) == (1, 990)


def test_an_empty_city_falls_without_dice(table):
    table.land(front(table, 1, 0), war=True, placement=PLACE_ONE)
    assert (table["Cairo"].owner, table["Cairo"].corpz, table.cash) == (0, 1, [1000] * 3)


def test_the_conqueror_pays_nothing_keeps_the_survivors_and_places_as_after_a_purchase(table):
    dice = [*(6, 1, 5, 1), *(2, 1), *(4, 4, 3)]
    table.land(front(table, 4, 2), dice, war=True, attack_dice=[2, 1], placement=3)
    assert table.sides[1:] == [6] * 6 + [12] * 3
    assert (table["Cairo"].owner, table["Cairo"].corpz, table.me.army) == (0, 2, 1)
    assert (table.cash, table.stoxx()) == ([1000] * 3, {"gold": 1})


def test_dice_are_paired_highest_with_highest(table):
    table.land(front(table, 3, 3), [2, 6, 4, 5, 1, 5], war=True, attack_dice=[3, STOP])
    assert (table["Cairo"].corpz, table.me.army) == (1, 2)
    assert table.tally.attacks[3][:4] == [0, 0, 1, 0]


def test_ties_go_to_the_defender(table):
    table.land(front(table, 1, 1), [6, 6], war=True)
    assert (table["Cairo"].corpz, table.me.army) == (1, 0)


def test_lost_war_costs_the_original_fee(table):
    table.land(front(table, 2, 2), [6, 1, 5, 2, 1, 6], war=True, attack_dice=[2, 1])
    assert (table["Cairo"].corpz, table.cash) == (1, [1000 - FEES[2], 1000 + FEES[2], 1000])


def test_a_war_is_three_attacks_at_most(table):
    table.land(front(table, 9, 4), [6, 1] * 3, war=True, attack_dice=[1, 1, 1])
    assert (table["Cairo"].owner, table["Cairo"].corpz, table.me.cash) == (1, 1, 1000 - FEES[4])


@pytest.mark.parametrize(
    ("army", "garrison", "cap", "most"), [(2, 5, 0, 2), (9, 4, 0, 4), (9, 5, 3, 3)]
)
def test_the_dice_are_limited_by_army_garrison_and_cap(setup, army, garrison, cap, most):
    table = setup(f"rules.combat_dice_cap={cap}")
    table.land(front(table, army, garrison), [6, 1], war=True, attack_dice=[1, STOP])
    assert table.options(Topic.ATTACK_DICE) == list(range(1, most + 1))


def test_later_attacks_go_by_the_remaining_garrison_and_stopping_loses_the_war(table):
    table.land(front(table, 9, 3), [6, 1], war=True, attack_dice=[1, STOP])
    assert table.asked[-1].options == [STOP, 1, 2]
    assert (table["Cairo"].corpz, table.me.cash) == (2, 1000 - FEES[3])


def test_the_combat_die_is_a_setting(setup):
    table = setup("rules.combat_die=8")
    table.land(front(table, 1, 1), [7, 8], war=True)
    assert table.sides[1:] == [8, 8]


@pytest.mark.parametrize(("card", "defence", "owner"), [(5, 4, 0), (5, 5, 1), (WIN, 6, 0)])
def test_a_general_card_replaces_a_die(table, card, defence, owner):
    table.give_cards(Deck.GENERAL, card)
    placing = {"placement": NONE} if owner == 0 else {}
    table.land(front(table, 1, 1), [defence], war=True, attack_card=card, **placing)
    assert (table["Cairo"].owner, table.pile(Deck.GENERAL)[-1]) == (owner, card)


def test_a_card_is_sorted_among_the_dice(table):
    table.give_cards(Deck.GENERAL, 3)
    table.land(
        front(table, 2, 2), [6, 2, 5], war=True, attack_dice=2, attack_card=3, placement=NONE
    )
    assert (table["Cairo"].owner, table.me.army) == (0, 2)


def test_the_defender_answers_the_attackers_dice_with_cards(table):
    table.give_cards(Deck.GENERAL, 5, seat=1)
    table.land(front(table, 1, 1), [5], war=True, defence_card=5)
    assert (table.seats_asked(Topic.DEFENCE_CARD), table.public.war.attack[0]) == ([1], 5)
    assert (table["Cairo"].owner, table.me.army, table.hand(Deck.GENERAL, 1)) == (1, 0, [])


def test_win_against_win_goes_to_the_defender(table):
    table.give_cards(Deck.GENERAL, WIN)
    table.give_cards(Deck.GENERAL, WIN, seat=1)
    table.land(front(table, 1, 1), war=True, attack_card=WIN, defence_card=WIN)
    assert (table["Cairo"].corpz, table.me.army) == (1, 0)


def test_the_defenders_cards_can_be_ruled_out(setup):
    table = setup("rules.defender_cards=false")
    table.give_cards(Deck.GENERAL, WIN, seat=1)
    table.land(front(table, 1, 1), [2, 1], war=True, placement=NONE)
    assert (table["Cairo"].owner, table.tally.combat[0][1][1].captures) == (0, 1)


def test_a_card_held_back_keeps_the_war_out_of_the_plain_tallies(table):
    table.give_cards(Deck.GENERAL, 3, seat=1)
    table.land(front(table, 1, 1), [1, 1], war=True, defence_card=NONE)
    assert (table.tally.combat[0][1][1].wars, table.tally.combat[1][1][1].wars) == (0, 1)
    assert not any(table.tally.attacks[1])


def test_a_war_is_tallied_beside_its_exact_odds(table):
    table.land(front(table, 3, 1), [1, 6], war=True, attack_dice=STOP)
    counted = table.tally.combat[0][3][1]
    assert (counted.wars, counted.captures, counted.losses, counted.kills) == (1, 0, 1, 0)
    assert counted.best_chance / CERTAIN == pytest.approx(1385 / 1728)
    assert counted.chance_forgone / CERTAIN == pytest.approx(1 - (21 / 36) ** 2)


def test_no_stoxx_change_hands_between_landing_and_settling(table):
    table.give_stoxx(gold=3)
    table.give_stoxx(seat=1, oil=3)
    table.land(front(table, 1, 1), [1, 6], war=True)
    assert [each.topic for each in table.asked] == [Topic.PREPARE, Topic.WAR]


def test_civil_war_is_off_by_default(table):
    table.own("Lagos", corpz=3)
    table.land(front(table, 0, 1))
    assert table.me.cash == 1000 - FEES[1]


def test_civil_war_attacks_with_a_garrison_of_the_region_whose_survivors_return(setup):
    table = setup("rules.civil_war=true")
    lagos = table.own("Lagos", corpz=3)
    table.own("London", corpz=3)
    script = {"war": True, "war_force": "Lagos", "attack_dice": 1, "placement": PLACE_ONE}
    table.land(front(table, 2, 1), [1, 6, 6, 1], **script)
    assert table.options(Topic.WAR_FORCE) == [ARMY, lagos.position]
    assert (table["Cairo"].owner, lagos.corpz, table.me.army) == (0, 2, 1)


def test_civil_war_needs_no_army(setup):
    table = setup("rules.civil_war=true")
    table.own("Lagos", corpz=1)
    table.land(front(table, 0, 1), [6, 1], war=True)
    assert (table["Cairo"].owner, table["Cairo"].corpz, table["Lagos"].corpz) == (0, 0, 1)


@pytest.mark.parametrize(("army", "row", "chance"), [(1, 1, 15 / 36), (99, 15, 1385 / 1728)])
def test_the_exact_odds_are_those_of_the_army_at_hand(table, army, row, chance):
    table.land(front(table, army, 1), [6, 1], war=True, placement=NONE)
    assert table.tally.combat[0][row][1].best_chance / CERTAIN == pytest.approx(chance)
