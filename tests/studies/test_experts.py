"""`learned` is several bots, and its intervals are the spread between them."""

import numpy as np
import pytest
from pandas.testing import assert_frame_equal
from scipy.stats import t as student

import wcsim
from tests.boards import gentle_board, random_board
from tests.playing import match, played, row
from tests.verdicts import false_verdicts, metric_checks, runs_of
from wcsim.analysis.two_ways import two_ways
from wcsim.bots.learning.network import LEARNED_TOPICS
from wcsim.bots.learning.stored import decoded, encoded
from wcsim.engine.state.choices import NO, Topic
from wcsim.native.primitives import clear_record
from wcsim.native.records import as_record
from wcsim.report.language import load_language
from wcsim.report.sections.balance_report import all_findings
from wcsim.runner.experts import BLOCKS, PRACTICE, expert_of
from wcsim.runner.run import Basics
from wcsim.runner.runner import Runner
from wcsim.runner.simulator import Simulator
from wcsim.scenario.model.targets import Metric
from wcsim.studies.evidence.gathering import from_saved


@pytest.fixture(scope="module")
def taught():
    return Runner().teacher.taught(match(bots="learned"))


def test_the_interval_is_the_spread_of_what_each_expert_gives_alone(taught):
    games, wars, counts = 4 * BLOCKS, np.zeros(len(PRACTICE)), np.zeros(len(PRACTICE))
    alone = [Simulator(taught.with_learned(each)) for each in taught.experts]
    for game in range(1, games + 1):
        wars[expert_of(game)] += alone[expert_of(game)].play(range(game, game + 1))["wars"][0]
        counts[expert_of(game)] += 1
    without = (wars.sum() - wars) / (games - counts)
    reach = student.ppf(0.975, 4) * 2 * without.std()
    found = played(taught, games).measures[Metric.WARS_PER_GAME].sample.interval()
    assert (found.value, found.high - found.value) == pytest.approx((wars.sum() / games, reach))


def test_any_number_of_jobs_gives_the_same_tables():
    one, three = (wcsim.simulate(bots="learned", games=150, jobs=jobs) for jobs in (1, 3))
    assert_frame_equal(one["metrics"], three["metrics"])


def test_another_scenario_or_player_count_never_keeps_the_experts(taught):
    assert taught.but(seed=5).experts == taught.experts != ()
    assert not taught.but(scenario=match("start.cash=900").scenario).experts
    assert not taught.but(bots=taught.bots[:3]).experts


def test_a_precision_is_reached_by_the_dice_and_a_wider_spread_is_named():
    result = wcsim.simulate(bots="learned,balanced", precision=0.02, games=50_000)
    bots = row(result["bots"], bot="learned")
    assert result.meta["games"] < 5000
    is_wider = bots["win_rate_high"] - bots["win_rate"] > 0.021
    assert is_wider and any("the experts differ by more" in note for note in result.notes)


def never_buying(learned):
    network = decoded(learned)
    adviser = as_record(network.weights)["advisers"][LEARNED_TOPICS.index(Topic.BUY)]
    adviser["bias"], adviser["output"][1 + NO] = 50, 1
    clear_record(network.settled)
    return learned.model_copy(update={"arrays": encoded(network, learned.fields)})


def test_two_ways_of_playing_are_a_finding(taught):
    def claims(*experts):
        table = taught.but(scenario=match("rules.round_cap=30").scenario, experts=experts)
        evidence = from_saved(Runner().play(table, 250))
        return [each.claim for each in all_findings(load_language("en"), evidence)]

    buyer, claim = taught.experts[0], "Experts settle on two ways of playing."
    assert claim in claims(buyer, never_buying(buyer), buyer, buyer, buyer)
    assert claim not in claims(*[buyer] * 5)


@pytest.mark.parametrize(
    ("purchases", "sides"),
    [
        ([0.2, 14, 15, 13, 0.5], (2, 3)),
        ([14, 15, 13, 14, 0.5], None),  # only the shortest course
        ([6, 9, 12, 15, 18], None),  # a wide spread, but no gap
        ([0.1, 2, 2, 2, 2], None),  # too few cities to notice
    ],
)
def test_what_counts_as_two_ways(purchases, sides):
    found = two_ways(Basics(1000, 1, 0, (), tuple((each, 10, 60) for each in purchases)))
    assert (found and (found.low_count, found.high_count)) == sides


@pytest.mark.slow
def test_intervals_cover_other_experts_and_a_game_does_not_differ_from_itself(monkeypatch):
    """benchmarks/verdicts.py does this with full courses on six boards."""
    monkeypatch.setenv("WCSIM_LEARNING", "0.1")
    runner, false, checks, control = Runner(), [], [], []
    for scenario in gentle_board(2.8), random_board(4):
        runs = runs_of(runner, match(bots="learned").but(scenario=scenario), 5, 3000)
        false += false_verdicts(runs)
        checks += metric_checks(runner, runs, 1000)
        control += metric_checks(runner, runs, 1000, by_dice=True)
    assert len(checks) > 100 and np.mean([each.agrees for each in checks]) >= 0.9
    assert np.mean([each.agrees for each in control]) < 0.8
    assert sum(false) <= 2
