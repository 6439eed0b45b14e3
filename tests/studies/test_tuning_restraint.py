"""The tuner changes no more than the wish needs."""

from functools import partial

import pandas as pd
import pytest

import wcsim
from tests.playing import match, row
from wcsim.scenario.overrides.apply import apply_overrides
from wcsim.studies.design.card_levers import card_levers
from wcsim.studies.design.limits import Limits, Wishes
from wcsim.studies.keys import Bound
from wcsim.studies.worth.repricing import repriced

# The search is the same whoever judges the prices, and these bots are faster.
tune = partial(wcsim.tune, bots="balanced")


def test_a_shipped_target_that_was_missed_anyway_is_not_chased(tmp_path):
    result = tune(
        set={"targets.median_minutes": "60..130"},
        lock="properties.all.price",
        out=tmp_path,
        games=20_000,
    )
    assert row(result["targets"], metric="first_out_wait")["target"] == "missed"
    assert result["changes"].empty


@pytest.mark.slow
def test_a_shorter_game_leaves_better_cities_dearer(tmp_path):
    wish = {"targets.median_minutes": "60..82"}
    result = tune(set=wish, out=tmp_path, games=100_000)
    assert row(result["targets"], metric="median_minutes")["after"] < 82
    cities = [x for x in wcsim.check(tmp_path)["board"].to_dict("records") if x["kind"] == "city"]
    assert not any(
        a["fee_5"] > b["fee_5"] and a["price"] < b["price"] for a in cities for b in cities
    )
    assert len(result.meta["seldom_bought"]) <= 2


@pytest.mark.slow
def test_cities_that_nobody_can_afford_do_not_use_up_the_cards(tmp_path):
    wish = {"targets.median_minutes": "40..60", "regions.north_america.price": 90_000}
    wish["cities.all.fees"] = "30%"
    result = tune(set=wish, max_cards=3, lock="properties.all.price", out=tmp_path, games=50_000)
    changed = set(result["changes"]["card"])
    assert not changed & {"Toronto", "Los Angeles", "New York"}


@pytest.mark.slow
def test_cards_are_repriced_only_for_a_target_that_asks_for_it(tmp_path):
    def changed(metric, band):
        wish = {"oceans.all.price": "50%", f"targets.{metric}": band}
        options = {"lock": "cities.all", "out": tmp_path, "force": True, "games": 150_000}
        result = tune(set=wish, max_cards=4, **options)
        return set(result["changes"]["card"]), result.notes

    assert "Atlantic" in changed("must_buy_cards", "..0")[0]
    cards, notes = changed("median_minutes", "..200")
    assert not cards and any(note.startswith("Target missed: must_buy_cards") for note in notes)


def test_a_price_whose_fair_one_points_the_wrong_way_is_not_moved():
    table = pd.DataFrame({"name": ["A", "B"], "price": 200, "fair_price": 300.0})
    prices = wcsim.Result({"price_step": 10}, {"prices": table.assign(buy_edge=[0.06, -0.06])})
    assert list(repriced(prices, ["A", "B"])["name"]) == ["A"]


def test_cities_that_nobody_buys_any_more_are_named(tmp_path):
    wish = {"targets.cities_unbought": "50%.."}
    result = tune(
        set=wish,
        vary="regions.latin_america.price",
        lock="cities.all.fees",
        max_cards=3,
        out=tmp_path,
        games=12_000,
    )
    shunned = result.meta["seldom_bought"]
    assert "Caracas" in shunned
    assert any(", ".join(shunned) in note for note in result.notes)


@pytest.mark.parametrize(("bound", "fee"), [((), 3 * 290), (["cities.all.fees=..500%"], 5 * 290)])
def test_only_a_bound_lets_fees_more_than_triple(bound, fee):
    table = match()
    limits = Limits.of(table.scenario, Wishes(bound=[Bound.parse(each) for each in bound]))
    lever, _ = card_levers(table, limits, 24)
    fees, prices, cities = (dial.values for dial in lever.dials)
    lagos = apply_overrides(
        table.scenario, lever.changes({4: (fees[-1], prices[0], cities[-1])})
    ).board[1]
    assert (lagos.fees[2], lagos.price) == (fee, 90)
