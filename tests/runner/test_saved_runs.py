"""Saved runs that are damaged, foreign or cannot be written. None may harm what is stored."""

import errno
import io
import json
import random
import shutil
import zipfile
from pathlib import Path

import numpy as np
import pytest

import wcsim
from tests.runner.program import BOTS, assert_same_tables, run
from wcsim.engine import RULES_VERSION
from wcsim.errors import InputError, WcsimError, result_so_far
from wcsim.runner.simulator import BotError
from wcsim.runner.storing.saved import load_run


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    folder = tmp_path_factory.mktemp("original")
    wcsim.simulate(games=100, out=folder / "a.run", games_csv=folder / "a.csv")
    return folder


@pytest.fixture
def saved(original, here):
    shutil.copytree(original, here, dirs_exist_ok=True)
    return here / "a.run"


def contents(folder):
    return {each.name: each.read_bytes() for each in folder.iterdir() if each.is_file()}


def rewrite(path, name, change):
    """`change` gives the entry's new bytes, or None to leave it out."""
    with zipfile.ZipFile(path) as archive:
        entries = {each: archive.read(each) for each in archive.namelist()}
    entries[name] = change(entries[name])
    with zipfile.ZipFile(path, "w") as archive:
        for each, data in entries.items():
            if data is not None:
                archive.writestr(each, data)


def edit_header(path, **changes):
    rewrite(path, "run.json", lambda text: json.dumps(json.loads(text) | changes))


def npy(array):
    file = io.BytesIO()
    np.save(file, array)
    return file.getvalue()


def assert_refused(folder, message, **options):
    before = contents(folder)
    with pytest.raises(InputError, match=message):
        wcsim.simulate(**{"games": 200, "out": "a.run", "resume": True} | options)
    assert contents(folder) == before


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"scenario": "advanced"}, "another scenario"),
        ({"set": ["start.cash=2010"]}, "another scenario"),
        ({"bots": "warlord", "force": True}, "other bots"),
        ({"players": 3}, "4 players, not 3"),
        ({"seed": 2}, r"seed 1, not 2. It began as:\n  wcsim simulate standard"),
        ({"games": 50}, "has 100 games already"),
        ({"out": "b.run"}, "no such file"),
        ({"out": None}, "needs out"),
        ({"out": "."}, "is a folder"),
        ({"out": "a.csv"}, "is not a saved run"),
        ({"resume": False}, "a.run: exists already"),
        ({"resume": False, "out": "b.run", "games_csv": "a.csv"}, "a.csv: exists already"),
        ({"games_csv": "./a.run"}, "another file than out"),
        ({"games_csv": "b.csv"}, "does not hold the run's first 100 games"),
        ({"games_csv": "mine.py"}, "does not hold"),
        ({"games_csv": "."}, "is a folder"),
    ],
)
def test_what_does_not_fit_the_run_is_refused(saved, options, message):
    assert_refused(saved.parent, message, **options)


def test_another_rules_version_is_shown_with_a_note_but_not_resumed(saved):
    edit_header(saved, rules_version=RULES_VERSION - 1, version="0.0.1")
    assert_refused(saved.parent, f"rules version {RULES_VERSION - 1}, not {RULES_VERSION}")
    shown = wcsim.show(saved)
    assert shown.notes[-1].startswith("Played under rules version")
    assert shown.meta["version"] == "0.0.1"


def test_an_edited_plug_in_is_another_bot(here):
    wcsim.simulate(games=2, bots="mine.py:plain", out="a.run")
    (here / "mine.py").write_text(BOTS.replace("Topic.WAR", "Topic.BUY"))
    assert_refused(here, "other bots", bots="mine.py:plain")


def test_the_csv_of_another_run_is_not_cut_or_continued(saved):
    wcsim.simulate(games=150, seed=2, games_csv="other.csv")
    assert_refused(saved.parent, "does not hold", games_csv="other.csv")


def test_force_starts_both_files_anew(saved):
    wcsim.simulate(games=10, seed=2, out=saved, games_csv="a.csv", force=True)
    assert load_run(saved).games == len(Path("a.csv").read_text().splitlines()) - 1 == 10


GAMES = "tallies/games.npy"
DAMAGE = {
    "empty": lambda path: path.write_bytes(b""),
    "cut short": lambda path: path.write_bytes(path.read_bytes()[:-300]),
    "no json": lambda path: rewrite(path, "run.json", lambda text: text[:99]),
    "a list": lambda path: rewrite(path, "run.json", lambda text: "[]"),
    "no format": lambda path: edit_header(path, format="one"),
    "no match": lambda path: edit_header(path, match={}),
    "other games": lambda path: edit_header(path, games=99),
    "other plan": lambda path: edit_header(path, planned=5),
    "no tally": lambda path: rewrite(path, GAMES, lambda data: None),
    "short tally": lambda path: rewrite(path, GAMES, lambda data: data[:-8]),
    "other shape": lambda path: rewrite(path, GAMES, lambda data: npy(np.ones(3, int))),
    "floats": lambda path: rewrite(path, "tallies/wars.npy", lambda data: npy(np.ones(61) / 2)),
    "pickle": lambda path: rewrite(path, GAMES, lambda data: npy(np.ones(61, object))),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_run_is_neither_shown_nor_overwritten(saved, damage):
    DAMAGE[damage](saved)
    with pytest.raises(InputError, match=r"a\.run: .*is damaged"):
        wcsim.show(saved)
    assert_refused(saved.parent, "is damaged")


def test_a_flipped_bit_never_gives_other_numbers(saved):
    whole, data, refused = load_run(saved), saved.read_bytes(), 0
    chance = random.Random(1)
    # The zip's directory, at its end, has no checksum.
    for place in chance.sample(range(len(data)), 15) + chance.sample(range(-5000, 0), 15):
        damaged = bytearray(data)
        damaged[place] ^= 1 << chance.randrange(8)
        saved.write_bytes(damaged)
        try:
            read = load_run(saved)
        except InputError:
            refused += 1
        else:
            assert read.match == whole.match and np.array_equal(read.cells, whole.cells)
    assert refused


def test_a_newer_format_asks_for_an_update(saved):
    edit_header(saved, format=5, something="new")
    done = run("show", "a.run", folder=saved.parent)
    assert (done.returncode, done.stdout) == (2, "")
    assert "a.run: is in run format 5, but this wcsim reads up to 4; update wcsim" in done.stderr
    assert_refused(saved.parent, "update wcsim")


def test_a_mistyped_table_is_refused_before_any_game(here):
    done = run("simulate", "--games", 10, "--table", "seets", "--out", "a.run", folder=here)
    assert done.returncode == 2 and "seats" in done.stderr
    assert not (here / "a.run").exists()


def test_code_in_a_run_is_never_run(here):
    def plant(text):
        header = json.loads(text)
        for bot in header["match"]["bots"]:
            bot["plugin"]["source"] += "\nopen('ran', 'w').close()"
        return json.dumps(header)

    played = wcsim.simulate(games=2, bots="mine.py:plain", out="a.run")
    rewrite(here / "a.run", "run.json", plant)
    assert_same_tables(wcsim.show("a.run"), played)
    assert_refused(here, "other bots", bots="mine.py:plain")
    wcsim.write_report("a.run", out="report")
    assert not (here / "ran").exists()


def test_a_full_disk_leaves_the_earlier_save_and_still_gives_the_tables(saved, monkeypatch):
    before, write = contents(saved.parent), Path.write_bytes

    def fill_up(path, data):
        write(path, data[:1000])
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", fill_up)
    with pytest.raises(WcsimError, match=r"the disk is full.* is left as it was") as error:
        wcsim.simulate(games=200, out=saved, resume=True)
    assert contents(saved.parent) == before
    assert result_so_far(error.value).meta["games"] > 100


def test_a_run_whose_csv_filled_the_disk_can_be_resumed(saved, monkeypatch, small_chunks):
    room = 5 * Path("a.csv").stat().st_size // 2

    class Filling(io.FileIO):
        def write(self, data):
            if self.tell() >= room:
                raise OSError(errno.ENOSPC, "No space left on device")
            return super().write(data[: room - self.tell()])

    options = {"games": 500, "out": saved, "games_csv": "a.csv", "resume": True}
    with monkeypatch.context() as patch:
        patch.setattr(io, "FileIO", Filling)
        with pytest.raises(WcsimError, match=r"a\.csv cannot be written: the disk is full"):
            wcsim.simulate(**options)
    assert 100 < load_run(saved).games == len(Path("a.csv").read_text().splitlines()) - 1 < 500
    assert_same_tables(wcsim.simulate(**options), wcsim.simulate(games=500, games_csv="b.csv"))
    assert Path("a.csv").read_bytes() == Path("b.csv").read_bytes()


def test_a_run_that_another_program_saved_meanwhile_is_not_overwritten(saved, watching):
    other = saved.with_name("b.run")
    with (
        watching(lambda done: shutil.copy(saved, other)),
        pytest.raises(WcsimError, match="changed by another program"),
    ):
        wcsim.simulate(games=10, seed=2, out=other)
    assert other.read_bytes() == saved.read_bytes()


def test_a_failing_bot_overwrites_nothing_even_when_forced(saved):
    before = contents(saved.parent)
    with pytest.raises(BotError):
        wcsim.simulate(games=5, bots="mine.py:faulty", out=saved, games_csv="a.csv", force=True)
    assert contents(saved.parent) == before


def test_a_file_held_for_a_moment_does_not_end_the_run(saved, monkeypatch):
    refusals, replace = [PermissionError(errno.EACCES, "in use")] * 2, Path.replace

    def held(path, target):
        if refusals:
            raise refusals.pop()
        return replace(path, target)

    monkeypatch.setattr(Path, "replace", held)
    wcsim.simulate(games=110, out=saved, resume=True)
    assert load_run(saved).games == 110
