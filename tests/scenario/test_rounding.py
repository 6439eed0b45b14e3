import pytest

from tests.boards import gentle_board, random_board
from wcsim.scenario.overrides.apply import apply_overrides, rounding_step, setting_values


def lagos(*overrides):
    return apply_overrides(gentle_board(), overrides).board[1]


def test_small_fees_keep_their_own_step():
    assert lagos().fees == (6, 12, 24, 36, 48, 60)
    assert lagos("cities.all.fees=105%").fees == (6, 12, 26, 38, 50, 64)
    assert lagos("cities.all.fees=80%").fees == (4, 10, 20, 28, 38, 48)
    assert lagos("cities.all.price=130%").price == 80


@pytest.mark.parametrize("percent", [1, 40, 97, 103, 260])
@pytest.mark.parametrize("key", ["cities.all.fees", "properties.all.mortgage", "stoxx.bank_pays"])
def test_a_percentage_never_moves_a_value_the_wrong_way_or_to_nothing(standard, key, percent):
    odd = apply_overrides(standard, ["cities.lagos.fees=1;3;57;101;109;995"])
    for board in odd, gentle_board(), random_board(3):
        after = setting_values(apply_overrides(board, [f"{key}={percent}%"]), key)
        for name, old in setting_values(board, key).items():
            assert after[name] >= old if percent > 100 else 0 < after[name] <= old


def test_only_0_percent_leaves_nothing(standard):
    assert apply_overrides(standard, ["start.leader_cards=30%"]).start.leader_cards == 1
    assert apply_overrides(standard, ["start.leader_cards=0%"]).start.leader_cards == 0


def test_each_kind_of_amount_has_its_step(standard):
    keys = "properties.all.price", "cities.all.fees", "players.3.start.cash", "start.corpz"
    boards = {
        (10, 10, 10, 1): standard,
        (10, 2, 10, 1): gentle_board(),
        (5, 5, 5, 1): random_board(3),
        (100, 100, 10, 1): apply_overrides(standard, [f"{key}=1000%" for key in keys[:2]]),
    }
    for steps, board in boards.items():
        assert tuple(rounding_step(board, key) for key in keys) == steps


def test_one_odd_amount_does_not_set_the_step_but_keeps_its_own(standard):
    odd = ["cities.lagos.fee_0=6", "cities.all.fees=130%"]
    assert apply_overrides(standard, odd).board[1].fees[:3] == (8, 50, 380)
