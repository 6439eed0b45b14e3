from functools import partial
from itertools import pairwise

import pytest

import wcsim
from tests.playing import match, row
from wcsim.scenario.files.load import load_scenario
from wcsim.studies.design.limits import Limits

# The search is the same whoever judges the prices, and these bots are faster.
tune = partial(wcsim.tune, bots="balanced")


def load(folder):
    return load_scenario(folder, warn=lambda problem: None)


@pytest.mark.slow
def test_halved_fees_are_tuned_back_into_the_band(tmp_path):
    changes = {"cities.all.fees": "50%", "targets.median_rounds": "58..76"}
    result = tune(set=changes, out=tmp_path, games=60_000)
    assert row(result["targets"], metric="median_rounds")["before_low"] > 85
    fresh = row(wcsim.simulate(tmp_path, games=3000, seed=77)["metrics"], metric="median_rounds")
    assert fresh["target"] == "met"
    tuned = load(tmp_path)
    assert tuned.is_stand_in
    for field in tuned.properties:
        assert all(amount % 10 == 0 for amount in (field.price, *field.fees))
        assert all(
            low < high
            for low, high in pairwise(field.fees)
            if field.fees != match("cities.all.fees=50%").scenario.board[field.position].fees
        )
    assert result.meta["games"] <= 60_000 * 1.05
    assert set(result["robustness"]["variation"]) >= {"bots=warlord", "bots=cautious"}


@pytest.mark.slow
def test_tight_limits_are_kept_and_an_unreachable_target_is_named(tmp_path):
    wcsim.init(tmp_path / "mine", xlsx=True, set="cities.all.fees=30%")
    result = tune(
        tmp_path / "mine",
        set={"targets.median_rounds": "30..40"},
        out=tmp_path / "new",
        games=80_000,
        max_cards=4,
        lock=["regions.africa", "cities.all.price"],
        bound="cities.all.fees=..250%",
        vary="start.cash=1000..2400",
    )
    assert {path.name for path in (tmp_path / "new").rglob("*.*")} == {"scenario.xlsx"}
    old, new = load(tmp_path / "mine"), load(tmp_path / "new")
    changed = [(a, b) for a, b in zip(old.board, new.board, strict=True) if a != b]
    assert 0 < len(changed) <= 4 and 1000 <= new.start.cash <= 2400
    for before, after in changed:
        assert before.region != "Africa" and (before.price == after.price or not before.fees)
        assert all(1.3 * a < b <= 2.5 * a for a, b in zip(before.fees, after.fees, strict=True))
    length = row(result["targets"], metric="median_rounds")
    assert length["missed_by"] == pytest.approx(length["after"] - 40)
    assert f"Target missed: median_rounds is {length['missed_by']:.1f} too high." in result.notes


def test_a_scenario_that_meets_its_targets_keeps_its_fees(tmp_path):
    result = tune(
        set={"targets.first_out_wait": "..200"},
        out=tmp_path,
        games=30_000,
        lock="properties.all.price",
    )
    assert result["changes"].empty


@pytest.mark.parametrize(
    ("ranges", "factor", "expected"),
    [
        ({}, 0.1, [10, 20, 30, 40]),
        ({}, 1.5, [30, 60, 150, 300]),
        ({"c.x.fee_2": (100, 100)}, 4, [80, 90, 100, 800]),
        ({"c.x.fee_1": (40, 40)}, 0.1, [10, 40, 50, 60]),
        ({"c.x.fee_3": (0, 205)}, 9, [170, 180, 190, 200]),
    ],
)
def test_a_ladder_keeps_rising_within_its_limits(ranges, factor, expected):
    ladder = {f"c.x.fee_{corpz}": fee for corpz, fee in enumerate([20, 40, 100, 200])}
    assert (
        list(Limits(ranges, dict.fromkeys(ladder, 10)).fit_ladder(ladder, factor).values())
        == expected
    )


@pytest.mark.parametrize(
    ("wishes", "message"),
    [
        ({"lock": ["cities.moskva"]}, "^lock cities.moskva"),
        ({"bound": ["start.cash"]}, "KEY=LOW..HIGH"),
        ({"bound": {"start.cash": 2000}}, "needs a pair"),
        ({"vary": {"start.cash": (2000, None)}}, "^vary start.cash=2000..: .*outside these"),
        ({"bound": ["start.cash=2000"]}, "KEY=LOW..HIGH"),
        ({"bound": ["start.cash=2000..3000"]}, "outside these bounds"),
        ({"bound": ["rules.trading=0..1"]}, "not a number"),
    ],
)
def test_bad_limits_are_refused(wishes, message, tmp_path):
    with pytest.raises(wcsim.InputError, match=message):
        wcsim.tune(out=tmp_path, **wishes)


def test_tune_refuses_to_overwrite_before_it_plays(tmp_path):
    wcsim.init(tmp_path)
    with pytest.raises(wcsim.InputError, match="force=True"):
        wcsim.tune(out=tmp_path, games=10**9)


@pytest.mark.parametrize("xlsx", [True, False])
def test_tune_never_overwrites_the_scenario_that_it_tunes(tmp_path, xlsx):
    (main, *_) = wcsim.init(tmp_path, xlsx=xlsx)
    for source in tmp_path, main:
        with pytest.raises(wcsim.InputError, match="would be lost; name a new folder"):
            wcsim.tune(source, out=tmp_path, force=True, games=10**9)
