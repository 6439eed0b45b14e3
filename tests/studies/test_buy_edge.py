import numpy as np
import pandas as pd
import pytest

import wcsim
from tests.playing import match, row
from wcsim.engine.state.tally import TrialTally
from wcsim.native.records import dtype_of
from wcsim.stats.estimates import Interval
from wcsim.studies.buy_edge import edge_columns, judge_edge
from wcsim.studies.prices import shunned_bargains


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


def trials(declining, buying):
    """61 blocks of 100,000 players a side, who win so often."""
    cells = np.zeros(61, dtype_of(TrialTally))
    cells["players"] = 100_000
    cells["wins"] = np.array([declining, buying]) * 100_000 * 60
    return cells


def test_the_edge_is_the_buyers_win_rate_less_the_decliners():
    columns = edge_columns(trials(0.22, 0.27), match())
    assert (columns["buy_edge"], columns["verdict"]) == (pytest.approx(0.05), "underpriced")


def test_more_games_do_not_remove_the_luck_of_learning():
    verdicts = [edge_columns(trials(0.24, 0.258), match(bots=x)) for x in ("balanced", "learned")]
    assert [each["verdict"] for each in verdicts] == ["fair", "cannot tell"]


def test_a_card_that_can_change_nothing_has_no_edge():
    """A free influence that converts no Corpz, and that no News card names."""
    changes = {"influences.science.price": 0, "rules.influence_corpz": 0, "news.all.count": 0}
    table = wcsim.prices(set=changes, bots="balanced", games=60_000)["prices"]
    science, ocean = (row(table, name=name) for name in ("Science", "Atlantic"))
    assert science["buy_edge_low"] < 0 < science["buy_edge_high"]
    assert ocean["buy_edge_low"] > 0.02 and ocean["verdict"] == "underpriced"


def test_a_bargain_that_the_table_shuns_is_named(tmp_path):
    (tmp_path / "bot.toml").write_text("[weights]\nocean_value = 0.3\n")
    result = wcsim.prices(bots=tmp_path / "bot.toml", games=30_000)
    assert row(result["prices"], name="Atlantic")["bought"] < 0.1
    (note,) = (each for each in result.notes if "disagree" in each)
    assert "Atlantic" in note and "Media" not in note


def test_a_bad_buy_that_the_table_shuns_is_no_disagreement():
    table = pd.DataFrame({"name": ["A"], "verdict": ["overpriced"], "bought_high": [0.1]})
    assert shunned_bargains(table) == []
