from fractions import Fraction

import pytest

from wcsim.odds.craps import expected_gain, pass_chance
from wcsim.odds.tables import craps_odds


def test_pass_has_the_textbook_odds():
    assert pass_chance() == Fraction(244, 495)
    assert expected_gain(True, 1, 1) == -expected_gain(False, 1, 1) == Fraction(-7, 495)


def test_only_not_pass_should_raise(small):
    points = craps_odds(small())["points"]
    assert set(points.raise_on) == {"not_pass"}
    assert points.not_pass.tolist() == [6 / 9, 6 / 10, 6 / 11, 6 / 11, 6 / 10, 6 / 9]


def test_opening_low_and_raising_earns_most(small):
    stakes = craps_odds(small(craps_max_stake=200))["stakes"]
    best = stakes.loc[stakes.mean_profit.idxmax()]
    assert (best.bet, best.opening, best.on_point) == ("not_pass", 10, 200)
    # The first roll wins 4 in 36 and loses 8 in 36; the points make up the rest of 7/495.
    assert best.mean_profit == pytest.approx(10 * -4 / 36 + 200 * (7 / 495 + 4 / 36))
