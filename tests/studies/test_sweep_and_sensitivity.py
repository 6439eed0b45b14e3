import pytest

import wcsim
from tests.playing import match, row
from wcsim.studies.core import contrast
from wcsim.studies.keys import Axis, spelt_out


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("start.cash=1200, 1.500", ["1200", "1.500"]),
        ("start.cash=1000..2000:400", [1000, 1400, 1800, 2000]),
        ("start.corpz=3..6", [3, 4, 5, 6]),
        ("cities.all.fees=80%..120%:20%", ["80%", "100%", "120%"]),
        ("rules.air_strike=free,fight", ["free", "fight"]),
    ],
)
def test_values_come_as_lists_or_ranges(text, values):
    assert spelt_out(match().scenario, Axis.parse(text)).values == tuple(values)


@pytest.mark.parametrize(
    ("vary", "cause"),
    [
        ("start.cash", "KEY=V1"),
        ("start.cahs=1,2", "start.cash"),
        ("start.cash=1,000,2,000", "commas part"),
        ("start.cash=9..1", "low to high"),
        ("start.cash=0..100000:10", "more than 400"),
        ("rules.combat_die=6,99", "30"),
        (["cities.all.price=90%", "cities.moscow.price=100"], "both keys"),
    ],
)
def test_a_bad_axis_is_refused_before_any_game(vary, cause):
    with pytest.raises(wcsim.InputError, match=f"^vary.*{cause}"):
        wcsim.sweep(vary=vary)


def test_a_point_is_the_simulation_of_its_rounded_value():
    result = wcsim.sweep(vary="start.cash=33%,33.1%,100%", games=300)
    table = result["sweep"]
    assert table["start.cash"].tolist() == [560, 1700]
    alone = wcsim.simulate(set={"start.cash": 560}, games=300)["metrics"]
    assert table["mean_rounds"][0] == row(alone, metric="mean_rounds")["value"]
    assert "round to the same" in result.notes[-1]


def test_two_settings_give_a_grid():
    vary = ["cities.all.fees=70%,140%", "rules.trading=true,false"]
    table = wcsim.sweep(vary=vary, games=300, metrics="median_rounds")["sweep"]
    assert list(table.columns[:3]) == ["cities.all.fees", "rules.trading", "median_rounds"]
    assert table["median_rounds_low"][:2].min() > table["median_rounds_high"][2:].max()


@pytest.mark.slow
def test_sensitivity_finds_what_matters_and_leaves_noise_alone():
    result = wcsim.sensitivity(games=300, metrics="mean_rounds")
    table = result["sensitivity"]
    fees = row(table, setting="cities.all.fees")
    assert (fees["verdict"], fees["source"]) == ("lowers", "assumed") and fees["rank"] <= 8
    assert row(table, setting="rules.craps_max_stake")["verdict"] == "within noise"
    assert table["effect"].abs().is_monotonic_decreasing
    assert "cities.all.fees" in set(result["guesses"]["setting"])


def test_scans_allow_for_every_comparison_that_they_make(monkeypatch):
    asked, real = [], contrast.change
    monkeypatch.setattr(contrast, "change", lambda *x: asked.append(x[2:]) or real(*x))
    short = {"rules.victory": "portfolio", "rules.portfolio_rounds": 2, "analysis.bots": "balanced"}
    table = wcsim.sensitivity(set=short, games=2, metrics="mean_rounds,wars_per_game")[
        "sensitivity"
    ]
    assert set(asked) == {(), (len(table),)}
    asked.clear()
    table = wcsim.compare(set=short, games=2, robust=True)["robustness"]
    assert max(asked) == (len(table),)
