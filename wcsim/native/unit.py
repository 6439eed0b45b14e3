"""A group of functions that is compiled, cached and loaded together."""

import ctypes
import logging
import os
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from importlib import import_module
from pathlib import Path
from typing import Any

from wcsim.errors import WcsimError
from wcsim.native import cache
from wcsim.native.machine import load_object
from wcsim.native.primitives import FAILED

log = logging.getLogger("wcsim")

_lock = threading.Lock()
_loaded: dict[tuple["Unit", "Mode"], dict[str, int]] = {}


class Mode(StrEnum):
    COMPILED = "compiled"
    CHECKED = "checked"  # compiled, and stops at a bad index, an overflow or a division by zero
    INTERPRETED = "interpreted"


@dataclass(frozen=True)
class Unit:
    label: str
    module: str
    entries: tuple[str, ...]
    sources: tuple[str, ...]  # globs within the package: everything that the entries reach

    def python(self, name: str) -> Callable[..., int]:
        function: Callable[..., int] = getattr(import_module(self.module), name)
        return function

    def address(self, name: str, mode: Mode) -> int:
        with _lock:
            if (self, mode) not in _loaded:
                _loaded[self, mode] = load_object(self._object_code(mode), list(self.entries))
            return _loaded[self, mode][name]

    def function(self, name: str, mode: Mode) -> Callable[[Any], Any]:
        """The entry as a function of one record. Compiled, it runs without the GIL."""
        if mode is Mode.INTERPRETED:
            return self.python(name)
        native = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_void_p)(self.address(name, mode))

        def call(argument: Any) -> int:
            result: int = native(ctypes.addressof(argument))
            if result == FAILED:
                raise WcsimError(f"a bounds check failed in {name}")
            return result

        return call

    def _object_code(self, mode: Mode) -> bytes:
        path = cache.cache_file(f"{self.label}-{mode}", ("native/*.py", *self.sources))
        code = cache.read(path)
        if code is None:
            log.warning("Compiling the %s. This happens once and takes under a minute.", self.label)
            code = self._build(mode)
            try:
                cache.write(path, code)
            except OSError as error:
                log.warning(
                    "Cannot keep the compiled %s in %s (%s), so the next run compiles again. "
                    "Set WCSIM_CACHE to a folder that you can write to.",
                    *(self.label, path.parent, error.strerror),
                )
        return code

    def _build(self, mode: Mode) -> bytes:
        # The child must compile this very copy of wcsim, whatever its working folder holds.
        search_path = os.pathsep.join(filter(None, sys.path))
        with tempfile.TemporaryDirectory() as scratch:
            out = Path(scratch) / "unit.o"
            command = [sys.executable, "-P", "-m", "wcsim.native.build", str(out), mode]
            done = subprocess.run(
                [*command, self.module, *self.entries],
                env=os.environ | {"PYTHONPATH": f"{cache.PACKAGE.parent}{os.pathsep}{search_path}"},
                capture_output=True,
                text=True,
                errors="replace",
            )
            if done.returncode != 0:
                raise WcsimError(f"compiling the {self.label} failed:\n{done.stderr}")
            return out.read_bytes()
