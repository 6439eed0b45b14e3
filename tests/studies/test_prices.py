import warnings

import numpy as np
import pytest

import wcsim
from tests.playing import row
from wcsim.stats.estimates import Interval
from wcsim.studies.worth.prices import _against_board

CHEAP, DEAR = "Mumbai", "Singapore"
GAMES = 120_000
BALANCED = {"bots": "balanced"}  # the experiment is the same for any bot, and these are faster


@pytest.fixture(scope="module")
def planted():
    return wcsim.prices(
        set={f"cities.{CHEAP}.price": "33%", f"cities.{DEAR}.price": "300%"},
        **BALANCED,
        games=GAMES,
    )


def test_planted_faults_are_the_most_out_of_line(planted):
    names = planted["out_of_line"]["name"].tolist()
    assert CHEAP in names[:3] and DEAR in names[-3:]
    cheap, dear = (row(planted["prices"], name=name) for name in (CHEAP, DEAR))
    assert (cheap["verdict"], dear["verdict"]) == ("underpriced", "overpriced")


@pytest.mark.slow
def test_a_fair_price_does_not_follow_the_printed_one(planted):
    usual = wcsim.prices(**BALANCED, games=50_000, seed=2)["prices"]
    for name in CHEAP, DEAR:
        before, after = row(usual, name=name), row(planted["prices"], name=name)
        assert abs(after["fair_price"] - before["fair_price"]) < abs(
            after["price"] - before["price"]
        )
        assert not after["fair_price_low"] > before["fair_price_high"]
        assert not after["fair_price_high"] < before["fair_price_low"]


def test_the_table_is_ranked_by_fair_price_over_price(planted):
    table = planted["prices"]
    assert len(table) == 31
    assert (table["fair_price"] / table["price"]).is_monotonic_decreasing


@pytest.mark.slow
def test_a_break_even_beyond_the_prices_tried_is_that_bound_and_flagged():
    table = wcsim.prices(set={"oceans.fees": "9000;9000;9000;9000"}, **BALANCED, games=50_000)[
        "prices"
    ]
    beyond = table[table["flag"].str.contains("above the prices tried", na=False)]
    assert len(beyond) and set(beyond["name"]) <= {
        "Atlantic",
        "Pacific",
        "Indian Ocean",
        "Arctic Ocean",
    }
    assert set(beyond["verdict"]) == {"underpriced"} and beyond["fair_price_high"].isna().all()
    assert beyond["fair_price"].between(1400, 1700).all()


def test_only_a_board_with_prices_has_a_typical_ratio(planted):
    assert (
        f"typically {planted.meta['typical_ratio']:.2f} times" in planted["prices"].attrs["caption"]
    )
    free = {f"{kind}.all.price": 0 for kind in ("cities", "oceans", "influences")}
    with warnings.catch_warnings(action="ignore", category=UserWarning):
        caption = wcsim.prices(set=free, games=300, **BALANCED)["prices"].attrs["caption"]
    assert "typically" not in caption and "nan" not in caption


def test_with_too_few_games_nothing_is_claimed():
    result = wcsim.prices(games=20)
    table = result["prices"]
    assert result.notes[0].startswith("Too few games to judge 31 of 31 prices.")
    assert set(table["verdict"]) == {"not measured"} and table["fair_price"].isna().all()


@pytest.mark.parametrize(
    ("fair", "usual", "verdict"),
    [
        ((600, 560, 640), (300, 270, 330), "cheap"),
        ((600, 560, 640), (300, 100, 580), "cannot tell"),
        ((330, 325, 335), (300, 295, 305), "in line"),
        ((100, np.nan, 150), (300, 270, 330), "dear"),
    ],
)
def test_out_of_line_means_clear_of_the_error_of_the_boards_median(fair, usual, verdict):
    assert _against_board(Interval(*fair), Interval(*fair), Interval(*usual)) == verdict
