"""The tables of a run, against the single games and the exact odds."""

import numpy as np
import pytest

from tests.playing import match, row, run
from wcsim.analysis.summary import summarise
from wcsim.analysis.wealth import bin_edges
from wcsim.engine.measuring.standings import bin_of
from wcsim.engine.state.tally import WHOLE_WIN, Ending, Part
from wcsim.runner.simulator import Simulator

GAMES = 3000
FEW_GENERAL_CARDS = ("start.general_cards=0", "bonus.general_cards=0", "stoxx.small_set_cards=0")
CAP = "rules.round_cap=95"


@pytest.fixture(scope="module")
def tables():
    return summarise(run(CAP, games=GAMES))


@pytest.fixture(scope="module")
def games():
    return Simulator(match(CAP)).play(range(1, GAMES + 1))


def metric(tables, name):
    return row(tables["metrics"], metric=name)["value"]


def test_outcomes_and_seats_are_those_of_the_single_games(tables, games):
    assert tables["outcomes"]["games"].tolist() == np.bincount(games["ending"]).tolist()
    rates = games["win_share"][:, :4].mean(axis=0) / WHOLE_WIN
    assert tables["seats"]["win_rate"].tolist() == pytest.approx(rates)
    assert metric(tables, "seat_gap") == pytest.approx(np.ptp(rates))
    assert tables.meta["turns"] == games["turns"].sum()


def test_lengths_count_an_unfinished_game_as_the_cap_or_beyond(tables, games):
    finished = games["ending"] != Ending.UNFINISHED
    assert 0.5 < finished.mean() < 0.9
    assert metric(tables, "finished_share") == finished.mean()
    mean = row(tables["metrics"], metric="mean_rounds")
    assert np.isnan(mean["value"]) and 0 < games["rounds"].mean() - mean["value_low"] < 1
    assert metric(tables, "median_rounds") == pytest.approx(np.median(games["rounds"]), abs=0.5)
    minutes = np.where(finished, games["turns"] / 2, np.inf)
    assert metric(tables, "median_minutes") == pytest.approx(np.median(minutes), abs=0.5)
    longest = row(tables["metrics"], metric="p90_rounds")
    assert np.isnan(longest["value"]) and longest["value_low"] == 95
    assert row(tables["length"], round=60)["still_running"] == (games["rounds"] > 60).mean()
    assert any("unfinished" in note for note in tables.notes)


def test_the_wait_runs_from_the_first_elimination_to_the_end():
    games, tables = Simulator(match()).play(range(1, 201)), summarise(run(games=200))
    with_out = games[games["first_out_round"] > 0]
    wait = (with_out["rounds"] - with_out["first_out_round"]).mean()
    assert metric(tables, "first_out_wait") == pytest.approx(wait)


def test_the_early_leader_is_the_richest_after_the_early_round():
    from wcsim.engine.rules.victory import portfolio

    simulator, wins = Simulator(match()), 0
    for number in range(1, 201):
        leader = None
        for game in simulator.turns(number):
            if leader is None and game.table.round == 11:
                values = [portfolio(game.table, each) for each in game.table.players[:4]]
                leader = values.index(max(values))
        wins += game.outcome.win_share[leader] / WHOLE_WIN
    assert metric(summarise(run(games=200)), "early_leader_wins") == pytest.approx(wins / 200)


@pytest.mark.parametrize("place", [1, 2])
def test_final_portfolios_match_the_single_games(tables, games, place):
    values = games["portfolio"][games["place"] == place]
    found = row(tables["portfolio"], round="end", place=str(place))
    assert found["mean"] == pytest.approx(values.mean())
    assert sum(found[part.word] for part in Part) == pytest.approx(found["mean"])
    for percent in 10, 50, 90:
        exact = np.percentile(values, percent)
        assert found[f"p{percent}_low"] <= exact <= found[f"p{percent}_high"]
        assert found[f"p{percent}"] == pytest.approx(exact, rel=0.02)


def test_every_value_falls_between_the_edges_of_its_bin():
    edges = bin_edges(10)
    for value in [*range(-2400, 3000, 7), 65_432, 150_000]:
        assert edges[bin_of(value, 10)] <= value < edges[bin_of(value, 10) + 1]


@pytest.mark.parametrize("bots", ["balanced", "random", "warlord"])
@pytest.mark.parametrize(
    ("name", "column", "count"),
    [
        ("border", "probability", "rolls"),
        ("border_cities", "crossed", "dice"),
        ("combat", "capture", "wars"),
        ("attacks", "probability", "attacks"),
        ("influence", "probability", "visits"),
    ],
)
def test_simulated_dice_agree_with_the_exact_value_whatever_the_bots_choose(
    bots, name, column, count
):
    # Few wars begin with no General card on either side, and only those have an exact value.
    games = 10_000 if name == "combat" else GAMES
    overrides = FEW_GENERAL_CARDS if name == "combat" else ()
    table = summarise(run(*overrides, bots=bots, games=games))[name].dropna(subset="exact")
    table = table[table[count] >= 100]
    spread = np.sqrt(table["exact"] * (1 - table["exact"]) / table[count]) + 1e-6
    inside = table["exact"].between(table[f"{column}_low"] - 1e-6, table[f"{column}_high"] + 1e-6)
    assert len(table) >= 5
    assert ((table[column] - table["exact"]).abs() / spread).max() < 4.5
    assert inside.mean() >= 0.8


def test_random_play_captures_less_than_best_play():
    combat = summarise(run(bots="random", games=GAMES))["combat"]
    found = row(combat, army=3, garrison=2, cards=False)
    assert found["best_play"] == pytest.approx(96905 / 186624)
    assert found["capture_high"] < found["best_play"]


def test_the_banks_books_explain_the_final_cash(tables):
    bank, final = tables["bank"], row(tables["portfolio"], round="end", place="all")
    assert bank["from_bank"].sum() - bank["to_bank"].sum() == pytest.approx(
        4 * (final["cash"] - 1700)
    )


def test_what_cannot_happen_to_a_property_is_missing_not_0(tables):
    media, ocean = (row(tables["properties"], name=name) for name in ("Media", "Pacific"))
    assert np.isnan([media["fees"], media["captures"], ocean["converted"]]).all()
    assert media["converted"] > 0 and ocean["fees"] > 0


@pytest.mark.parametrize("overrides", [(), ("rules.round_cap=1", "start.corpz=0", "start.cash=0")])
def test_one_game_gives_every_table(overrides):
    result = summarise(run(*overrides, games=1, players=2))
    assert result["outcomes"]["games"].sum() == 1
    assert np.isnan(row(result["metrics"], metric="mean_rounds")["value_high"])


def test_a_board_that_the_bots_will_not_buy_says_so():
    assert any("too dear" in note for note in summarise(run("cities.all.fees=10%", games=40)).notes)
