"""A metric that needs the win-chance model, and has a target that is only a suggestion."""

import numpy as np
import pytest

import wcsim
from tests.playing import row
from wcsim.scenario.files.load import load_scenario
from wcsim.scenario.model import targets

DECIDED = "decided_share"


def decided(**options):
    return row(wcsim.simulate(games=200, **options)["metrics"], metric=DECIDED)


def test_it_is_measured_where_a_bot_has_learned_or_a_target_asks_for_it():
    assert decided()["target"] == "not measured"
    assert 0 < decided(bots="learned")["value"] < 1
    assert decided(set={f"targets.{DECIDED}": (None, 0.99)})["target"] == "met"


def test_looking_on_changes_no_game():
    plain, watched = (
        wcsim.simulate(games=200, set=changes) for changes in ({}, {f"targets.{DECIDED}": "..50%"})
    )
    assert plain.meta["turns"] == watched.meta["turns"]


def test_games_that_the_round_cap_cuts_off_leave_only_a_bound():
    found = decided(bots="learned", set={"rules.round_cap": 60})
    assert np.isnan(found["value"]) and found["value_low"] >= 0 and np.isnan(found["value_high"])


def test_sweep_measures_it_on_request_and_sensitivity_says_that_it_cannot():
    table = wcsim.sweep(vary={"start.cash": [900, 1700]}, metrics=DECIDED, games=160)["sweep"]
    assert table[DECIDED].between(0, 1, inclusive="neither").all()
    with pytest.raises(wcsim.InputError, match="use sweep"):
        wcsim.sensitivity(metrics=DECIDED)


@pytest.mark.parametrize("stated", [False, True])
def test_only_a_stated_target_counts_as_missed(stated, tmp_path, monkeypatch):
    impossible = targets.Band(low=0.99)
    monkeypatch.setitem(targets.SUGGESTED_TARGETS, targets.Metric.DECIDED_SHARE, impossible)
    changes = {f"targets.{DECIDED}": (0.99, None)} if stated else {}
    result = wcsim.write_report(out=tmp_path, quick=True, bots="learned", games=200, set=changes)
    assert row(result["scorecard"], metric=DECIDED)["target"] == "missed"
    assert (DECIDED in result.meta["missed"]) == stated


@pytest.mark.parametrize("xlsx", [False, True])
@pytest.mark.parametrize(
    ("band", "shown"), [(None, [0.3]), ("none", []), ("..0.3", [0.3]), ("..0.5", [0.5])]
)
def test_a_copy_keeps_a_suggestion_a_suggestion(band, shown, xlsx, tmp_path):
    wcsim.init(tmp_path, xlsx=xlsx, set={f"targets.{DECIDED}": band} if band else {})
    table = wcsim.check(tmp_path)["targets"]
    assert table["target_max"][table["metric"] == DECIDED].tolist() == shown
    assert load_scenario(tmp_path).only_suggests(targets.Metric.DECIDED_SHARE) == (band is None)
