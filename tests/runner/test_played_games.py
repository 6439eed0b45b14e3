"""Nothing is played twice, and a kept answer equals a fresh one."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from pandas.testing import assert_frame_equal

import wcsim
from tests.playing import match
from wcsim.api.live import compare_live
from wcsim.native import cache
from wcsim.runner import runner as runner_module
from wcsim.runner.runner import Runner
from wcsim.runner.storing import played
from wcsim.runner.storing.played import name_of

SHORT = {"rules.victory": "portfolio", "rules.portfolio_rounds": 10}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """Of the kept games. The machine code stays where it is."""
    real = played.PlayedGames.__init__

    def elsewhere(self):
        real(self)
        self._folder = tmp_path / "games"

    monkeypatch.setenv("WCSIM_GAMES_MB", "50")
    monkeypatch.setattr(played.PlayedGames, "__init__", elsewhere)
    return tmp_path / "games"


@pytest.fixture
def orders(monkeypatch):
    """The games that were really played, as match and numbers."""
    seen, real = [], runner_module.Order

    def noted(table, numbers, *rest):
        seen.append((table, numbers))
        return real(table, numbers, *rest)

    monkeypatch.setattr(runner_module, "Order", noted)
    return seen


def games_in(orders):
    return sum(len(numbers) for _, numbers in orders)


def test_a_kept_answer_equals_a_fresh_one(folder, orders, monkeypatch):
    def ask():
        return wcsim.compare(set=SHORT | {"house.auction": "yes"}, games=150)

    first, _ = ask(), orders.clear()
    again = ask()
    assert not orders
    monkeypatch.setenv("WCSIM_GAMES_MB", "0")
    fresh = ask()
    assert orders
    for result in again, fresh:
        assert_frame_equal(result["differences"], first["differences"], check_exact=True)
        assert result.notes == first.notes
        assert result.meta | {"seconds": 0} == first.meta | {"seconds": 0}


def test_compare_the_workbench_and_the_report_share_a_baseline(folder, orders, tmp_path):
    game = wcsim.load(set=SHORT | {"analysis.bots": "family; balanced"})
    wcsim.compare(game, set="start.cash=900", games=300)
    orders.clear()
    compare_live(game, wcsim.load(game, set="start.cash=800"), {"games": 300}, lambda look: None)
    old = [(x.lineup, numbers) for x, numbers in orders if x.scenario.start.cash == 1700]
    assert {bots for bots, _ in old} == {"family"} and games_in(old) == 300
    orders.clear()
    wcsim.write_report(game, out=tmp_path / "report", quick=True, games=2000)
    assert not [x for x, _ in orders if x.lineup == "family" and x.seed == 1]


def test_twice_the_games_play_only_the_second_half(folder, orders):
    list(Runner().play_each([match()], 100))
    (longer,) = Runner().play_each([match()], 200)
    assert games_in(orders) == 200
    whole = Runner().play(match(), 200)
    for name in "wars", "seat_wins", "finished_in_turns", "peak_corpz":
        assert np.array_equal(longer.blocks[name], whole.blocks[name])
    assert np.array_equal(longer.acquired, whole.acquired)


def test_a_damaged_file_is_played_again(folder, orders):
    first = Runner().play(match(), 70).cells
    (file,) = folder.iterdir()
    file.write_bytes(file.read_bytes()[:-5])
    assert np.array_equal(Runner().play(match(), 70).cells, first) and games_in(orders) == 140
    assert np.array_equal(Runner().play(match(), 70).cells, first) and games_in(orders) == 140


def test_a_folder_that_cannot_be_written_only_costs_time(folder):
    folder.write_text("a file in its place")
    assert Runner().play(match(), 10).games == 10


def test_all_that_changes_a_game_or_its_tallies_changes_its_name():
    taught = Runner().teacher.taught(match(bots="learned"))
    others = [
        *(match(x) for x in ("start.cash=900", "cities.cairo.border=9", "players.4.debt.loan=90")),
        *(
            match(f"analysis.{x}=7")
            for x in ("early_round", "seconds_per_turn", "long_wait_minutes")
        ),
        *(match(), match(seed=2), match(players=3), match(bots="warlord"), taught),
        taught.but(experts=taught.experts[::-1]),
        match().but(judge=taught.bots[0], experts=taught.experts),
        *(match().but(forbidden=(1,)), match().but(trials={1: (10,) * 5})),
    ]
    assert len(set(map(name_of, others))) == len(others)
    alike = match("targets.seat_gap=none", "analysis.players=3..5", "players.3.debt.loan=90")
    assert name_of(alike) == name_of(match())


def test_a_plug_in_is_always_played():
    assert (
        name_of(match(bots=f"{Path(__file__).parents[1]}/release/62bc634/plugin.py:plain")) is None
    )


def test_the_folder_stays_within_its_size(folder, monkeypatch):
    monkeypatch.setenv("WCSIM_GAMES_MB", "1")
    runner, written = Runner(), 0
    for seed in range(30):
        written += len(played.packed(runner.play(match(seed=seed), 122)))
        assert sum(each.stat().st_size for each in folder.iterdir()) <= 10**6
    assert written > 1.5 * 10**6


def test_two_processes_that_keep_the_same_games_agree(tmp_path, monkeypatch):
    Runner().play(match(), 1)
    for file in cache.cache_folder().glob("*.code"):
        (tmp_path / file.name).write_bytes(file.read_bytes())
    monkeypatch.setenv("WCSIM_CACHE", str(tmp_path))
    monkeypatch.setenv("WCSIM_GAMES_MB", "1")
    words = ["sweep", "--vary", "start.cash=1000..2000:20", "--games", "61", "--format", "csv"]
    command = [sys.executable, "-m", "wcsim", *words]
    both = [subprocess.Popen(command, stdout=subprocess.PIPE) for _ in range(2)]
    printed = [each.communicate()[0] for each in both]
    assert printed[0] == printed[1] == subprocess.check_output(command) != b""
    assert list((tmp_path / "games").iterdir())
