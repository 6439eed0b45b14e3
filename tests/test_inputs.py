"""No output replaces an input, and `~` is the home folder in every path."""

import os
import shlex
from importlib import import_module
from pathlib import Path

import pytest

import wcsim
from tests.cli.program import call
from wcsim.files import replace_file
from wcsim.inputs import guarding_inputs, note_input
from wcsim.native.cache import cache_folder
from wcsim.paths import with_home
from wcsim.runner.workers.pool import Pool

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
BOOK = "book/scenario.xlsx"


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    # Before the home folder moves, or Matplotlib would write its list of fonts there.
    import_module("wcsim.report.folder")
    folder = tmp_path_factory.mktemp("inputs")
    wcsim.init(folder / "book", xlsx=True)
    wcsim.init(folder / "plain")
    wcsim.simulate(games=5, out=folder / "a.run")
    wcsim.train(learn=True, games=20, out=folder / "clever")
    (folder / "variant.toml").write_text('extends = "plain"\n[start]\ncash = 900\n')
    (folder / "casual.toml").write_text('based_on = "warlord"\n')
    (folder / "mine.py").write_text(
        "from wcsim.plugin import based_on\n@based_on('casual.toml')\ndef bot(table, me): pass\n"
    )
    (folder / "table.csv").write_text("player,item,amount\nAnna,cash,880\n")
    return contents(folder)


def contents(folder):
    return {x.relative_to(folder): x.read_bytes() for x in folder.rglob("*") if x.is_file()}


@pytest.fixture(autouse=True)
def home(made, tmp_path, monkeypatch):
    for name, data in made.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(data)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    return tmp_path


@pytest.fixture
def refused(home, capsys, monkeypatch):
    """Runs a command that must stop before any game, and change nothing."""
    monkeypatch.setattr(Pool, "map", lambda *_: pytest.fail("games were played"))

    def run(line, cause="would be lost"):
        before = contents(home)
        assert call(*line.split()) == 2
        out, err = capsys.readouterr()
        assert cause in err and "--force" not in err and out == ""
        assert contents(home) == before

    return run


@pytest.mark.parametrize(
    "line",
    [
        f"simulate book --xlsx {BOOK}",
        f"simulate book --xlsx {BOOK} --force",
        f"check book --xlsx {BOOK}",
        f"compare standard book --xlsx {BOOK} --force",
        f"batch standard book --xlsx {BOOK} --force",
        f"report --baseline book --xlsx {BOOK} --force",
        "simulate plain --games-csv plain/board.csv",
        "simulate plain --games-csv new/../plain/board.csv --force",
        "simulate plain --out ~/plain/news.csv --force",
        "simulate plain --out a.run --resume --games-csv plain/board.csv",
        "simulate variant.toml --out plain/scenario.toml --force",
        "simulate --bots mine.py:bot --out mine.py --force",
        "simulate --bots mine.py:bot --games-csv casual.toml --force",
        "train --bots casual.toml --out casual.toml --force",
        "train --learn --bots clever --out clever --force",
        "init plain --from variant.toml --force",
        "init book --from book",
        "tune variant.toml --out plain --force",
    ],
)
def test_an_input_is_never_an_output(refused, line):
    refused(line)


@pytest.mark.skipif(os.name == "nt", reason="symbolic links need special rights")
@pytest.mark.parametrize("link", [os.link, os.symlink])
@pytest.mark.parametrize(
    ("line", "read", "written"),
    [
        ("simulate plain --games-csv out/a.csv", "plain/board.csv", "a.csv"),
        ("portfolio table.csv --xlsx out/a.xlsx", "table.csv", "a.xlsx"),
        ("show a.run --xlsx out/a.xlsx", "a.run", "a.xlsx"),
        ("report a.run --out out", "a.run", "report.pdf"),
        ("report --baseline variant.toml --out out", "variant.toml", "tables.xlsx"),
        ("prices plain --report out", "plain/news.csv", "tables.xlsx"),
    ],
)
def test_nor_under_another_name(refused, link, line, read, written):
    Path("out").mkdir()
    link(Path(read).absolute(), f"out/{written}")
    refused(f"{line} --force", f"is the same file as {Path(read).absolute()}")


@pytest.mark.parametrize(
    "line",
    [
        "simulate --out b.xlsx --xlsx b.xlsx",
        "tune book --out new --xlsx new/scenario.xlsx",
        "report --out new --xlsx new/tables.xlsx",
    ],
)
def test_one_output_does_not_replace_another(refused, line):
    refused(f"{line} --force", "would be written twice")


def test_a_detour_through_a_new_folder_does_not_hide_a_file():
    with pytest.raises(wcsim.InputError, match="exists already"):
        wcsim.init("new/../plain")


def test_a_writer_that_forgot_to_check_is_stopped_too():
    with guarding_inputs(), pytest.raises(wcsim.InputError, match="would be lost"):
        note_input(Path("table.csv"))
        replace_file(Path("table.csv"), b"")


def test_a_run_is_continued_and_an_earlier_calls_input_may_be_replaced():
    assert wcsim.simulate(games=9, out="a.run", resume=True).meta["games"] == 9
    assert wcsim.show("a.run").meta["games"] == 9
    wcsim.simulate(games=3, out="a.run", force=True)
    assert wcsim.show("a.run").meta["games"] == 3
    before = wcsim.load("plain")
    wcsim.init("plain", set={"start.cash": 900}, force=True)
    assert wcsim.load("plain").fingerprint != before.fingerprint


def test_the_home_folder_works_in_every_path(home, monkeypatch):
    Path("elsewhere").mkdir()
    monkeypatch.chdir("elsewhere")
    Path("a.toml").write_text('extends = "~/variant.toml"\nboard = "~/plain/board.csv"\n')
    assert wcsim.init("~/b", "a.toml")[0] == home / "b" / "scenario.toml"
    bots = "~/casual.toml,~/mine.py:bot,~/clever,balanced"
    wcsim.simulate(Path("~/b"), games=1, bots=bots, out="~/b.run", games_csv=Path("~/b.csv"))
    assert call("show", "~/b.run", "--xlsx", "~/b.xlsx") == 0
    assert list(wcsim.batch("~/var*.toml", games=1)["batch"]["status"]) == ["ok"]
    assert list(wcsim.portfolio("~/table.csv")["portfolio"]["player"]) == ["Anna"]
    assert sorted(x.name for x in home.glob("b.*")) == ["b.csv", "b.run", "b.xlsx"]
    assert list(contents(Path())) == [Path("a.toml")]


def test_and_in_the_place_of_the_cache(home, monkeypatch):
    monkeypatch.setenv("WCSIM_CACHE", "~/cache")
    assert cache_folder() == home / "cache"


@pytest.mark.parametrize("name", ["~$board.xlsx", "~draft.toml", "a/~/b", "./~"])
def test_any_other_tilde_is_part_of_a_name(name):
    assert with_home(name) == name


@pytest.mark.skipif(os.name == "nt", reason="reads the command as a POSIX shell does")
@pytest.mark.parametrize("folder", ['Jo\'s "$HOME" board', "standard", "./-x"])
def test_the_command_that_init_prints_checks_that_folder(folder, capsys):
    assert call("init", folder, "--set", "start.cash=1230") == 0
    program, *words = shlex.split(capsys.readouterr().err.partition("run: ")[2])
    assert (program, call(*words, "--table", "changed", "--format", "csv")) == ("wcsim", 0)
    assert "1230" in capsys.readouterr().out
