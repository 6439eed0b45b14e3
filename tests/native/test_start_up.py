import pytest

import wcsim
from tests.runner.program import ending_of, process

PROGRAM = """
import atexit, sys
atexit.register(lambda: print(*{name.split(".")[0] for name in sys.modules}, file=sys.stderr))
from wcsim.cli.main import main
main()
"""


def loaded_by(command, folder):
    with process("-c", PROGRAM, *command.split(), folder=folder) as child:
        done = ending_of(child)
    assert done.returncode == 0
    assert "Compiling" not in done.stderr
    loaded = set(done.stderr.splitlines()[-1].split())
    assert "wcsim" in loaded
    return loaded


@pytest.mark.parametrize("command", ["--help", "check standard", "odds border", "odds combat"])
def test_commands_that_play_nothing_load_no_compiler(command, tmp_path):
    assert not loaded_by(command, tmp_path) & {"numba", "llvmlite", "starlette", "uvicorn"}


def test_a_warm_run_loads_neither_numba_nor_dask(tmp_path):
    wcsim.simulate(games=1)
    unneeded = {"numba", "distributed", "matplotlib", "starlette", "uvicorn"}
    assert not loaded_by("simulate --games 10", tmp_path) & unneeded
