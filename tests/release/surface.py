"""Which lines of a pinned public surface no longer hold."""

import ast
import re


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
