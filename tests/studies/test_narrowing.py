"""The comparison that is watched while it runs."""

import numpy as np
import pytest
from pandas.testing import assert_frame_equal
from scipy.stats import norm

import wcsim
from wcsim.api.live import compare_live
from wcsim.api.options import match_of, runner_of
from wcsim.studies.comparing import narrowing
from wcsim.studies.comparing.narrowing import narrow, schedule

SHORT = {"rules.victory": "portfolio", "rules.portfolio_rounds": 8}


def looks(a, b, experts=False, **options):
    seen = []
    compare_live(a, b, options | {"jobs": 1}, seen.append, experts=experts)
    return seen


@pytest.fixture(scope="module")
def short():
    return wcsim.load(set=SHORT | {"analysis.bots": "balanced"})


def test_the_games_double_up_to_those_asked_for():
    assert [step.games for step in schedule(10_000)] == [312, 625, 1250, 2500, 5000, 10_000]
    assert [(step.games, step.caution) for step in schedule(399, tables=3)] == [(399, 3)]


def test_all_looks_together_err_little_more_than_one():
    """On sums of normal noise, where the true difference is 0."""
    steps = schedule(10_000)
    games = np.array([step.games for step in steps])
    noise = np.random.default_rng(1).normal(size=(200_000, len(steps)))
    z = np.abs((noise * np.sqrt(np.diff(games, prepend=0))).cumsum(axis=1) / np.sqrt(games))
    limits = norm.isf([0.025 / step.caution for step in steps])
    assert 0.05 < (z > limits).any(axis=1).mean() < 0.055
    assert (z > norm.isf(0.025)).any(axis=1).mean() > 0.15


def test_one_game_on_other_dice_is_not_called_better(short, monkeypatch):
    """A true null, on 10 pairs of seeds. Plain 95% intervals at the same looks do find things."""
    monkeypatch.setattr(narrowing, "FEWEST_EARLY_GAMES", 100)
    monkeypatch.setattr(narrowing, "asked_for", lambda scenario: [])
    match, judged, plain = match_of(short, {"players": 3}), set(), set()
    with runner_of({"jobs": 1}) as runner:
        for pair in range(10):
            a, b = (match.but(seed=2 * pair + side) for side in (0, 1))
            for look in narrow(runner, a, b, 400):
                table = look.tables[3].differences
                if table["verdict"].isin(["better", "worse"]).any():
                    judged.add(pair)
                if (table["difference_low"] * table["difference_high"] > 0).any():
                    plain.add(pair)
    assert len(judged) <= 1 and len(plain) >= 4


def test_a_wait_that_few_games_have_is_not_judged(short):
    """Few are out after eight rounds. On these dice, their waits differ by far more than noise."""
    match = match_of(short, {"players": 3})
    with runner_of({"jobs": 1}) as runner:
        *_, look = narrow(runner, match.but(seed=92), match.but(seed=93), 800)
    wait = look.tables[3].differences.set_index("metric").loc["first_out_minutes"]
    assert wait["difference_low"] > 0 and wait["verdict"] == "cannot tell"


def test_intervals_narrow_and_end_as_those_of_compare(short):
    richer = wcsim.load(short, set={"start.cash": 2500})
    seen = looks(short, richer, games=800, seed=5)
    assert [(look.games, look.is_last) for look in seen] == [(200, 0), (400, 0), (800, 1)]
    tables = [look.tables[4].differences for look in seen]
    wars = [table.set_index("metric").loc["wars_per_game"] for table in tables]
    widths = [row["difference_high"] - row["difference_low"] for row in wars]
    assert widths == sorted(widths, reverse=True)
    assert_frame_equal(tables[-1], wcsim.compare(short, richer, games=800, seed=5)["differences"])


def test_learned_bots_end_with_the_figures_of_compare(short):
    richer, options = wcsim.load(short, set={"start.cash": 2500}), {"games": 400, "players": 2}
    *_, look = looks(short, richer, bots="learned", **options)
    expected = wcsim.compare(short, richer, bots="learned", **options)["differences"]
    assert_frame_equal(look.tables[2].differences, expected)


def test_the_other_bots_follow_and_the_experts_come_last(short):
    everybody = wcsim.load(short, set={"analysis.bots": "family; balanced; learned"})
    seen = looks(everybody, everybody, experts=True, games=100, players=2)
    unplayed = [[each.bots for each in look.judged.unplayed] for look in seen]
    assert unplayed == [["family", "learned"], ["learned"], []]
    assert [look.is_complete for look in seen] == [False, False, True]


def test_every_count_that_is_sold_has_its_own_figures(short):
    sold = wcsim.load(short, set={"analysis.players": "2..3"})
    edited = wcsim.load(sold, set={"players.2.rules.portfolio_rounds": 4})
    (look,) = looks(sold, edited, games=60)
    rounds = {
        n: x.differences.set_index("metric").loc["mean_rounds"] for n, x in look.tables.items()
    }
    assert (look.players, rounds[2]["verdict"]) == (3, "worse")
    assert {n: round(row["difference"]) for n, row in rounds.items()} == {2: -4, 3: 0}


def test_the_curve_counts_the_games_that_are_over(short, tmp_path):
    scenario = wcsim.load(set={"rules.round_cap": 60, "analysis.bots": "balanced"})
    (look,) = looks(scenario, scenario, games=100)
    wcsim.simulate(scenario, games=100, games_csv=tmp_path / "games.csv")
    games = np.genfromtxt(
        tmp_path / "games.csv", delimiter=",", names=True, dtype=None, encoding="utf-8-sig"
    )
    minutes = games["turns"][games["ending"] != "unfinished"] / 2
    curve = look.tables[4].curves[1]
    assert curve["over"].tolist() == [(minutes <= each).sum() / 100 for each in curve["minute"]]
    assert curve["over"].iloc[-1] == len(minutes) / 100 < 1 == curve["over_high"].iloc[-1]
