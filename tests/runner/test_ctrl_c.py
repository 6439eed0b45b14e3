"""Ctrl-C, sent to the real program. Each of these would otherwise play for hours."""

import pytest

import wcsim
from tests.runner.program import (
    assert_same_tables,
    ctrl_c,
    environment,
    posix_only,
    printed,
    started,
    wait_until,
)

pytestmark = posix_only
FOR_HOURS = ("--games", 10**9, "--format", "json")

STUCK = """
import pathlib, time

def stuck(table, me):
    if pathlib.Path("playing").exists():
        pathlib.Path("stuck").touch()
        time.sleep(1000)
"""


def assert_quiet_end(done):
    assert done.returncode == 130
    assert [line for line in done.stderr.splitlines() if line and "Compiling" not in line] == []


@pytest.mark.parametrize(
    ("bots", "jobs"),
    [
        ("balanced", 1),
        ("balanced", 4),
        ("mine.py:plain", 1),
        ("mine.py:plain", 2),
        ("lookahead,balanced", 2),
    ],
)
def test_what_was_played_is_printed_and_kept(here, bots, jobs):
    options = ("--bots", bots, "--jobs", jobs, "--out", "a.run", "--games-csv", "a.csv")
    with started("simulate", *options, *FOR_HOURS, folder=here) as child:
        wait_until((here / "playing").exists, child)
        done = ctrl_c(child)
    assert_quiet_end(done)
    meta, kept = printed(done)["meta"], wcsim.show("a.run")
    assert meta["partial"] and kept.meta["partial"]
    assert any(note.startswith("Partial run") for note in meta["notes"])
    assert len((here / "a.csv").read_text().splitlines()) - 1 == meta["games"]
    assert_same_tables(kept, wcsim.simulate(games=meta["games"], bots=bots))


def test_a_bot_that_never_answers_does_not_hold_up_the_end(here):
    (here / "stuck.py").write_text(STUCK)
    with started("simulate", "--bots", "stuck.py:stuck", *FOR_HOURS, folder=here) as child:
        wait_until((here / "stuck").exists, child)
        done = ctrl_c(child)
    assert done.returncode == 130 and "Traceback" not in done.stderr
    assert "warning: bot 'stuck', asked " in done.stderr and "stuck.py, line 7" in done.stderr
    assert printed(done)["meta"]["partial"]


def test_during_the_first_compile_nothing_is_left_or_overwritten(here):
    (here / "a.csv").write_text("earlier")
    options = ("--out", "a.run", "--games-csv", "a.csv", "--force", *FOR_HOURS)
    env = environment(WCSIM_CACHE=here / "cache")
    with started("simulate", *options, folder=here, env=env) as child:
        assert child.stderr.readline().startswith("Compiling")
        done = ctrl_c(child)
    assert_quiet_end(done)
    assert done.stdout == ""
    assert sorted(each.name for each in here.iterdir()) == ["a.csv", "mine.py"]
    assert (here / "a.csv").read_text() == "earlier"


def test_a_study_ends_without_figures(here):
    with started("compare", "standard", "advanced", *FOR_HOURS, folder=here) as child:
        wait_until((here / "playing").exists, child)
        done = ctrl_c(child)
    assert_quiet_end(done)
    assert done.stdout == ""
