"""A file that is missing from a unit's `sources` would leave old machine code after an edit."""

import ast
import re
from importlib import import_module

import pytest

from wcsim.native.cache import PACKAGE, digest_of
from wcsim.native.unit import Unit

# Imported by compiled files, but they hold nothing that machine code could use.
ONLY_FOR_PYTHON = {
    ("wcsim.errors", "WcsimError"),
    ("wcsim.files", "replace_file"),
    ("wcsim.message", "Message"),
    ("wcsim.message", "joined"),
    ("wcsim.paths", "user_path"),
    ("wcsim.scenario.model.labels", "TIDY"),
}


def module_of(path):
    return ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts)


def all_units():
    homes = [x for x in PACKAGE.rglob("*.py") if re.search(r"\bUnit\(", x.read_text("utf-8"))]
    values = [x for home in homes for x in vars(import_module(module_of(home))).values()]
    return sorted({x for x in values if isinstance(x, Unit)}, key=lambda unit: unit.label)


def imports_of(module):
    path = PACKAGE.parent / f"{module.replace('.', '/')}.py"
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from ((each.name, "") for each in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0
            is_package = (PACKAGE.parent / node.module.replace(".", "/")).is_dir()
            for each in node.names:
                yield (f"{node.module}.{each.name}", "") if is_package else (node.module, each.name)


@pytest.mark.parametrize("unit", all_units(), ids=lambda unit: unit.label)
def test_the_sources_cover_everything_that_the_entries_import(unit):
    covered = {module_of(x) for glob in ("native/*.py", *unit.sources) for x in PACKAGE.glob(glob)}
    reached, waiting = set(), {unit.module, "wcsim.native.build"}
    while waiting:
        reached.add(module := waiting.pop())
        ours = {x for x in imports_of(module) if x[0].startswith("wcsim")} - ONLY_FOR_PYTHON
        waiting |= {name for name, _ in ours} - reached
    assert reached - covered == set()


def test_every_unit_is_found():
    assert {"engine", "bots", "lookahead bot"} <= {unit.label for unit in all_units()}


def test_a_source_that_matches_nothing_is_an_error():
    with pytest.raises(FileNotFoundError, match="engine/renamed"):
        digest_of(["engine/renamed.py"])


def test_windows_line_ends_are_the_same_sources(tmp_path, monkeypatch):
    monkeypatch.setattr("wcsim.native.cache.PACKAGE", tmp_path)
    digests = []
    for text in (b"a = 1\n", b"a = 1\r\n", b"a = 2\n"):
        (tmp_path / "rule.py").write_bytes(text)
        digests.append(digest_of(["*.py"]))
    assert digests[0] == digests[1] != digests[2]
