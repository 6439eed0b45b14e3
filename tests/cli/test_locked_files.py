"""What Windows does to files: Excel and sync clients lock them, and drives come and go."""

import os
from pathlib import Path

import pytest

import wcsim
from tests.cli.program import call
from wcsim import files
from wcsim.runner.storing import storage


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(files, "_RETRY_SECONDS", ())


def lock(monkeypatch, method, name, times=10**9):
    real, left = getattr(Path, method), iter(range(times))

    def locked(path, *arguments, **options):
        if name in (path.name, *(Path(x).name for x in arguments[:1])) and next(left, -1) >= 0:
            raise PermissionError(13, "in use")
        return real(path, *arguments, **options)

    monkeypatch.setattr(Path, method, locked)


def test_an_open_workbook_is_refused_before_any_game(monkeypatch, capsys):
    Path("a.xlsx").touch()
    lock(monkeypatch, "open", "a.xlsx")
    assert call("simulate", "--games", 10**9, "--xlsx", "a.xlsx", "--force") == 1
    assert "open in another program" in capsys.readouterr().err


def test_a_workbook_opened_during_the_run_does_not_cost_the_result(monkeypatch, capsys):
    lock(monkeypatch, "replace", "a.xlsx")
    assert call("simulate", "--games", 20, "--xlsx", "a.xlsx") == 1
    out, err = capsys.readouterr()
    assert "Wins by seat" in out and "a.xlsx cannot be written" in err


def test_a_run_outlasts_a_locked_checkpoint(monkeypatch, caplog):
    monkeypatch.setattr(storage, "FIRST_CHECKPOINT_SECONDS", -1)
    lock(monkeypatch, "replace", "a.run", times=1)
    wcsim.simulate(games=50, out="a.run")
    assert wcsim.show("a.run").meta["games"] == 50
    assert "Playing on" in caplog.text


def test_a_missing_drive_is_bad_input(monkeypatch):
    monkeypatch.setattr(os.path, "lexists", lambda path: False)
    with pytest.raises(wcsim.InputError, match="on a drive that does not exist"):
        files.check_folder(Path("stick/report"))


def test_a_report_is_not_put_in_a_folder_that_looks_like_a_file():
    with pytest.raises(wcsim.InputError, match="try 'Vorschlag'"):
        wcsim.write_report(out="Vorschlag.pdf")
