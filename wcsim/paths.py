"""Paths as people type them, and whether two of them lead to one file."""

import os
import re
from pathlib import Path


def with_home(name: str) -> str:
    """`~/board` in the home folder. No shell does that for Python, in quotes, or on Windows."""
    # Windows would take any `~name` for a user, also Excel's `~$board.xlsx`.
    if os.name == "nt" and not re.match(r"~($|[/\\])", name):
        return name
    try:
        return os.path.expanduser(name)  # noqa: PTH111 - Path's raises for `~draft.toml`
    except ValueError:
        return name


def user_path(name: str | Path) -> Path:
    path = Path(with_home(str(name)))
    # `new/../board` does not exist while it is checked, but is `board` once `new` has been made.
    return Path(os.path.realpath(path)) if ".." in path.parts and _hides_behind(path) else path


def _hides_behind(path: Path) -> bool:
    return any(each.name == ".." and not os.path.lexists(each) for each in (path, *path.parents))


def is_same_file(first: Path, second: Path) -> bool:
    """Through links and other spellings. Neither need exist."""
    one, other = (Path(os.path.realpath(each)) for each in (first, second))
    try:
        status = one.stat()
        # Some network drives give every file the number 0.
        return one == other or (status.st_ino != 0 and os.path.samestat(status, other.stat()))
    except OSError:
        return one == other
