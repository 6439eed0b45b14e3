"""Each front end names an option in its own way."""

import re
from pathlib import Path

import pytest

import wcsim
from tests.cli.program import call
from wcsim.command_line import command_line
from wcsim.option_names import option_name, options_named
from wcsim.runner.workers.pool import Pool

PACKAGE = Path(wcsim.__file__).parent
FLAG = re.compile(r"(?<![\w-])--[a-z{]")


def test_no_file_below_the_command_line_names_a_flag():
    naming = {
        path.relative_to(PACKAGE).as_posix()
        for pattern in ("*.py", "*.toml")
        for path in PACKAGE.rglob(pattern)
        if FLAG.search(path.read_text(encoding="utf-8"))
    }
    below = {name for name in naming if not name.startswith("cli/")}
    assert not below, "use option_name() in a message, and command_line() for a command"


def test_python_and_the_command_line_word_one_error_differently(tmp_path, capsys):
    taken = tmp_path / "run"
    taken.touch()
    assert call("simulate", "--out", taken) == 2
    assert "use --resume, or --force to overwrite it" in capsys.readouterr().err
    with pytest.raises(wcsim.InputError, match="use resume=True, or force=True to overwrite it"):
        wcsim.simulate(out=taken)
    assert call("tune", "--out", tmp_path / "tuned", "--max-cards", "-1") == 2
    assert "error: --max-cards: cannot be negative" in capsys.readouterr().err
    with pytest.raises(wcsim.InputError, match=r"^max_cards: cannot be negative"):
        wcsim.tune(out=tmp_path / "tuned", max_cards=-1)


@pytest.mark.parametrize("jobs", [1, 2])
def test_another_front_end_is_heard_on_the_threads_of_a_pool(jobs):
    with options_named(lambda name, value: f"the box {name}"), Pool(jobs) as pool:
        assert list(pool.map(option_name, ["seed", "games"])) == ["the box seed", "the box games"]
    assert option_name("seed") == "seed"


def test_a_command_line_from_values():
    line = command_line("tune", "a", seed=0, lock=["x", "y"], force=True, quick=False, lang=None)
    assert line == "wcsim tune a --seed 0 --lock x --lock y --force"
