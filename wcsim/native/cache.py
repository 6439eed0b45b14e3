"""Keeps object code, learned bots and played games in the user's cache folder."""

import hashlib
import math
import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

from platformdirs import user_cache_path

from wcsim.files import replace_file
from wcsim.native.machine import processor
from wcsim.paths import user_path

PACKAGE = Path(__file__).parents[1]
_CHECKSUM_BYTES = hashlib.sha256().digest_size
_FILES_KEPT = {".code": 40, ".json": 600}
# Only such files are ever deleted: WCSIM_CACHE may name a folder that holds others.
_OURS = f"*-{'[0-9a-f]' * 20}"


def cache_folder() -> Path:
    return user_path(os.environ.get("WCSIM_CACHE") or user_cache_path("wcsim", appauthor=False))


def digest_of(patterns: Iterable[str]) -> str:
    """Of the package's files that the globs match. The same on every system, and in any folder."""
    digest = hashlib.sha256()
    for pattern in patterns:
        names = sorted(each.relative_to(PACKAGE).as_posix() for each in PACKAGE.glob(pattern))
        if not names:
            raise FileNotFoundError(f"{PACKAGE} has no {pattern}")
        for name in names:
            text = (PACKAGE / name).read_bytes().replace(b"\r\n", b"\n")
            digest.update(f"{name} {len(text)}\n".encode() + text)
    return digest.hexdigest()


def cache_file(label: str, content: object) -> Path:
    """A name that changes with the computer, the compiler and what is compiled."""
    about = (content, sys.platform, processor(), version("numba"), version("llvmlite"))
    return cache_folder() / f"{label}-{hashlib.sha256(repr(about).encode()).hexdigest()[:20]}.code"


def read(path: Path) -> bytes | None:
    """None if the file is missing or damaged."""
    try:
        content = path.read_bytes()
    except OSError:
        return None
    checksum, code = content[:_CHECKSUM_BYTES], content[_CHECKSUM_BYTES:]
    if hashlib.sha256(code).digest() != checksum:
        return None
    # Marks it as in use, so that it is the last to be cleared out.
    with suppress(OSError):
        os.utime(path)
    return code


def sealed(content: bytes) -> bytes:
    """As `read` expects it. A file that is half written is then never taken for whole."""
    return hashlib.sha256(content).digest() + content


def write(path: Path, code: bytes) -> None:
    """Atomic, so that two first runs at once cannot damage each other's work."""
    replace_file(path, sealed(code))
    clear_out(path.parent, path.suffix, most_files=_FILES_KEPT[path.suffix])


def clear_out(
    folder: Path, suffix: str, *, most_files: float = math.inf, most_bytes: float = math.inf
) -> None:
    """Deletes what was used longest ago. Another process may be doing the same."""
    found = []
    for path in folder.glob(_OURS + suffix):
        with suppress(OSError):
            found.append((path.stat(), path))
    total = 0
    for count, (status, path) in enumerate(sorted(found, key=lambda x: -x[0].st_mtime), 1):
        total += status.st_size
        if count > most_files or total > most_bytes:
            with suppress(OSError):
                path.unlink()
