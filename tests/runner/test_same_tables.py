"""The tables depend on the scenario, bots, seed and games, and on nothing else."""

import json
import tracemalloc

import pandas as pd
import pytest

import wcsim
from tests.runner.program import (
    assert_same_tables,
    posix_only,
    printed,
    run,
    started,
    wait_until,
)
from wcsim.api.options import match_of
from wcsim.errors import InputError, result_so_far
from wcsim.runner.runner import Runner
from wcsim.runner.storing.saved import load_run
from wcsim.runner.workers.pool import Pool

MIXED = {"bots": "balanced,warlord,random,trader", "seed": 5}


@pytest.fixture(scope="module")
def reference():
    return wcsim.simulate(games=700, jobs=1, **MIXED)


def stop_at(games):
    def look(done):
        if done >= games:
            raise KeyboardInterrupt

    return look


@pytest.mark.parametrize(("jobs", "size"), [(2, 700), (7, 13), (1, 61), (3, 62)])
def test_jobs_and_chunks_change_nothing(reference, monkeypatch, jobs, size):
    monkeypatch.setattr("wcsim.runner.runner._first_chunk_size", lambda match: 1)
    monkeypatch.setattr("wcsim.runner.runner._next_chunk_size", lambda chunk: size)
    assert_same_tables(wcsim.simulate(games=700, jobs=jobs, **MIXED), reference)


def test_a_fresh_process_plays_the_same_games(reference, here):
    options = ("--games", 700, "--bots", MIXED["bots"], "--seed", 5, "--out", "a.run")
    done = run("simulate", *options, "--format", "json", folder=here)
    assert printed(done)["meta"]["turns"] == reference.meta["turns"]
    assert_same_tables(wcsim.show("a.run"), reference)


def test_another_seed_plays_other_games(reference):
    assert wcsim.simulate(games=700, **MIXED | {"seed": 6}).meta["turns"] != reference.meta["turns"]


@pytest.mark.parametrize("games", [1, 60, 61, 257])
def test_outcomes_add_up_to_the_games_asked_for(games, here):
    result = wcsim.simulate(games=games, games_csv="games.csv", out="a.run")
    assert result["outcomes"]["games"].sum() == result.meta["games"] == games
    assert result["seats"]["win_rate"].sum() == pytest.approx(1)
    assert pd.read_csv("games.csv")["game"].tolist() == list(range(1, games + 1))
    assert load_run(here / "a.run").games == games


def test_the_csv_of_games_gives_the_tables_figures(reference, here):
    wcsim.simulate(games=700, games_csv="games.csv", **MIXED)
    rows, seats = pd.read_csv("games.csv"), range(1, 5)
    assert rows["turns"].sum() == reference.meta["turns"]
    by_seat = [rows[f"win_share_{seat}"].mean() for seat in seats]
    assert by_seat == pytest.approx(reference["seats"]["win_rate"].tolist())
    by_bot = [
        sum(rows[f"win_share_{seat}"][rows[f"bot_{seat}"] == bot].sum() for seat in seats) / 700
        for bot in seats
    ]
    assert by_bot == pytest.approx(reference["bots"]["win_rate"].tolist())


def test_an_extended_run_is_the_long_run(reference, here):
    wcsim.simulate(games=700, games_csv="whole.csv", **MIXED)
    wcsim.simulate(games=45, out="a.run", games_csv="a.csv", **MIXED)
    extended = wcsim.simulate(games=700, out="a.run", games_csv="a.csv", resume=True, **MIXED)
    assert_same_tables(extended, reference)
    assert (here / "a.csv").read_bytes() == (here / "whole.csv").read_bytes()


@posix_only
def test_a_run_killed_and_resumed_is_the_uninterrupted_run(here):
    saved, rows = here / "a.run", here / "a.csv"
    files = ("--out", saved, "--games-csv", rows)
    with started("simulate", "--games", 10**8, "--jobs", 1, *files, folder=here) as child:
        wait_until(saved.exists, child)
        size = rows.stat().st_size
        wait_until(lambda: rows.stat().st_size > size, child)
        child.kill()
    assert wcsim.show(saved).meta["partial"]
    with rows.open("ab") as file:
        file.write(b"999999,last_sta")
    games = load_run(saved).games + 500
    resumed = wcsim.simulate(games=games, out=saved, games_csv=rows, resume=True)
    assert_same_tables(resumed, wcsim.simulate(games=games, games_csv="whole.csv"))
    assert rows.read_bytes() == (here / "whole.csv").read_bytes()


def test_resume_alone_finishes_what_was_planned(reference, here, watching, small_chunks):
    with watching(stop_at(300)), pytest.raises(KeyboardInterrupt) as stop:
        wcsim.simulate(games=700, out="a.run", **MIXED)
    assert "Partial run: it stopped after 200 games of 700." in result_so_far(stop.value).notes
    assert_same_tables(wcsim.simulate(out="a.run", resume=True, **MIXED), reference)


@pytest.fixture(scope="module")
def precise():
    return wcsim.simulate(precision=0.022, jobs=1, **MIXED)


def widest(result):
    rates = pd.concat([result["seats"], result["bots"]])
    rate = rates["win_rate"]
    return max((rates["win_rate_high"] - rate).max(), (rate - rates["win_rate_low"]).max())


def test_precision_plays_until_the_intervals_are_that_narrow(precise):
    assert 0.018 < widest(precise) <= 0.022
    assert not precise.meta["partial"]
    assert_same_tables(wcsim.simulate(precision=0.022, jobs=3, **MIXED), precise)
    assert_same_tables(wcsim.simulate(games=precise.meta["games"], **MIXED), precise)


@pytest.mark.parametrize("moment", [500, 1001])
def test_precision_ends_at_the_same_game_after_an_interruption(
    precise, here, watching, small_chunks, moment
):
    with watching(stop_at(moment)), pytest.raises(KeyboardInterrupt):
        wcsim.simulate(precision=0.022, out="a.run", **MIXED)
    assert "before reaching its precision" in " ".join(wcsim.show("a.run").notes)
    assert_same_tables(wcsim.simulate(out="a.run", resume=True, **MIXED), precise)
    assert_same_tables(wcsim.simulate(precision=0.022, out="a.run", resume=True, **MIXED), precise)


@pytest.mark.parametrize("games", [1, 300])
def test_a_precision_that_the_games_do_not_reach_is_noted(here, games):
    played = wcsim.simulate(precision=0.001, games=games, out="a.run")
    assert played.meta["games"] == games
    assert played.notes[-1].startswith(f"Precision not reached: after {games} games it is 0.")
    assert wcsim.show("a.run").notes == played.notes
    json.dumps(played.meta, allow_nan=False)


@pytest.mark.parametrize("precision", [0, -0.01, 0.5, 1, float("nan")])
def test_an_impossible_precision_is_refused(precision):
    with pytest.raises(InputError, match=r"^precision: "):
        wcsim.simulate(precision=precision)


def test_memory_does_not_grow_with_games(small_chunks):
    match, runner = match_of("standard", {"set": ["rules.round_cap=10"]}), Runner(Pool(1))

    def peak(games):
        tracemalloc.start()
        try:
            runner.play(match, games)
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    runner.play(match, 1)
    assert peak(5000) < 1.1 * peak(500)
