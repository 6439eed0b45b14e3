"""Loading a bot that is a Python function."""

import ast
import hashlib
import inspect
import logging
import sys
import threading
import traceback
from enum import EnumType
from functools import lru_cache
from importlib import import_module
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

from wcsim.bots.plugins.printing import prints_diverted
from wcsim.bots.spec import Plugin
from wcsim.errors import InputError
from wcsim.inputs import note_input
from wcsim.plugin import __all__ as PUBLIC_NAMES
from wcsim.scenario.files.formats.text import read_text
from wcsim.scenario.text.names import advice

log = logging.getLogger("wcsim")
_lock = threading.RLock()


def describe_plugin(origin: str, name: str, *, installed: bool) -> tuple[Plugin, FunctionType]:
    source = None if installed else read_text(Path(origin))[0]
    plugin = Plugin(origin=origin, function=name, source=source)
    function = load_function(plugin)
    found: dict[str, Any] = {"compiled": "wcsim_compiled" in vars(function)}
    if installed and (file := Path(function.__code__.co_filename)).is_file():
        note_input(file)
        found["checksum"] = hashlib.sha256(file.read_bytes()).hexdigest()
    return plugin.model_copy(update=found), function


def profile_of(function: FunctionType) -> str:
    return str(vars(function).get("wcsim_profile", "balanced"))


def load_function(plugin: Plugin, *, fresh: bool = False) -> FunctionType:
    """A file runs once per process. `fresh` runs it anew, with its variables as at the start."""
    origin, name = plugin.origin, plugin.function
    try:
        with _lock, prints_diverted():
            if plugin.source is None:
                module = import_module(origin)
            else:
                module = (_run_file if fresh else _loaded_file)(origin, plugin.source)
    except KeyboardInterrupt as error:
        log.warning("warning: bot '%s' was still loading, at %s", name, place_of(error, origin))
        raise
    except (Exception, SystemExit) as error:
        cause = describe_error(error)
        if isinstance(error, ModuleNotFoundError) and plugin.source is not None:
            cause += "; a bot file can import installed packages, but not the files beside it"
        raise InputError.at(place_of(error, origin), cause) from error
    function = getattr(module, name, None)
    if function is None:
        own = [
            key
            for key, value in vars(module).items()
            if isinstance(value, FunctionType) and value.__module__ == module.__name__
        ]
        raise InputError.at(origin, f"has no function '{name}'; {advice(name, own)}")
    if not isinstance(function, FunctionType) or not _takes_two(function):
        raise InputError.at(f"{origin}:{name}", f"must be a function like def {name}(table, me)")
    return function


def _takes_two(function: FunctionType) -> bool:
    try:
        inspect.signature(function).bind("table", "me")
    except TypeError:
        return False
    return True


@lru_cache(maxsize=32)
def _loaded_file(origin: str, source: str) -> ModuleType:
    module = _run_file(origin, source)
    _warn_of_outside_state(origin, source)
    return module


def _run_file(origin: str, source: str) -> ModuleType:
    module = ModuleType(f"wcsim_plugin_{Path(origin).stem}")
    module.__file__ = origin
    sys.modules[module.__name__] = module
    exec(compile(source, origin, "exec"), vars(module))
    return module


def _warn_of_outside_state(origin: str, source: str) -> None:
    """Game i must depend on the seed and i alone, or pairing, resuming and replays mislead."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Global):
            cause = "a global variable is shared by all seats and games; use me.memory"
        elif isinstance(node, ast.Import | ast.ImportFrom) and _imports_random(node):
            cause = "'random' ignores the seed; use happens(me.stream, p) or below(me.stream, n)"
        else:
            continue
        log.warning("warning: %s, line %d: %s", origin, node.lineno, cause)


def _imports_random(node: ast.Import | ast.ImportFrom) -> bool:
    names = [getattr(node, "module", None) or "", *(each.name for each in node.names)]
    return any("random" in name.split(".") for name in names)


def unknown_name(name: str) -> str:
    is_ours = name in PUBLIC_NAMES
    return f"name '{name}' is not defined" + f"; add: from wcsim.plugin import {name}" * is_ours


def unknown_member(names: EnumType, name: str) -> str:
    return f"there is no {names.__name__}.{name}; {advice(name, names.__members__)}"


def describe_error(error: BaseException) -> str:
    detail = error.msg if isinstance(error, SyntaxError) else str(error)
    if type(error) is NameError and error.name:
        detail = unknown_name(error.name)
    elif isinstance(error, AttributeError) and isinstance(error.obj, EnumType) and error.name:
        detail = unknown_member(error.obj, error.name)
    return f"{type(error).__name__}: {detail}" if detail else type(error).__name__


def place_of(error: BaseException, file: str) -> str:
    """The last line of the plug-in's own file that the error passed through."""
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if frame.filename == file]
    if isinstance(error, SyntaxError) and error.filename == file:
        lines.append(error.lineno)
    return f"{file}, line {lines[-1]}" if lines else file
