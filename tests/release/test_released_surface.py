"""Every line of a release's public surface still holds.

`test_public_surface` checks that tests/public_surface.txt is today's surface.
"""

import ast
import re
from pathlib import Path

import pytest

HERE = Path(__file__).parent
RELEASED = sorted(HERE.glob("*/public_surface.txt"))
TODAY = (HERE.parent / "public_surface.txt").read_text(encoding="utf-8")


def entries(text):
    """What each line is about, and the rest of the line."""
    found, command = {}, ""
    for line in text.splitlines():
        if line.startswith("["):
            command, _, line = line.partition("]")
        name = re.match(r"wcsim\.[\w.]+|wcsim( [a-z]+)*|[^:]+", line)[0]
        found[command * line.startswith(" ") + name] = line.removeprefix(name)
    return found


def parameters(signature):
    """Those by position in their order, and all as a set, each with its default."""
    given = ast.parse(f"def f{signature.replace('<factory>', '...')}: pass").body[0].args
    defaults = [None] * (len(given.args) - len(given.defaults)) + given.defaults + given.kw_defaults
    pairs = zip(given.args + given.kwonlyargs, defaults, strict=True)
    named = [(each.arg, default and ast.unparse(default)) for each, default in pairs]
    return named[: len(given.args)], {*named, *([("**", "")] if given.kwarg else [])}


def holds(old, new, name):
    if old.startswith("("):
        (old_order, old_all), (new_order, new_all) = parameters(old), parameters(new)
        optional = all(default is not None for _, default in new_all - old_all)
        return new_order[: len(old_order)] == old_order and old_all <= new_all and optional
    if name.startswith("wcsim."):
        # A constant keeps its value, and an enum the numbers of its members.
        return f"{new} ".startswith(f"{old} ") or not old
    return set(old.split()) <= set(new.split())


def broken(released, today):
    now = entries(today)
    return [
        name
        for name, old in entries(released).items()
        if name not in now or not holds(old, now[name], name)
    ]


@pytest.mark.parametrize("file", RELEASED, ids=lambda x: x.parent.name)
def test_every_released_line_holds(file):
    released = file.read_text(encoding="utf-8")
    assert len(entries(released)) == len(released.splitlines())
    assert broken(released, TODAY) == []


@pytest.mark.parametrize(
    ("old", "new", "breaks"),
    [
        ("wcsim.f(a, *, b=1)", "wcsim.f(a, c=2, *, b=1, d=None)", False),
        ("wcsim.f(a, b)", "wcsim.f(b, a)", True),
        ("wcsim.f(*, b=1)", "wcsim.f(*, b=2)", True),
        ("wcsim.f(a)", "wcsim.f(a, *, needed)", True),
        ("wcsim.f(**options)", "wcsim.f()", True),
        ("wcsim.f()", "wcsim.g()", True),
        ("wcsim.plugin.YES = 1", "wcsim.plugin.YES = 10", True),
        ("wcsim.plugin.Deck: A B", "wcsim.plugin.Deck: A B C", False),
        ("wcsim.plugin.Deck: A B", "wcsim.plugin.Deck: A C B", True),
        ("wcsim show RUN --xlsx", "wcsim show RUN --lang --xlsx", False),
        ("wcsim show RUN --xlsx", "wcsim show RUN", True),
        ("[bots] meta: a\n  t: x±", "[bots] meta: a b\n  t: x± y", False),
        ("[bots] meta: a\n  t: x±", "[bots] meta: a\n  t: x", True),
        ("[bots] meta: a\n  t: x", "[bots] meta: a\n[check] meta: a\n  t: x", True),
    ],
)
def test_a_line_may_only_grow(old, new, breaks):
    assert bool(broken(old, new)) == breaks
