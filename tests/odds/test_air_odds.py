from fractions import Fraction

import pytest

from wcsim.odds.air import airlift_arrivals, strike_outcomes
from wcsim.odds.tables import air_odds
from wcsim.scenario.model.settings import Rules
from wcsim.scenario.model.words import WIN, AirStrike

QUARTER, HALF = Fraction(1, 4), Fraction(1, 2)


def test_an_airlift_fills_a_city_to_its_limit():
    assert airlift_arrivals(Rules(), 6, garrison=0, sent=2) == (QUARTER, HALF, QUARTER)
    assert airlift_arrivals(Rules(), 6, garrison=1, sent=2) == (QUARTER, 1 - QUARTER)


def test_traded_strikers_die_and_free_ones_return():
    trade = strike_outcomes(Rules(), AirStrike.TRADE, 6, garrison=3, sent=2)
    free = strike_outcomes(Rules(), AirStrike.FREE, 6, garrison=3, sent=2)
    assert trade == {(0, 0): QUARTER, (1, 1): HALF, (2, 2): QUARTER}
    assert free == {(0, 0): QUARTER, (1, 0): HALF, (2, 0): QUARTER}


def test_strikers_beyond_the_garrison_return():
    outcomes = strike_outcomes(Rules(), AirStrike.TRADE, 6, garrison=1, sent=2)
    assert outcomes == {(0, 0): QUARTER, (1, 1): 1 - QUARTER}


def test_fighting_strikers_make_one_attack_within_the_dice_cap():
    across = {"border": 20, "garrison": 3, "sent": 2, "cards": (WIN, WIN)}
    assert strike_outcomes(Rules(), AirStrike.FIGHT, **across)[2, 0] == Fraction(295, 1296)
    capped = strike_outcomes(Rules(combat_dice_cap=1), AirStrike.FIGHT, **across)
    assert (capped[1, 0], capped[0, 1]) == (Fraction(15, 36), Fraction(21, 36))


def test_every_air_action_has_a_whole_distribution(small):
    result = air_odds(small(air_corpz=3, airlift_garrison=3), "4")
    case = ["border", "garrison", "sent"]
    lifts = result["airlift"].groupby(case).probability.sum()
    strikes = result["strike"].groupby(["reading", *case]).probability.sum()
    assert len(strikes) == 3 * 14 * 5 * 3
    assert [*lifts, *strikes] == pytest.approx([1] * (len(lifts) + len(strikes)))


def test_the_readings_are_compared_by_their_means(small):
    row = air_odds(small())["readings"].set_index("border").loc[6]
    assert (row.trade_kills, row.trade_losses, row.free_kills, row.free_losses) == (1, 1, 1, 0)
    assert row.fight_kills == pytest.approx(15 / 36 / 2 + (420 + 2 * 295) / 1296 / 4)


def test_a_game_without_air_actions_says_so(small):
    result = air_odds(small(air_corpz=0))
    assert all(table.empty for table in result.tables.values())
    assert "no air actions" in result.notes[0]
