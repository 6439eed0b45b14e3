"""The playing commands on poor terminals, in awkward folders and with awkward boards."""

import os
import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from pypdf import PdfReader

from tests.cli.program import call

BOARDS = Path(__file__).parents[1] / "scenario" / "boards"
WCSIM = [sys.executable, "-m", "wcsim"]
SIMULATE = [*WCSIM, "simulate", "--games", "300"]


@pytest.mark.parametrize(("encoding", "name"), [("cp1252", "Ärmel"), ("ascii", "Aermel")])
def test_a_narrow_terminal_with_few_characters(encoding, name):
    environment = os.environ | {"PYTHONIOENCODING": encoding, "COLUMNS": "60"}
    command = [*WCSIM, "prices", BOARDS / "twenty.csv", "--games", "500"]
    done = subprocess.run(command, capture_output=True, env=environment, check=True)
    text = done.stdout.decode(encoding)
    assert name in text and "?" not in text
    assert max(map(len, text.splitlines())) <= 60
    assert b"\x1b" not in done.stdout + done.stderr


def on_a_terminal(command, **variables):
    pty = pytest.importorskip("pty")
    ours, its = pty.openpty()
    environment = {name: x for name, x in os.environ.items() if "COLOR" not in name}
    environment |= {"TERM": "xterm"} | variables
    shown = b""
    with subprocess.Popen(command, stdout=its, stderr=its, env=environment) as process:
        os.close(its)
        with suppress(OSError):  # how Linux ends a terminal's output
            while more := os.read(ours, 4096):
                shown += more
    os.close(ours)
    assert process.returncode == 0
    return shown


@pytest.mark.parametrize("variables", [{}, {"NO_COLOR": "1"}, {"PYTHONIOENCODING": "ascii"}])
def test_a_terminal_gets_a_progress_bar_and_colour_unless_refused(variables):
    shown = on_a_terminal(SIMULATE, **variables)
    assert b"Playing" in shown and b"Wins by seat" in shown
    assert bool(re.search(rb"\x1b\[(\d+;)?[39]\d[;m]", shown)) == ("NO_COLOR" not in variables)


def test_a_closed_pipe_is_quiet():
    with subprocess.Popen(SIMULATE, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 1)


def test_a_hostile_board_is_tuned_in_a_folder_with_spaces_and_umlauts(tmp_path, capsys):
    folder = tmp_path / "Büro Übung"
    wishes = ["--games", "600", "--lock", "oceans.all", "--max-cards", "3"]
    places = ["--out", folder / "neu ä", "--report", folder / "Bericht ö", "--lang", "de"]
    assert call("tune", BOARDS / "hostile.csv", *wishes, *places) == 0
    pages = PdfReader(folder / "Bericht ö" / "report.pdf").pages
    assert "".join(wishes) in "".join("".join(page.extract_text().split()) for page in pages)
    capsys.readouterr()
    assert call("replay", folder / "neu ä") == 0
    assert "<b>" in capsys.readouterr().out
