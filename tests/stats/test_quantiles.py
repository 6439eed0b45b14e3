import numpy as np
import pytest
from scipy import stats

from wcsim.stats.crossing import fit_crossing
from wcsim.stats.estimates import ratio
from wcsim.stats.quantiles import whole_numbers

LENGTHS = stats.gamma(6, scale=12)


def histogram(generator, per_block=20, cap=400):
    values = np.rint(LENGTHS.rvs((61, per_block), random_state=generator)).astype(int)
    counts = np.array([np.bincount(each[each <= cap], minlength=cap + 1) for each in values])
    return whole_numbers(counts, np.full(61, per_block)), values


@pytest.mark.parametrize("level", [0.5, 0.9])
def test_both_intervals_of_a_quantile_cover_it(level):
    generator, truth, covered = np.random.default_rng(1), LENGTHS.ppf(level), np.zeros(2)
    for _ in range(800):
        counted, values = histogram(generator)
        assert counted.at(level) == pytest.approx(np.quantile(values, level), abs=1.5)
        both = counted.quantile(level), counted.sample(level).interval()
        covered += [each.low <= truth <= each.high for each in both]
    assert covered / 800 == pytest.approx([0.95, 0.95], abs=0.025)


def test_unfinished_games_stay_in_the_denominator():
    cut, values = histogram(np.random.default_rng(2), per_block=200, cap=80)
    assert cut.quantile(0.5).value == pytest.approx(np.median(values), abs=0.5)
    assert np.isnan(cut.quantile(0.9)).all()


def test_a_length_that_every_game_has_is_exact():
    counts = np.zeros((61, 50), int)
    counts[:, 40] = 7
    assert whole_numbers(counts, np.full(61, 7)).quantile(0.9) == (40, 40, 40)


PRICES = np.array([0, 200, 400, 600, 800])


def crossing(generator, root, noise=0.1):
    heights = (root - PRICES) / 1000 + generator.normal(0, noise, (61, 5))
    return fit_crossing(PRICES, ratio(heights, np.ones(61)), np.ones(5))


def test_the_interval_of_a_crossing_covers_it():
    generator = np.random.default_rng(3)
    found = np.array([crossing(generator, 310, noise=0.5).interval() for _ in range(400)])
    assert found[:, 0].mean() == pytest.approx(310, abs=5)
    assert np.mean((found[:, 1] <= 310) & (found[:, 2] >= 310)) == pytest.approx(0.95, abs=0.03)


@pytest.mark.parametrize(
    ("root", "side", "expected"), [(1500, 1, (800, 800, np.nan)), (-400, -1, (0, np.nan, 0))]
)
def test_a_crossing_outside_the_range_is_its_end_with_an_open_interval(root, side, expected):
    found = crossing(np.random.default_rng(4), root)
    assert found.side == side
    assert found.interval() == pytest.approx(expected, nan_ok=True)


def test_a_quantile_at_the_edge_of_few_games_has_an_open_end():
    counted, _ = histogram(np.random.default_rng(5), per_block=1)
    assert np.isfinite(counted.quantile(0.5)).all()
    assert np.isnan(counted.quantile(0.99).high) and np.isnan(counted.binned_quantile(0.99).high)
