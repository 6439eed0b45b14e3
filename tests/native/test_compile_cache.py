"""The compile cache, with a tiny unit in a copy of the package."""

import os
import shutil

import pytest

from tests.runner.program import copy_package, ending_of, environment, process
from wcsim.native import cache

TINY = """
from wcsim.native.records import record
from wcsim.native.unit import Unit
from wcsim.tiny_part import FACTOR

UNIT = Unit("tiny unit", __name__, ("scale",), ("tiny*.py",))

@record
class Box:
    number: int

def scale(box: Box) -> int:
    return FACTOR * box.number
"""
PROGRAM = """
import sys
from wcsim.native.unit import Mode
from wcsim.tiny import UNIT, Box
exec(sys.argv[1])
print(UNIT.function("scale", Mode.COMPILED)(Box(7)), "numba" in sys.modules)
"""
COMPILING = "Compiling the tiny unit. This happens once and takes under a minute.\n"


class Install:
    def __init__(self, root):
        self.root, self.cache = root, root / "cache"
        self.part = root / "wcsim" / "tiny_part.py"

    def start(self, before=""):
        env = environment(self.root, WCSIM_CACHE=self.cache, PYTHONDONTWRITEBYTECODE=1)
        return process("-c", PROGRAM, before, folder=self.root, env=env)

    def run(self, before=""):
        with self.start(before) as child:
            done = ending_of(child)
        return done.stdout, done.stderr


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    install = Install(copy_package(tmp_path_factory.mktemp("first")))
    (install.root / "wcsim" / "tiny.py").write_text(TINY)
    install.part.write_text("FACTOR = 2\n")
    install.output = install.run()
    return install


@pytest.fixture
def warm(first, tmp_path):
    shutil.copytree(first.root, tmp_path, dirs_exist_ok=True)
    return Install(tmp_path)


def test_the_first_run_says_that_it_compiles_and_later_ones_do_not(first, warm):
    assert first.output == ("14 False\n", COMPILING)
    assert warm.run() == ("14 False\n", "")


def test_two_first_runs_at_once(warm):
    shutil.rmtree(warm.cache)
    with warm.start() as one, warm.start() as other:
        assert [ending_of(one).stdout, ending_of(other).stdout] == ["14 False\n"] * 2
    assert len(list(warm.cache.iterdir())) == 1
    assert warm.run() == ("14 False\n", "")


def test_a_damaged_cache_is_compiled_again_and_mended(warm):
    (file,) = warm.cache.iterdir()
    file.write_bytes(file.read_bytes()[:-40])
    assert warm.run() == ("14 False\n", COMPILING)
    assert warm.run() == ("14 False\n", "")


def test_any_damage_is_noticed(tmp_path):
    file = tmp_path / "unit.code"
    cache.write(file, b"machine code")
    whole = file.read_bytes()
    assert cache.read(file) == b"machine code"
    for damaged in (b"", whole[:32], whole + b"\0", whole[:-1] + b"x", bytes(len(whole))):
        file.write_bytes(damaged)
        assert cache.read(file) is None


def test_an_unwritable_cache_gives_the_answer_and_advice(warm):
    # Below a file, where not even an administrator can write.
    warm.cache = warm.part / "cache"
    out, err = warm.run()
    assert out == "14 False\n"
    assert "WCSIM_CACHE" in err and "Traceback" not in err


def test_a_read_only_install_is_never_written_to(warm):
    shutil.rmtree(warm.cache)
    package = warm.root / "wcsim"
    modes = {each: each.stat().st_mode for each in (package, *package.rglob("*"))}
    try:
        for path, mode in modes.items():
            path.chmod(mode & ~0o222)
        assert warm.run() == ("14 False\n", COMPILING)
        assert {package, *package.rglob("*")} == set(modes)
    finally:
        for path, mode in modes.items():
            path.chmod(mode)


def test_an_edit_to_a_file_that_the_unit_reaches_is_compiled(warm):
    before = warm.part.stat()
    warm.part.write_text("FACTOR = 3\n")
    os.utime(warm.part, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert warm.run() == ("21 False\n", COMPILING)


def test_an_update_never_mixes_new_machine_code_into_a_running_program(warm):
    update = "open('wcsim/tiny_part.py', 'w').write('FACTOR = 3\\n')"
    assert warm.run(update) == ("14 False\n", "")
    warm.part.write_text("FACTOR = 2\n")
    shutil.rmtree(warm.cache)
    out, err = warm.run(update)
    assert out == "" and "wcsim was updated while it was running" in err
    assert not warm.cache.exists()


def test_only_the_least_used_of_our_own_files_are_cleared_out(tmp_path):
    mine = tmp_path / "notes.code"
    files = [tmp_path / f"unit-{number:020x}.code" for number in range(41)]
    mine.write_text("mine")
    os.utime(mine, (1, 1))
    for age, file in enumerate(files[:-1]):
        cache.write(file, b"code")
        os.utime(file, (100 + age, 100 + age))
    cache.read(files[0])
    cache.write(files[-1], b"code")
    assert set(tmp_path.iterdir()) == {mine, *files} - {files[1]}
