import math

import pytest

from wcsim.errors import InputError
from wcsim.odds.tables import attack_odds, combat_odds


def test_war_covers_armies_to_ten_and_the_largest_garrison(small):
    war = combat_odds(small())["war"].set_index(["army", "garrison"])
    assert war.index.tolist() == [(army, size) for army in range(1, 11) for size in range(1, 6)]
    assert war.capture[3, 2] == 96905 / 186624


def test_best_dice_can_be_fewer_than_allowed(small):
    table = combat_odds(small())["best_dice"].set_index(["attacks_left", "army", "garrison"])
    assert (table.dice[3, 2, 2], table.advice[3, 1, 4]) == (1, "stop")
    assert table.capture[3, 2, 2] > table.capture_most_dice[3, 2, 2]


@pytest.mark.parametrize(("given", "value"), [(None, 30), (150, 150), (0, 0)])
def test_war_pays_above_the_losses_per_capture(small, given, value):
    table = combat_odds(small(), corpz_value=given)["break_even"].set_index(["army", "garrison"])
    assert table.fee[1, 1] == pytest.approx(value * 21 / 15)
    assert math.isnan(table.fee[1, 4])


def test_a_negative_corpz_value_is_refused(small):
    with pytest.raises(InputError, match=r"^corpz_value: "):
        combat_odds(small(), corpz_value=-1)


def test_cards_are_forced_in_an_attack_but_chosen_in_a_war(small):
    result = combat_odds(small(attacks=1), "3")
    assert result["attack"].set_index(["dice", "kills"]).probability[1, 1] == 2 / 6
    assert result["war"].set_index(["army", "garrison"]).capture[1, 1] == 15 / 36


def test_win_against_win_goes_to_the_defender(small):
    attack = attack_odds(small(), "win", "win")["attack"]
    assert attack[attack.dice == 1].probability.tolist() == [1, 0]


def test_the_dice_cap_ends_the_attack_table(small):
    assert attack_odds(small(combat_dice_cap=2))["attack"].dice.max() == 2


def test_defender_cards_need_their_rule(small):
    with pytest.raises(InputError, match=r"rules\.defender_cards is false"):
        combat_odds(small(defender_cards=False), defender_general="5")


def test_both_hands_come_from_one_pile(small):
    with pytest.raises(InputError, match=r"^defender_general: that makes 7 'win' cards"):
        attack_odds(small(), ["win"] * 4, ["win"] * 3)


def test_too_many_rolls_to_answer_are_refused_with_a_way_out(small):
    with pytest.raises(InputError, match=r"combat_dice_cap=3"):
        combat_odds(small(combat_die=30), defender_general="6")
    assert attack_odds(small(combat_die=30), defender_general="6")["attack"].dice.max() == 5


def test_hands_with_too_many_plays_are_refused(small, monkeypatch):
    monkeypatch.setattr("wcsim.odds.war.MAX_STEPS", 200_000)
    with pytest.raises(InputError, match="Give fewer cards"):
        combat_odds(small(), "3,4,5", "5,6")
