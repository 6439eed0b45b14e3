"""The tuner changes no more than the wish needs, and a change is not overpraised."""

import numpy as np
import pytest

import wcsim
from tests.playing import match, row
from wcsim.scenario.words import Kind
from wcsim.studies.tuning.limits import Wishes
from wcsim.studies.tuning.proposals import Space


def test_a_shipped_target_that_was_missed_anyway_is_not_chased(tmp_path):
    result = wcsim.tune(
        set={"targets.median_minutes": "60..130"},
        lock="properties.all.price",
        out=tmp_path,
        games=20_000,
    )
    assert row(result["targets"], metric="first_out_wait")["target"] == "missed"
    assert result["changes"].empty


def test_cities_that_nobody_buys_any_more_are_named(tmp_path):
    wish = {"targets.median_minutes": "10..20"}
    result = wcsim.tune(set=wish, max_cards=10, out=tmp_path, games=12_000)
    shunned = result.meta["seldom_bought"]
    assert shunned and not set(shunned) & set(result["changes"]["card"])
    assert any(", ".join(shunned) in note for note in result.notes)


@pytest.mark.parametrize(("bound", "fee"), [((), 3 * 290), (["cities.all.fees=..500%"], 5 * 290)])
def test_only_a_bound_lets_fees_more_than_triple(bound, fee):
    scenario = match().scenario
    space = Space(scenario, Wishes(bound=bound))
    space.rank_cities([field for field in scenario.board if field.kind == Kind.CITY])
    changes = space.changes(np.array([9.0, 9.0, -9.0]))
    assert (changes["cities.lagos.fee_2"], changes["cities.lagos.price"]) == (fee, 90)


def test_a_jump_across_the_middle_of_a_band_is_neither_better_nor_worse():
    def length(band):
        changes = {"cities.all.fees": "130%", "targets.median_minutes": band}
        return row(wcsim.compare(set=changes, games=500)["differences"], metric="median_minutes")

    shorter = length("50..100")
    middle = round((shorter["a"] + shorter["b"]) / 2)
    assert shorter["verdict"] == "better"
    assert length(f"{middle - 20}..{middle + 20}")["verdict"] == "cannot tell"
