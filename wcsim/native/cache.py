"""Keeps object code in the user's cache folder, so that only the first run compiles."""

import hashlib
import os
import sys
import tempfile
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

from platformdirs import user_cache_path

from wcsim.native.machine import processor

PACKAGE = Path(__file__).parents[1]
_CHECKSUM_BYTES = hashlib.sha256().digest_size
_FILES_KEPT = 40


def cache_folder() -> Path:
    return Path(os.environ.get("WCSIM_CACHE") or user_cache_path("wcsim", appauthor=False))


def cache_file(label: str, sources: tuple[str, ...]) -> Path:
    """A name that changes with the computer, the compiler and every source that the globs match."""
    about = (sys.platform, processor(), version("numba"), version("llvmlite"))
    key = hashlib.sha256(repr(about).encode())
    for pattern in sources:
        for source in sorted(PACKAGE.glob(pattern)):
            key.update(source.read_bytes())
    return cache_folder() / f"{label}-{key.hexdigest()[:20]}.code"


def read(path: Path) -> bytes | None:
    """None if the file is missing or damaged."""
    try:
        content = path.read_bytes()
    except OSError:
        return None
    checksum, code = content[:_CHECKSUM_BYTES], content[_CHECKSUM_BYTES:]
    return code if hashlib.sha256(code).digest() == checksum else None


def write(path: Path, code: bytes) -> None:
    """Atomic, so that two first runs at once cannot damage each other's work."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
        draft = Path(scratch) / path.name
        draft.write_bytes(hashlib.sha256(code).digest() + code)
        draft.replace(path)
    with suppress(OSError):
        by_age = sorted(path.parent.glob("*.code"), key=lambda each: -each.stat().st_mtime)
        for outdated in by_age[_FILES_KEPT:]:
            outdated.unlink()
