import pytest

from wcsim.engine.state.choices import NONE, Bet, Reward, Topic

BETS = {"craps_side": [Bet.PASS, Bet.NOT_PASS, NONE], "craps_stake": [10, 40]}
PASS, NOT_PASS = [1010, 960, 1000], [990, 1040, 1000]


@pytest.fixture
def casino(setup):
    return setup("rules.craps=true")


def shoot(table, dice, **answers):
    table.land("Fiscal Year", dice, bonus=Reward.CORPZ, **answers)


def test_craps_is_off_by_default(table):
    shoot(table, [])
    assert table.cash == [1000] * 3


def test_passing_field_0_is_not_enough(casino):
    casino.land("Cairo", by=5, bonus=Reward.CORPZ, buy=False)
    assert not casino.seats_asked(Topic.CRAPS_SIDE)


@pytest.mark.parametrize(
    ("dice", "cash"),
    [([3, 4], PASS), ([5, 6], PASS), ([1, 1], NOT_PASS), ([1, 2], NOT_PASS), ([6, 6], NOT_PASS)],
)
def test_7_or_11_passes_at_once_and_2_3_or_12_does_not(casino, dice, cash):
    shoot(casino, dice, **BETS)
    assert casino.cash == cash


@pytest.mark.parametrize("point", [(1, 3), (1, 4), (3, 3), (4, 4), (4, 5), (5, 5)])
@pytest.mark.parametrize("passes", [True, False])
def test_then_only_the_point_passes_and_only_7_does_not(casino, point, passes):
    last = point if passes else (3, 4)
    shoot(casino, [*point, 5, 6, 1, 1, 6, 6, *last], craps_raise=[0, 0], **BETS)
    assert casino.cash == (PASS if passes else NOT_PASS)


def test_stakes_may_be_raised_on_the_point_up_to_the_limit(casino):
    shoot(casino, [2, 2, 3, 4], craps_raise=[5, 60], **BETS)
    assert [max(each.options) for each in casino.asked[-2:]] == [90, 60]
    assert casino.cash == [985, 1100, 1000]


def test_a_stake_needs_cash_in_hand(casino):
    casino.set_cash(30, 0, 0)
    shoot(casino, [3, 4], craps_side=Bet.PASS, craps_stake=30)
    assert (max(casino.options(Topic.CRAPS_STAKE)), casino.cash) == (30, [60, 0, 0])
