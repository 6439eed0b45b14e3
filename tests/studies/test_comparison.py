import numpy as np
import pandas as pd
import pytest

import wcsim
from tests.playing import match, row
from wcsim.analysis.metrics import measure
from wcsim.runner.runner import Runner
from wcsim.scenario.model.targets import CARD_METRICS, Metric
from wcsim.studies.comparing.comparison import conclusions_table, learners_notes
from wcsim.studies.comparing.variations import variations
from wcsim.studies.core.playing import BY_EXPERTS, play_each


def verdicts(result):
    return dict(zip(result["differences"]["metric"], result["differences"]["verdict"], strict=True))


def test_a_scenario_differs_from_itself_by_exactly_0():
    result = wcsim.compare("standard", "standard", games=500)
    table = result["differences"]
    assert set(table["metric"]) == set(Metric) - {*BY_EXPERTS, *CARD_METRICS}
    assert (table[["difference", "difference_low", "difference_high"]] == 0).all(axis=None)
    assert set(table["verdict"]) == {"too small to matter"}
    assert result["changes"].empty


def test_set_changes_b_and_the_difference_is_b_minus_a():
    result = wcsim.compare(set={"start.cash": 3000}, games=2000)
    length = row(result["differences"], metric="mean_rounds")
    assert length["difference"] == pytest.approx(length["b"] - length["a"])
    assert length["difference_high"] < 0
    assert row(result["changes"], setting="start.cash") == {
        "card": "",
        "setting": "start.cash",
        "old": 1700,
        "new": 3000,
    }


@pytest.mark.parametrize(("target", "verdict"), [("20..40", "better"), ("150..200", "worse")])
def test_better_means_nearer_the_target(target, verdict):
    changes = {"cities.all.fees": "150%", "targets.median_rounds": target}
    assert verdicts(wcsim.compare(set=changes, games=1000))["median_rounds"] == verdict


def test_inside_a_band_shorter_is_better_and_a_jump_across_it_is_neither():
    def length(band):
        changes = {"cities.all.fees": "130%", "targets.median_minutes": band}
        return row(wcsim.compare(set=changes, games=500)["differences"], metric="median_minutes")

    shorter = length("70..200")
    middle = round((shorter["a"] + shorter["b"]) / 2)
    assert shorter["verdict"] == "better"
    assert length(f"{middle - 2}..{middle + 2}")["verdict"] == "cannot tell"
    assert length(f"{middle + 5}..200")["verdict"] == "worse"


@pytest.mark.parametrize(("target", "harmless"), [("3..", True), ("30..", False)])
def test_a_loss_within_the_target_is_named_as_that(target, harmless):
    result = wcsim.compare(set={"start.corpz": 8, "targets.wars_per_game": target}, games=500)
    assert verdicts(result)["wars_per_game"] == "worse"
    notes = [note for note in result.notes if note.startswith("Worse, but still on target")]
    assert any("wars_per_game" in note for note in notes) == harmless


@pytest.mark.slow
def test_too_few_games_cannot_tell_and_the_games_needed_can():
    def length(games):
        return row(
            wcsim.compare(set={"start.cash": 1400}, games=games)["differences"],
            metric="mean_rounds",
        )

    few = length(150)
    assert few["verdict"] == "cannot tell" and few["games_needed"] > 150
    assert length(int(few["games_needed"]) * 2)["verdict"] != "cannot tell"


@pytest.mark.parametrize("seed", [8, 19])
def test_a_loss_that_few_games_happen_to_miss_is_not_too_small_to_matter(seed):
    """With this cap, about one game in twenty-five is unfinished."""
    result = wcsim.compare(set={"rules.round_cap": 122}, games=40, seed=seed)
    finished = row(result["differences"], metric="finished_share")
    assert finished["difference"] == 0 and finished["difference_low"] < -0.05
    assert finished["games_needed"] > 200
    assert "too small to matter" not in verdicts(result).values()


def test_unequal_bots_miss_no_target_on_leaders():
    options = {"bots": "balanced,random,random,random", "games": 200}
    simulated = row(wcsim.simulate(**options)["metrics"], metric="early_leader_edge")
    compared = row(wcsim.compare(**options)["differences"], metric="early_leader_edge")
    assert simulated["value_low"] > simulated["target_max"]
    assert simulated["target"] == compared["b_target"] == "not measured"
    assert "leader" not in (row(wcsim.batch("standard", **options)["batch"])["missed"] or "")


def test_a_length_beyond_the_round_cap_is_missing_but_still_worse():
    result = wcsim.compare(set={"cities.all.fees": "10%"}, games=100)
    length = row(result["differences"], metric="median_rounds")
    assert np.isnan(length["b"]) and (length["b_low"], length["verdict"]) == (300, "worse")


def test_pairing_removes_most_noise_from_a_change_that_seldom_matters():
    result = wcsim.compare(set={"cities.moscow.fee_4": "120%"}, games=2000)
    assert row(result["differences"], metric="mean_rounds")["pairing_gain"] > 5


def test_robust_names_the_variations_that_flip_a_conclusion():
    """Three players finish in or under the band, so for them shorter is worse."""
    changes = {"cities.all.fees": "150%", "targets.median_rounds": "47..54"}
    result = wcsim.compare(set=changes, games=1500, robust=True)
    found = row(result["conclusions"], metric="median_rounds")
    assert found["verdict"] == "better" and "players=3 (worse)" in found["flips_with"]
    assert "players=2" in row(result["conclusions"], metric="median_minutes")["target_missed_with"]
    counts = result["conclusions"].eval("agree + unclear")
    assert (counts <= result["robustness"]["variation"].nunique()).all()
    assert {"bots=warlord", "rules.air_strike=free"} <= set(result["robustness"]["variation"])


def test_a_gain_that_surely_halves_with_other_bots_is_named():
    columns = ["variation", "difference", "difference_low", "difference_high", "b_target"]
    rows = [
        ("main", -15, -16, -14, "met"),
        ("bots=weaker", -6, -8, -4, "met"),
        ("bots=noisy", -7.4, -14.6, -0.2, "cannot tell"),
        ("bots=alike", -10, -11, -9, "missed"),
        ("players=2", -3, -4, -2, "met"),
    ]
    table = pd.DataFrame(rows, columns=columns).assign(metric="median_minutes", verdict="better")
    found = row(conclusions_table(table[:1], table[1:]))
    assert found["flips_with"] == "bots=weaker (weaker)"
    assert (found["agree"], found["target_missed_with"]) == (3, "bots=alike")


def test_a_variation_never_undoes_what_is_being_compared():
    tried = [str(each) for each in variations([match(), match("rules.air_strike=free")])]
    assert "rules.defender_cards=false" in tried and "players=4" not in tried
    assert not any("air_strike" in each for each in tried)


@pytest.mark.slow
def test_over_200_seeds_the_intervals_cover_a_large_runs_value():
    played = match(players=2)
    truth = measure(Runner().play(played.but(seed=0), 150_000))
    runs = play_each(Runner(), [played.but(seed=seed) for seed in range(1, 201)], 400)
    measured = [each.measures for each in runs]
    for metric in Metric.MEDIAN_ROUNDS, Metric.EARLY_LEADER_WINS, Metric.WARS_PER_GAME:
        value = truth[metric].interval.value
        covered = [
            each[metric].interval.low <= value <= each[metric].interval.high for each in measured
        ]
        assert 0.91 <= np.mean(covered) <= 0.99, metric


def test_learned_checks_a_house_rule_unless_bots_are_named():
    def about_learned(**options):
        return [
            x for x in wcsim.compare(games=60, **options).notes if x.key.startswith("note.learners")
        ]

    assert about_learned(set="house.end_after_out=1")
    assert not about_learned(set="house.end_after_out=1", bots="balanced")
    assert not about_learned(set="start.cash=900")


@pytest.mark.parametrize(
    ("own", "theirs", "target", "said"),
    [
        ("better", "worse", "met", "this table finds “better”, and learned, which has practised"),
        ("cannot tell", "worse", "met", "disagree on wars_per_game"),
        ("better", "better", "missed", "With learned bots, B misses the target for wars_per_game"),
        ("better", "cannot tell", "met", "contradict none"),
    ],
)
def test_a_note_says_where_learned_disagrees(own, theirs, target, said):
    row = {"metric": "wars_per_game", "difference": 2, "difference_low": 1, "difference_high": 3}
    main = pd.DataFrame([row | {"verdict": own, "b_target": "met"}])
    other = [row | {"verdict": theirs, "b_target": target, "variation": "bots=learned"}]
    (note,) = learners_notes(main, pd.DataFrame(other))
    assert said in note
