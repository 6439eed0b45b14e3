"""A group of functions that is compiled, cached and loaded together."""

import ctypes
import logging
import os
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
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


def usual_mode() -> Mode:
    """Users set WCSIM_CHECKED=1 to turn a crash into an error that names the game."""
    return Mode.COMPILED if os.environ.get("WCSIM_CHECKED", "0") in ("", "0") else Mode.CHECKED


class CheckError(WcsimError):
    """Checked machine code stopped."""


@dataclass(frozen=True)
class Unit:
    label: str
    module: str
    entries: tuple[str, ...]
    sources: tuple[str, ...]  # globs within the package: everything that the entries reach
    _digest: str = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        # Now, on import: the machine code must fit the records that this process has, even if the
        # files are updated while it runs.
        object.__setattr__(self, "_digest", self._read_sources())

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
                raise CheckError(f"a check failed in the {self.label}, in {name}")
            return result

        return call

    def _read_sources(self) -> str:
        return cache.digest_of(("native/*.py", *self.sources))

    def _object_code(self, mode: Mode) -> bytes:
        path = cache.cache_file(f"{self.label}-{mode}", (self.module, self.entries, self._digest))
        code = cache.read(path)
        if code is None:
            log.warning("Compiling the %s. This happens once and takes under a minute.", self.label)
            code = self._build(mode)
            if self._read_sources() != self._digest:
                raise WcsimError("wcsim was updated while it was running; start it again")
            try:
                cache.write(path, code)
            except WcsimError as error:
                # Windows does not replace a file that another first run is reading.
                if cache.read(path) is None:
                    log.warning(
                        "The next run will compile the %s again, unless you set WCSIM_CACHE to a "
                        "folder that you can write to. %s",
                        *(self.label, error),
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
