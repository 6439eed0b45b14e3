import json
import os
import signal
import subprocess
import sys
import threading
import time
from collections import Counter

import pytest

import wcsim
from tests.cli.program import call
from wcsim.report.exports import result_json


@pytest.fixture
def run(capsys):
    return lambda line: (call("globe", *line.split()), *capsys.readouterr())


def tables(**options):
    return json.loads(result_json(wcsim.globe(**options)))["tables"]


def test_the_tables_agree_with_each_other(run):
    status, out, _ = run("--games 200 --bots random --format json")
    meta, found = json.loads(out).values()
    counts = {row["result"]: row["games"] for row in found["outcomes"]}
    assert (status, list(counts), sum(counts.values())) == (0, ["red", "blue", "draw"], 200)
    assert sum(row["games"] for row in found["draws"]) == counts["draw"]
    assert sum(row["games"] for row in found["openings"]) == 200
    lead = (counts["red"] - counts["blue"]) / 200
    assert sum(row["red_lead"] for row in found["effects"]) == pytest.approx(lead)
    cut_off = sum(row["share"] for row in found["draws"] if row["reason"].startswith("limit"))
    assert found["survival"][-1]["running"] == pytest.approx(cut_off)
    assert [row["mirror_of"] for row in found["swaps"]] == [None, None, "first_move", "nothing"]
    assert meta["games"] == 2 * 200 + 2 * 20 * len(found["checks"])
    assert meta.keys() >= {"version", "scenario", "seed", "turns", "seconds"}


def test_a_check_is_the_run_that_it_names():
    checks = {row["changed"]: row for row in tables(games=50, depth=1, circles=3)["checks"]}
    assert list(checks)[-3:] == ["depth 2", "runner value 1", "runner value 2.25"]
    alone = tables(games=5, depth=1, circles=4, checks=False)
    assert checks["circles 4"]["army"] == alone["effects"][1]["red_lead"]


def test_jobs_change_nothing_but_the_seed_does():
    options = {"games": 70, "bots": "search,random", "depth": 1, "circles": 3, "checks": False}
    one = tables(jobs=1, **options)
    assert one == tables(jobs=3, **options)
    assert one != tables(seed=2, **options)


def test_a_replay_is_the_game_of_the_run():
    replays = [wcsim.globe(game=number, bots="random").meta for number in range(1, 21)]
    study = wcsim.globe(games=20, bots="random", checks=False)
    endings = Counter(meta["ending"] for meta in replays)
    assert list(study["outcomes"]["games"][:2]) == [endings["red_mates"], endings["blue_mates"]]
    assert study["length"]["mean_moves"][0] == sum(meta["turns"] for meta in replays) / 20


def test_the_starting_position_is_drawn(run):
    lines = run("--board --circles 3 --twist 1")[1].splitlines()
    assert lines[1:7] == [
        "     a  b  c  d  e  f  g",
        "  N           H",
        "  1  B  R  B  R  B  R  B",
        "  2  .  .  .  .  .  .  .",
        "  3  r  r  b  r  b  r  b",
        "  S           h",
    ]


def test_a_replay_tells_and_draws_each_move(run):
    out = run("--game 1 --head-must-move")[1]
    (move,) = wcsim.globe(game=1, head_must_move=True)["moves"].to_dict("records")
    assert f"on {move['from']} takes the {move['captures'].title()} on {move['to']}." in out
    assert "Check. Mate: Red wins." in out
    assert f"({move['piece'][0].upper()})" in out


@pytest.mark.parametrize("form", ["table", "csv", "json", "markdown"])
@pytest.mark.parametrize("line", ["--games 1 --bots random", "--board", "--game 1 --move-limit 2"])
def test_every_output_owns_up_to_the_reconstruction(run, line, form):
    status, out, err = run(f"{line} --format {form}")
    assert (status, "geometry is a reconstruction" in out + err) == (0, True)


@pytest.mark.parametrize(
    "line",
    [
        "--games 0",
        "--game 0",
        "--seed -1",
        "--jobs 0",
        "--circles 2",
        "--circles 13",
        "--twist 7",
        "--move-limit 2001",
        "--bots balanced",
        "--bots random,random,random",
        "--depth 0",
        "--depth 2,deep",
        "--depth 2 --bots random",
        "--runner-value nan",
        "--games 5 --game 1",
        "--game 1 --board",
    ],
)
def test_a_bad_option_is_named(run, line):
    status, out, err = run(line)
    assert (status, out) == (2, "")
    assert err.startswith(f"error: {line.split()[0]}: ")


@pytest.mark.skipif(os.name == "nt", reason="sends SIGINT")
@pytest.mark.parametrize("options", [{"jobs": 1}, {"jobs": 2}, {"game": 1}])
def test_ctrl_c_stops_even_a_deep_search(options):
    wcsim.globe(game=1, move_limit=1)
    threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
    started = time.perf_counter()
    with pytest.raises(KeyboardInterrupt):
        wcsim.globe(depth=8, circles=11, **options)
    assert time.perf_counter() - started < 2
    time.sleep(0.2)
    busy = time.process_time()
    time.sleep(0.2)
    assert time.process_time() - busy < 0.1


INTERRUPTS_ITSELF = """
import os, signal, sys, threading, wcsim
from wcsim.cli.main import main
wcsim.globe(game=1, move_limit=1)
threading.Timer(0.5, os.kill, (os.getpid(), signal.SIGINT)).start()
sys.argv = "wcsim globe --depth 8 --circles 11 --jobs 8".split()
main()
"""


@pytest.mark.skipif(os.name == "nt", reason="sends SIGINT")
def test_ctrl_c_ends_the_program_without_a_crash():
    done = subprocess.run([sys.executable, "-c", INTERRUPTS_ITSELF], capture_output=True)
    assert (done.returncode, done.stdout, done.stderr.strip()) == (130, b"", b"")


def test_a_handful_of_games_gives_no_length():
    length = wcsim.globe(games=3, bots="random", checks=False)["length"]
    assert length["mean_moves"].isna().all()


def test_the_notes_say_when_the_games_follow_few_lines():
    notes = wcsim.globe(games=30, depth=2, checks=False).notes
    assert notes[0].startswith("Red wins more often")
    assert notes[1].startswith("Red opens every game with")


@pytest.mark.parametrize(
    ("code", "unwanted"),
    [
        ("import wcsim.cli.main, wcsim.api.runs", "wcsim.globe_chess"),
        ("import wcsim.api.globe", "wcsim.engine"),
    ],
)
def test_the_two_games_do_not_load_each_other(code, unwanted):
    script = f"{code}; import sys; print({unwanted!r} in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "False"
