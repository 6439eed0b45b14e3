"""`progress=` and `cancel=`."""

import sys
import threading
import time
from pathlib import Path

import pytest

import wcsim
from tests.runner.program import assert_same_tables
from wcsim.runner.workers.pool import Pool

LOG = Path(__file__).parents[2] / "examples" / "playtests.csv"
CALLS = {
    "simulate": {"games": 300, "out": "a.run", "games_csv": "a.csv"},
    "replay": {},
    "batch": {"scenarios": ["standard", "portfolio"], "games": 20},
    "compare": {"games": 20},
    "sweep": {"vary": {"start.cash": [900, 1200]}, "games": 20},
    "sensitivity": {"metrics": "mean_rounds", "games": 1},
    "prices": {"games": 200},
    "tune": {"out": "tuned", "games": 300},
    "ideas": {
        "games": 2,
        "players": 2,
        "set": ["rules.victory=portfolio", "rules.portfolio_rounds=2"],
    },
    "tournament": {"games": 2},
    "train": {"out": "bot.toml", "games": 60},
    "mechanics": {"games": 2},
    "playtests": {"file": LOG, "games": 100},
    "write_report": {"quick": True, "games": 20},
    "globe": {"games": 4, "depth": 1},
}
LEARNING = ("prices", "mechanics", "tune", "ideas", "playtests")
SLOW_BOT = """
import time

def slow(table, me):
    time.sleep(0.1)
"""


def playing_threads():
    def is_playing(frame):
        return frame is not None and (
            frame.f_code.co_name == "_attempt" or is_playing(frame.f_back)
        )

    return [frame for frame in sys._current_frames().values() if is_playing(frame)]


@pytest.mark.parametrize("name", CALLS)
def test_progress_rises_to_the_games_played(name, here):
    # Practice counts in the progress too; tests/bots/test_learning.py has that.
    seen, options = [], CALLS[name] | ({"bots": "balanced"} if name in LEARNING else {})
    result = getattr(wcsim, name)(**options, progress=lambda *counts: seen.append(counts))
    assert seen[-1] == (result.meta["games"],) * 2
    assert [done for done, _ in seen] == sorted(done for done, _ in seen)
    assert len(seen) > 1 and all(done <= expected for done, expected in seen)


@pytest.mark.parametrize("name", CALLS)
def test_a_call_that_is_cancelled_already_does_nothing(name, here):
    cancel, before = threading.Event(), set(here.iterdir())
    cancel.set()
    with pytest.raises(wcsim.Cancelled) as caught:
        getattr(wcsim, name)(
            **CALLS[name], cancel=cancel, progress=lambda *_: pytest.fail("played")
        )
    assert set(here.iterdir()) == before and caught.value.result is None


@pytest.mark.parametrize("name", CALLS)
def test_cancelling_at_the_first_progress(name, here):
    cancel = threading.Event()
    with pytest.raises(wcsim.Cancelled):
        getattr(wcsim, name)(**CALLS[name], cancel=cancel, progress=lambda *_: cancel.set())


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("simulate", {"bots": "slow.py:slow", "jobs": 1}),
        ("simulate", {"bots": "slow.py:slow", "jobs": 2}),
        ("simulate", {"bots": "lookahead", "jobs": 2}),
        ("replay", {"bots": "slow.py:slow"}),
        ("globe", {"depth": 8, "circles": 11, "jobs": 2}),
        ("globe", {"depth": 8, "circles": 11, "game": 1}),
    ],
)
def test_slow_games_stop_promptly_and_leave_no_thread_playing(name, options, here):
    Path("slow.py").write_text(SLOW_BOT)
    # Compiling cannot be cancelled.
    wcsim.globe(game=1, depth=1) if name == "globe" else wcsim.replay()
    cancel, when = threading.Event(), []

    def cancel_in_play():
        while not playing_threads():
            time.sleep(0.01)
        time.sleep(0.3)
        when.append(time.monotonic())
        cancel.set()

    threading.Thread(target=cancel_in_play, daemon=True).start()
    with pytest.raises(wcsim.Cancelled):
        getattr(wcsim, name)(**options, cancel=cancel)
    assert time.monotonic() - when[0] < 2
    assert playing_threads() == []


@pytest.mark.parametrize("jobs", [1, 2])
def test_work_that_never_answers_does_not_hold_up_the_pool(jobs):
    cancel, released = threading.Event(), threading.Event()

    def stuck(_):
        cancel.set()
        released.wait(20)

    started = time.monotonic()
    with pytest.raises(wcsim.Cancelled), Pool(jobs, cancel=cancel) as pool:
        list(pool.map(stuck, range(9)))
    released.set()
    assert time.monotonic() - started < 5


def test_a_cancelled_run_keeps_its_games_and_resumes(here, small_chunks):
    cancel, files = threading.Event(), {"out": "a.run", "games_csv": "a.csv"}
    with pytest.raises(wcsim.Cancelled) as caught:
        wcsim.simulate(
            games=900, **files, cancel=cancel, progress=lambda done, _: done >= 300 and cancel.set()
        )
    assert caught.value.result.meta["games"] == wcsim.show("a.run").meta["games"] == 300
    assert_same_tables(wcsim.simulate(**files, resume=True), wcsim.simulate(games=900))


def test_a_cancelled_batch_keeps_its_rows_and_goes_no_further():
    cancel = threading.Event()
    with pytest.raises(wcsim.Cancelled) as caught:
        wcsim.batch(
            ["standard"] * 3,
            games=20,
            cancel=cancel,
            progress=lambda done, _: done > 20 and cancel.set(),
        )
    assert caught.value.result["batch"]["status"].tolist() == ["ok"]


def test_the_report_of_a_saved_run_can_be_cancelled_while_it_is_drawn(here, monkeypatch):
    wcsim.simulate(games=20, out="a.run")
    cancel = threading.Event()
    monkeypatch.setattr("wcsim.report.folder.render_html", lambda view: cancel.set())
    with pytest.raises(wcsim.Cancelled):
        wcsim.write_report("a.run", cancel=cancel)
    assert not Path("reports").exists()
