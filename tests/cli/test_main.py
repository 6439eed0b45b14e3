import errno
import os
import re
import subprocess
import sys

import pytest
import typer

from tests.cli.program import call
from wcsim import __version__
from wcsim.cli import main as program
from wcsim.errors import InputError, Problem, WcsimError

PRINTS_MUCH = """
import sys, pandas
from wcsim.cli import main, output
from wcsim.result import Result

@main.app.command()
def much(form: output.Format):
    sys.stdin.read()
    output.emit(Result({}, {"t": pandas.DataFrame({"n": range(100)})}), form, None)

main.main()
"""


def python(*arguments, **environment):
    command = [sys.executable, *arguments]
    return subprocess.run(command, capture_output=True, env=os.environ | environment, check=False)


@pytest.mark.parametrize(
    ("error", "status", "message"),
    [
        (InputError(Problem("a", "x"), Problem("b", "y")), 2, "error: a: x\nerror: b: y\n"),
        (WcsimError("the bot failed"), 1, "error: the bot failed\n"),
        (OSError(errno.EACCES, "Denied", "a.csv"), 1, "error: a.csv: Denied\n"),
        (KeyboardInterrupt(), 130, ""),
    ],
)
def test_each_failure_has_its_status_and_no_traceback(monkeypatch, capsys, error, status, message):
    app = typer.Typer()

    @app.command()
    def fail():
        raise error

    monkeypatch.setattr(program, "app", app)
    monkeypatch.setattr(sys, "argv", ["wcsim"])
    with pytest.raises(SystemExit) as stopped:
        program.main()
    assert (stopped.value.code, *capsys.readouterr()) == (status, "", message)


def test_version():
    done = python("-m", "wcsim", "--version")
    assert (done.returncode, done.stdout.decode().strip()) == (0, f"wcsim {__version__}")


def test_an_unknown_command_is_bad_input():
    done = python("-m", "wcsim", "nonsense")
    assert (done.returncode, done.stdout) == (2, b"")


def test_help_works_in_ascii_and_imports_nothing_slow():
    done = python("-X", "importtime", "-m", "wcsim", "--help", PYTHONIOENCODING="ascii")
    imported = {line.split("|")[-1].strip() for line in done.stderr.decode().splitlines()}
    assert (done.returncode, "typer" in imported) == (0, True)
    assert "World Control" in done.stdout.decode("ascii")
    assert not imported & {"pandas", "matplotlib", "numba", "scipy"}


def test_help_begins_with_the_four_main_commands(capsys):
    assert call("--help") == 0
    # A command without a heading would come before these.
    listed = capsys.readouterr().out.partition("Try a change")[0]
    assert re.findall(r"^[│|] (\w+)", listed, re.MULTILINE) == ["init", "serve", "report", "design"]


@pytest.mark.parametrize("words", [[], ["tune"], ["init"], ["odds"], ["odds", "air"]])
def test_no_flag_seems_to_take_a_value(words, capsys):
    assert call(*words, "--help") == 0
    assert "<bool>" not in capsys.readouterr().out


@pytest.mark.parametrize("form", ["table", "csv"])
def test_a_closed_pipe_is_quiet(form):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", PRINTS_MUCH, "much", form], **pipes) as process:
        process.stdout.close()
        process.stdin.close()
        assert (process.stderr.read(), process.wait()) == (b"", 1)
