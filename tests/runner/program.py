"""Running wcsim as a program of its own, and comparing what it gives."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import pandas as pd
import pytest

from wcsim.native.cache import PACKAGE

posix_only = pytest.mark.skipif(os.name == "nt", reason="sends signals")

# Only so that a broken test ends. No test measures time.
PATIENCE = 300

# The program, which also makes the file `playing` once it has counted its first games.
_PROGRAM = """
import pathlib, signal
from wcsim.cli.main import main
from wcsim.runner.run import Run
signal.signal(signal.SIGINT, signal.default_int_handler)
add = Run.add
def add_and_tell(run, chunk):
    add(run, chunk)
    pathlib.Path("playing").touch()
Run.add = add_and_tell
main()
"""

BOTS = """
from wcsim.plugin import NO, Topic, compiled

def plain(table, me):
    return NO if table.question.topic == Topic.WAR else None

@compiled
def fast(table, me):
    return NO if table.question.topic == Topic.WAR else None

class Oops(Exception):
    pass

def faulty(table, me):
    raise Oops("no idea")
"""


def environment(root=PACKAGE.parent, **more):
    """On Windows a pipe would else be in the system's code page."""
    usual = {"PYTHONPATH": str(root), "PYTHONIOENCODING": "utf-8"}
    return os.environ | usual | {key: str(x) for key, x in more.items()}


def copy_package(root):
    """The root of a second install, which a test may edit."""
    shutil.copytree(PACKAGE, root / "wcsim", ignore=shutil.ignore_patterns("__pycache__"))
    return root


@contextmanager
def process(*arguments, folder, env=None, output=subprocess.PIPE):
    """Python in a process group of its own, of which nothing is left afterwards."""
    with subprocess.Popen(
        [sys.executable, *map(str, arguments)],
        cwd=folder,
        env=env or environment(),
        stdout=output,
        stderr=output,
        encoding="utf-8",
        start_new_session=True,
    ) as child:
        try:
            yield child
        finally:
            if os.name == "nt":
                child.kill()
            elif child.poll() is None:
                with suppress(ProcessLookupError):
                    os.killpg(child.pid, signal.SIGKILL)


def started(*arguments, folder, env=None):
    return process("-c", _PROGRAM, *arguments, folder=folder, env=env)


def ending_of(child):
    out, err = child.communicate(timeout=PATIENCE)
    return subprocess.CompletedProcess(child.args, child.returncode, out, err)


def run(*arguments, folder, env=None):
    with process("-m", "wcsim", *arguments, folder=folder, env=env) as child:
        return ending_of(child)


def ctrl_c(child):
    """To the whole group, as a terminal sends it."""
    os.killpg(child.pid, signal.SIGINT)
    return ending_of(child)


def wait_until(condition, child=None):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert child is None or child.poll() is None, ending_of(child)
        assert time.monotonic() < deadline
        time.sleep(0.01)


def printed(done):
    return json.loads(done.stdout)


def assert_same_tables(one, other):
    assert list(one.tables) == list(other.tables)
    for name, table in one.tables.items():
        pd.testing.assert_frame_equal(table, other[name], check_exact=True, obj=name)
    assert (one.meta["games"], one.meta["turns"]) == (other.meta["games"], other.meta["turns"])
