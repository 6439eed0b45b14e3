import numpy as np
import pytest
from scipy import stats

from wcsim.stats.estimates import largest_gap, mean, ratio, share

BLOCKS = 61
REPEATS = 2000


def coverage(interval, truth):
    return np.mean((interval.low <= truth) & (truth <= interval.high))


def test_a_mean_over_equal_blocks_has_students_interval():
    values = np.random.default_rng(1).normal(50, 4, BLOCKS)
    expected = stats.ttest_1samp(values, 0).confidence_interval()
    assert mean(values, np.ones(BLOCKS)) == pytest.approx((values.mean(), *expected))


@pytest.mark.parametrize("successes", [0, 61, 610])
def test_without_spread_between_blocks_a_share_has_wilsons_interval(successes):
    expected = stats.binomtest(successes, 610).proportion_ci(method="wilson")
    found = share(np.full(BLOCKS, successes // BLOCKS), np.full(BLOCKS, 10))
    assert found == pytest.approx((successes / 610, *expected))


def test_events_that_come_in_runs_widen_the_interval():
    """Ten trials always fall alike, so counting them as independent would cover about 46%."""
    events = 10 * np.random.default_rng(2).binomial(8, 0.3, (BLOCKS, REPEATS))
    assert coverage(share(events, np.full(BLOCKS, 80)), 0.3) == pytest.approx(0.95, abs=0.015)


def test_a_ratio_of_two_noisy_totals_is_covered():
    generator = np.random.default_rng(3)
    trials = generator.poisson(20, (BLOCKS, REPEATS))
    found = ratio(generator.poisson(2.5 * trials), trials).interval()
    assert coverage(found, 2.5) == pytest.approx(0.95, abs=0.015)


def test_pairing_cancels_what_two_samples_share():
    common, ones = np.random.default_rng(4).normal(0, 100, BLOCKS), np.ones(BLOCKS)
    difference = ratio(common + 3, ones) - ratio(common, ones)
    assert difference.interval() == pytest.approx((3, 3, 3))


def test_allowing_for_comparisons_keeps_false_alarms_at_5_percent_in_all():
    noise = np.random.default_rng(5).normal(0, 1, (BLOCKS, REPEATS, 24))
    _, low, high = ratio(noise, np.ones(BLOCKS)).interval(comparisons=24)
    assert ((low > 0) | (high < 0)).any(axis=1).mean() == pytest.approx(0.05, abs=0.015)


def test_without_trials_nothing_is_measured():
    nothing = np.zeros(BLOCKS)
    assert np.isnan([*share(nothing, nothing), *mean(nothing, nothing)]).all()


def test_what_was_never_seen_may_still_be_rare():
    assert mean(np.zeros(10), np.full(10, 10)) == pytest.approx((0, 0, 0.0369), abs=1e-4)


@pytest.mark.parametrize(("rates", "gap"), [([0.25] * 4, 0), ([0.3, 0.25, 0.25, 0.2], 0.1)])
def test_the_largest_gap_is_covered_even_when_there_is_none(rates, gap):
    generator, covered = np.random.default_rng(6), 0
    for _ in range(300):
        wins = generator.multinomial(30, rates, BLOCKS)
        _, found = largest_gap(ratio(wins, np.full(BLOCKS, 30)))
        covered += found.low <= gap <= found.high
    assert covered >= 0.93 * 300
