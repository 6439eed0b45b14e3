"""The values that a notebook passes, and what it gets to see."""

import sys
from types import ModuleType

import numpy as np
import pandas as pd
import pytest

import wcsim
from tests.playing import row
from wcsim.api.values import bounds_of


def test_numbers_and_ranges_of_any_type():
    swept = wcsim.sweep(vary={"start.cash": range(1000, 2001, 1000)}, games=1e1)["sweep"]
    assert swept[["start.cash", "games"]].to_numpy().tolist() == [[1000, 10], [2000, 10]]
    assert wcsim.replay(game=2.0).meta["game"] == 2
    assert wcsim.exact_odds("border", general=5).meta["general"] == ["5"]
    with pytest.raises(wcsim.InputError, match=r"^games: needs a whole number"):
        wcsim.simulate(games=20.5)


@pytest.mark.parametrize("price", [265.625, np.float32(265.625)])
def test_a_computed_price_is_not_read_as_german_thousands(price):
    with pytest.raises(wcsim.InputError, match="is not a whole number; round it"):
        wcsim.check(set={"cities.cairo.price": price})
    with pytest.raises(wcsim.InputError, match="is not a whole number; round it"):
        wcsim.sweep(vary={"cities.cairo.price": [200, price]})


def test_a_series_sets_cards():
    changes = pd.Series({"cities.cairo.price": 300.0, "cities.cairo.fees": np.arange(1, 7) * 90})
    cairo = row(wcsim.check(set=changes)["board"], name="Cairo")
    assert (cairo["price"], cairo["fee_0"], cairo["fee_5"]) == (300, 90, 540)


def test_a_pair_is_a_range_and_none_an_open_end():
    bands = {"targets.median_minutes": (60, 90), "Targets.wars_per_game": [1.125, None]}
    targets = wcsim.check(set=bands)["targets"].set_index("metric")
    assert targets.loc["median_minutes"].tolist() == [60, 90]
    assert targets.loc["wars_per_game"].fillna(-1).tolist() == [1.125, -1]
    bounds = bounds_of("bound", {"a": (None, "150%"), "b": None, "c": "1..2"})
    assert list(map(str, bounds)) == ["a=..150%", "b", "c=1..2"]


def test_a_profile_may_be_a_path(tmp_path):
    profile = tmp_path / "wary, slow.toml"
    profile.write_text("format = 1\n[weights]\nreserve = 9\n")
    assert wcsim.simulate(bots=profile, games=5).meta["bots"] == ["wary, slow"] * 4


def test_a_function_as_a_bot_is_told_where_to_go():
    def saver(table, me):
        return None

    for bots in saver, [saver, "balanced"]:
        with pytest.raises(wcsim.InputError, match=r"%%writefile saver\.py.*'saver\.py:saver'"):
            wcsim.simulate(bots=bots)


def test_a_result_names_its_tables():
    result = wcsim.list_bots()
    assert list(result) == ["bots", "weights", "habits"] and "seats" not in result
    with pytest.raises(KeyError, match="there are bots, weights"):
        result["seats"]


def test_only_a_notebook_sees_progress(monkeypatch, capsys):
    wcsim.simulate(games=50)
    assert capsys.readouterr().out == ""
    monkeypatch.setitem(sys.modules, "ipykernel", ModuleType("ipykernel"))
    wcsim.simulate(games=50)
    *lines, wiped, _ = capsys.readouterr().out.split("\r")
    assert (lines[-1].strip(), wiped) == ("Playing: 100%", " " * len(lines[-1]))
