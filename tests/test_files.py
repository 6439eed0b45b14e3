"""Files that belong together are all old or all new, wherever the writer is killed."""

import os
import shutil
import subprocess
import sys
from itertools import count
from pathlib import Path

import pytest

import wcsim
from tests.cli.program import call
from wcsim import files
from wcsim.errors import InputError, WcsimError

OLD = ["start.cash=1400", "house_rules.add=conquers | +1 general"]
NEW = ["start.cash=2100", "cities.all.price=120%", "news.1.count=2"]


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(files, "_RETRY_SECONDS", ())


def moments_of(write, locked=""):
    """A copy of the folder `board` before and after each renaming: what a kill there leaves."""
    copies, replace = [], os.replace

    def copy():
        copies.append(shutil.copytree("board", f"killed-{len(copies)}"))

    def watched(origin, target):
        copy()
        if Path(target) == Path("board", locked):
            raise PermissionError(13, "in use")
        replace(origin, target)
        copy()

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(os, "replace", watched)
        write()
    return copies


def outcomes(folders):
    names = {wcsim.load(set=x).fingerprint: name for name, x in (("old", OLD), ("new", NEW))}
    return [names.get(wcsim.load(each).fingerprint, "mixed") for each in folders]


def hidden_in(folder):
    return [each.name for each in Path(folder).glob(".*")]


@pytest.mark.parametrize(("was_xlsx", "xlsx"), [(False, False), (False, True), (True, False)])
def test_a_killed_init_leaves_all_old_or_all_new(was_xlsx, xlsx):
    wcsim.init("board", set=OLD, xlsx=was_xlsx)
    killed = moments_of(lambda: wcsim.init("board", set=NEW, xlsx=xlsx, force=True))
    assert outcomes(killed) == ["old", *["new"] * (len(killed) - 1)]
    assert len(killed) > 4 and hidden_in("board") == []
    assert all(any(Path(x).glob("scenario-old.*")) == (was_xlsx != xlsx) for x in killed[1:])


def test_so_does_one_that_is_killed_while_it_undoes_its_steps():
    def fail():
        with pytest.raises(WcsimError, match=r"scenario\.toml .* Nothing was changed"):
            wcsim.init("board", set=NEW, force=True)

    wcsim.init("board", set=OLD)
    killed = moments_of(fail, locked="scenario.toml")
    assert outcomes(killed) == ["old", *["new"] * (len(killed) - 2), "old"]
    assert outcomes(["board"]) == ["old"] and hidden_in("board") == []


def kill_after_the_board():
    wcsim.init("board", set=OLD)
    script = f"""
import os, wcsim
replace = os.replace
def last(origin, target):
    replace(origin, target)
    if str(target).endswith("board.csv"):
        os._exit(9)
os.replace = last
wcsim.init("board", set={NEW}, force=True)
"""
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 9
    assert "cash = 1400" in Path("board/scenario.toml").read_text("utf-8")


def test_a_real_kill_is_finished_however_the_scenario_is_named():
    kill_after_the_board()
    for name in "a", "b":
        shutil.copytree("board", name)
    Path("child.toml").write_text('extends = "b"\n')
    assert outcomes(["board", "a/scenario.toml", "child.toml"]) == ["new"] * 3
    assert hidden_in("board") == []


def test_what_was_typed_after_the_kill_is_not_overwritten():
    kill_after_the_board()
    typed = Path("board/scenario.toml")
    typed.write_text(text := typed.read_text("utf-8").replace("1400", "1500"), "utf-8")
    with pytest.raises(InputError, match=r"scenario\.toml: was changed after .* rename it"):
        wcsim.load("board")
    assert typed.rename("mine.toml").read_text("utf-8") == text
    assert outcomes(["board"]) == ["new"]


def test_a_reader_may_finish_the_steps_of_a_writer_that_still_runs(monkeypatch):
    wcsim.init("board", set=OLD)
    replace, steps, read = os.replace, count(), []

    def interrupted(origin, target):
        if next(steps) == 2:
            read.extend(outcomes(["board"]))
        replace(origin, target)

    monkeypatch.setattr(os, "replace", interrupted)
    wcsim.init("board", set=NEW, force=True)
    assert [*read, *outcomes(["board"])] == ["new", "new"] and hidden_in("board") == []


def test_ctrl_c_leaves_no_mixture(monkeypatch):
    wcsim.init("board", set=OLD)
    replace, steps = os.replace, count()

    def interrupted(origin, target):
        if next(steps) == 2:
            raise KeyboardInterrupt
        replace(origin, target)

    monkeypatch.setattr(os, "replace", interrupted)
    with pytest.raises(KeyboardInterrupt):
        wcsim.init("board", set=NEW, force=True)
    assert hidden_in("board") == [] and outcomes(["board"]) == ["new"]


def test_an_abandoned_draft_goes_with_the_next_writing():
    for name in "left", "running":
        Path(f"board/.wcsim-{name}.draft/new").mkdir(parents=True)
    os.utime("board/.wcsim-left.draft", (0, 0))
    wcsim.init("board")
    assert hidden_in("board") == [".wcsim-running.draft"]


def test_a_killed_set_of_cards_is_not_taken_for_the_users_own():
    wcsim.cards(quick=True, out="board")
    whole = Path("board/cards.csv").read_bytes()
    killed = moments_of(lambda: wcsim.cards(quick=True, baseline="standard", set=NEW, out="board"))
    wcsim.cards("advanced", quick=True, out=killed[3])
    assert whole in [each.read_bytes() for each in Path(killed[3]).glob("earlier/*/cards.csv")]


def test_changed_cards_keep_the_whole_set_and_say_where(capsys):
    assert "kept" not in wcsim.cards(quick=True).meta
    whole = {each.name: each.read_bytes() for each in Path("cards").iterdir()}
    result = wcsim.cards(quick=True, baseline="standard", set={"cities.Cairo.price": 250})
    (kept,) = map(Path, result.meta["kept"])
    assert {each.name: each.read_bytes() for each in kept.iterdir()} == whole
    assert kept.name.endswith("Playtest-set-standard") and str(kept) in result.notes[-1]
    assert call("cards", "--quick", "--lang", "de") == 0
    (other,) = set(Path("cards/earlier").iterdir()) - {kept}
    assert other.name.endswith("Changed-cards-standard")
    assert str(other) in "".join(capsys.readouterr())


def test_a_report_of_another_kind_keeps_the_earlier_one_too():
    wcsim.simulate(games=20, out="a.run")
    wcsim.write_report("a.run", out="pages")
    report = Path("pages/report.html").read_bytes()
    (kept,) = wcsim.playtests(
        Path(__file__).parents[1] / "examples/playtests.csv",
        bots="balanced",
        games=100,
        out="pages",
    ).meta["kept"]
    assert Path(kept, "report.html").read_bytes() == report
