from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import wcsim
from tests.playing import match, row
from wcsim.engine.state.tally import TrialTally
from wcsim.native.records import dtype_of
from wcsim.runner.runner import Runner
from wcsim.scenario.model.targets import Metric
from wcsim.stats.estimates import Interval
from wcsim.studies.worth.buy_edge import Edges, judge_edge, measure_edges
from wcsim.studies.worth.prices import shunned_bargains


@pytest.mark.parametrize(
    ("edge", "reach", "verdict"),
    [
        (0.01, 0.009, "fair"),
        (-0.015, 0.004, "fair"),
        (0.015, 0.006, "cannot tell"),
        (0.03, 0.01, "underpriced"),
        (0.03, 0.025, "cannot tell"),
        (-0.08, 0.02, "overpriced"),
    ],
)
def test_within_2_points_is_fair_and_an_alarm_must_hold_for_all_cards(edge, reach, verdict):
    plain, sure = (Interval(edge, edge - x, edge + x) for x in (reach, 1.6 * reach))
    assert judge_edge(plain, sure) == verdict


def edges(gains, bought=0.5):
    """61 blocks of 100,000 players a side. Only the first properties have an edge."""
    cells = np.zeros((61, 31), dtype_of(TrialTally))
    cells["players"], cells["wins"] = 100_000, 0.24 * 100_000 * 60
    cells["wins"][:, : len(gains), 1] += (np.array(gains) * 100_000 * 60).round().astype(int)
    return Edges(match(), cells, Interval(*np.full((3, 31), bought)))


def test_the_edge_is_the_buyers_win_rate_less_the_decliners():
    columns = edges([0.05]).columns(0)
    assert (columns["buy_edge"], columns["verdict"]) == (pytest.approx(0.05), "underpriced")


def disagreeing(gains):
    """One block for each expert, with so many games that the dice play no part."""
    found = edges([0])
    cells = found.cells[: len(gains)].copy()
    cells["wins"][:, 0, 1] += (np.array(gains) * 100_000 * 60).round().astype(int)
    return replace(found, cells=cells)


def test_an_edge_has_the_interval_of_the_spread_between_its_experts():
    gains = [0.012, 0.024, 0.018, 0.015, 0.021]
    columns, reach = disagreeing(gains).columns(0), 2.776 * np.std(gains, ddof=1) / np.sqrt(5)
    assert columns["buy_edge_high"] == pytest.approx(0.018 + reach, abs=1e-5)
    assert columns["verdict"] == "cannot tell"
    assert disagreeing([0.018] * 5).columns(0)["verdict"] == "fair"


@pytest.mark.parametrize(
    ("bought", "must_buy", "dead"),
    [(0.95, (2, 1), (4,)), (0.5, (2,), (4,)), (0.05, (2,), (4, 3))],
)
def test_a_card_is_a_must_buy_or_dead_if_the_table_agrees_or_its_edge_is_glaring(
    bought, must_buy, dead
):
    found = edges([0.01, 0.03, 0.08, -0.03, -0.06], bought)
    for metric, indices in (Metric.MUST_BUY_CARDS, must_buy), (Metric.DEAD_CARDS, dead):
        assert found.cards(metric) == tuple(found.names[index] for index in indices)
        assert found.measures()[metric].interval == (len(indices),) * 3


def test_a_card_near_the_limit_leaves_the_count_open():
    found = replace(disagreeing([0.012, 0.024, 0.018, 0.015, 0.021]), bought=edges([], 1).bought)
    assert found.measures()[Metric.MUST_BUY_CARDS].interval == (0, 0, 1)


def test_how_often_a_card_is_bought_has_the_spread_between_experts_too():
    reach = {}
    for bots in "balanced", "learned":
        _, low, high = measure_edges(Runner(), match(bots=bots), 20_000, ["Cairo"]).bought
        reach[bots] = np.nanmean(high - low)
    assert reach["learned"] > 1.5 * reach["balanced"]


def test_sweep_counts_must_buy_cards_on_request():
    vary = {"oceans.all.price": [10, 90_000]}
    table = wcsim.sweep(vary=vary, metrics="must_buy_cards", bots="balanced", games=2000)["sweep"]
    assert table["must_buy_cards"][0] >= 3 > table["must_buy_cards"][1]


@pytest.mark.filterwarnings("ignore")
def test_a_card_that_can_change_nothing_has_no_edge():
    """A free influence that converts no Corpz, and that no News card names."""
    changes = {"influences.science.price": 0, "rules.influence_corpz": 0, "news.all.count": 0}
    table = wcsim.prices(set=changes, bots="balanced", games=70_000)["prices"]
    science, ocean = (row(table, name=name) for name in ("Science", "Atlantic"))
    assert science["buy_edge_low"] < 0 < science["buy_edge_high"]
    assert ocean["buy_edge_low"] > 0.02 and ocean["verdict"] == "underpriced"


def test_a_bargain_that_the_table_shuns_is_named(tmp_path):
    (tmp_path / "bot.toml").write_text("[weights]\nocean_value = 0\n")
    result = wcsim.prices(bots=tmp_path / "bot.toml", set={"oceans.fees": [900] * 4}, games=15_000)
    assert row(result["prices"], name="Atlantic")["bought"] < 0.1
    (note,) = (each for each in result.notes if "disagree" in each)
    assert "Atlantic" in note and "Media" not in note


def test_a_bad_buy_that_the_table_shuns_is_no_disagreement():
    table = pd.DataFrame({"name": ["A"], "verdict": ["overpriced"], "bought_high": [0.1]})
    assert shunned_bargains(table) == []


def test_a_share_bought_near_nine_in_ten_leaves_the_count_open():
    bought = Interval(*(np.full(31, share) for share in (0.895, 0.885, 0.905)))
    below = replace(edges([0.03]), bought=bought)
    above = replace(below, bought=bought._replace(value=bought.high))
    counts = [each.measures()[Metric.MUST_BUY_CARDS].interval for each in (below, above)]
    assert counts == [(0, 0, 1), (1, 0, 1)]


def test_two_cards_alone_are_on_trial_in_every_game_and_not_in_a_third():
    names, table = ["Cairo", "Tehran"], match()
    everything, two = (measure_edges(Runner(), table, 1500, only) for only in ((), names))
    tried = [each.cells["players"].sum(axis=(0, 2)) for each in (everything, two)]
    chosen = np.isin(two.names, names)
    assert tried[1][chosen].sum() / tried[0][chosen].sum() == pytest.approx(3, rel=0.1)
    assert not tried[1][~chosen].any()
