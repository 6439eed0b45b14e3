"""The tuner changes no more than the wish needs."""

from functools import partial

import numpy as np
import pandas as pd
import pytest
from wcsim.studies.tuning.limits import Wishes
from wcsim.studies.tuning.outcome import neglect
from wcsim.studies.tuning.proposals import Space

import wcsim
from tests.playing import match, played, row
from wcsim.scenario.model.targets import Metric
from wcsim.scenario.model.words import Kind
from wcsim.studies.core.shortfall import OWN_TARGET_WEIGHT, Goals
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
def test_a_shorter_game_comes_from_the_weak_cities_so_that_none_dies(tmp_path):
    wish = {"targets.median_minutes": "60..82"}
    result = tune(set=wish, max_cards=8, lock="properties.all.price", out=tmp_path, games=100_000)
    assert row(result["targets"], metric="median_minutes")["after"] < 82
    assert {"Moscow", "New York"} <= set(result["changes"]["card"])
    assert result.meta["seldom_bought"] == []


@pytest.mark.slow
def test_cities_that_nobody_can_afford_do_not_use_up_the_cards(tmp_path):
    wish = {"targets.median_minutes": "40..60", "regions.north_america.price": 90_000}
    # With such low fees, three cards can shorten the game by enough to be worth a reprint.
    wish["cities.all.fees"] = "30%"
    result = tune(set=wish, max_cards=3, lock="properties.all.price", out=tmp_path, games=150_000)
    changed = set(result["changes"]["card"])
    assert changed and not changed & {"Toronto", "Los Angeles", "New York"}


def test_neglect_counts_the_properties_that_lose_their_buyers():
    before = np.array([0.95, 0.95, 0.95, 0.02])
    assert neglect(before, np.array([0.95, 0.6, 2, 0])) == 0
    # 0.3 of its buyers are left, which is half of the 0.6 that would do.
    assert neglect(before, np.array([0.95, 0.95, 0.25, 0])) == pytest.approx(0.5 / 4)


@pytest.mark.parametrize(
    ("cards", "prices", "left"),
    [(2, {"pacific": 810, "cairo": 150}, []), (1, {"pacific": 810}, ["Cairo"])],
)
def test_prices_move_while_cards_remain(cards, prices, left):
    space = Space(match().scenario, Wishes(max_cards=cards))
    assert space.reprice({15: 812.0, 2: 149.0}, {}) == left
    assert {key.split(".")[1]: price for key, price in space.repriced.items()} == prices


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
    wish = {"targets.median_minutes": "10..20"}
    result = tune(set=wish, max_cards=10, out=tmp_path, games=12_000)
    shunned = result.meta["seldom_bought"]
    assert shunned and not set(shunned) & set(result["changes"]["card"])
    assert any(", ".join(shunned) in note for note in result.notes)


@pytest.mark.parametrize(("bound", "fee"), [((), 3 * 290), (["cities.all.fees=..500%"], 5 * 290)])
def test_only_a_bound_lets_fees_more_than_triple(bound, fee):
    scenario = match().scenario
    space = Space(scenario, Wishes(bound=[Bound.parse(each) for each in bound]))
    space.rank_cities([field for field in scenario.board if field.kind == Kind.CITY])
    changes = space.changes(np.array([9.0, 9.0, -9.0]))
    assert (changes["cities.lagos.fee_2"], changes["cities.lagos.price"]) == (fee, 90)


def test_losing_a_target_that_was_met_weighs_three_times_as_much():
    def at(*changes):
        each = played(match("targets.median_minutes=60..120", *changes), 200)
        return {each.table: each}

    met, short = at(), at("house.end_after_out=1")
    (minutes,) = (each.interval(Metric.MEDIAN_MINUTES).value for each in short.values())
    scenario = match("targets.median_minutes=60..120").scenario
    lost, never_met = (Goals(scenario, x).shortfall(short, room=False).value for x in (met, short))
    assert never_met == pytest.approx(OWN_TARGET_WEIGHT * np.log1p((60 - minutes) / 60))
    assert lost >= 3 * never_met
