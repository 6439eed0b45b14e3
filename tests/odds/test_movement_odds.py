from fractions import Fraction

import numpy as np
import pytest

from wcsim.odds.influence import conversion_chance
from wcsim.odds.landing import landing_chances
from wcsim.odds.tables import influence_odds, landing_odds
from wcsim.scenario.model.words import Kind


def test_an_influence_is_resisted_by_a_higher_roll():
    assert conversion_chance(7, 10) == Fraction(7, 10)
    assert conversion_chance(10, 10) == conversion_chance(9, 6) == 1


def test_more_influences_convert_more_corpz_equally_often(small):
    table = influence_odds(small(influence_corpz=2))["influence"]
    seven = table[table.arrival == 7]
    assert seven.probability.tolist() == [0.7, 0.7]
    assert seven.mean_corpz.tolist() == [1.4, 2.8]


def test_leader_cards_bring_arrivals_above_a_small_die(small):
    table = influence_odds(small(move_die=6))["influence"]
    assert table.arrival.max() == 9
    assert (table[table.arrival >= 6].probability == 1).all()


def test_a_board_without_influences_says_so(small):
    result = influence_odds(small(kinds={0: Kind.FISCAL_YEAR}))
    assert result["influence"].empty
    assert result.notes == ["This board has no influences."]


@pytest.mark.parametrize("kinds", [{0: Kind.FISCAL_YEAR}, {0: Kind.FISCAL_YEAR, 9: Kind.CRISIS}])
def test_without_a_jump_every_field_is_equally_likely(small, kinds):
    assert landing_chances(small(kinds=kinds)) == pytest.approx([1 / 12] * 12)


@pytest.mark.parametrize("sides", [2, 10, 30])
def test_landings_match_a_crowd_moved_until_it_settles(small, sides):
    standing = np.eye(12)[0]
    for _ in range(500):
        landed = sum(np.roll(standing, roll) for roll in range(1, sides + 1)) / sides
        standing = landed.copy()
        standing[5], standing[9] = landed[5] + landed[9], 0
    assert landing_chances(small(move_die=sides)) == pytest.approx(landed, abs=1e-12)


def test_a_region_is_the_sum_of_its_cities(small):
    result = landing_odds(small())
    cities = result["landing"].query("kind == 'city'")
    assert result["regions"].probability.tolist() == [pytest.approx(cities.probability.sum())]
