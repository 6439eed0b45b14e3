"""Saves several files as one: all of them, or none."""

import os
import tempfile
from collections.abc import Mapping
from pathlib import Path

from wcsim.errors import WcsimError


def save_together(folder: Path, contents: Mapping[str, bytes], renames: Mapping[str, str]) -> None:
    """Write the files, and rename others, by their names in the folder.

    If any step fails, as it does on Windows while Excel has a file open, the earlier ones are
    undone. The caller has decided that existing files may be replaced.
    """
    done: list[tuple[Path, Path]] = []
    try:
        folder.mkdir(parents=True, exist_ok=True)
        staging = Path(tempfile.mkdtemp(prefix=".wcsim-", dir=folder))
    except OSError as error:
        raise WcsimError(f"{folder}: cannot be written: {error.strerror}") from error
    moves = [(folder / old, folder / new) for old, new in renames.items()]
    try:
        for name, data in contents.items():
            # Staged beside its place, for on Windows the private folder would pass on its rights.
            new = folder / f"{staging.name}-{name}"
            new.write_bytes(data)
            if os.path.lexists(folder / name):
                moves.append((folder / name, staging / name))
            moves.append((new, folder / name))
        for origin, destination in moves:
            origin.replace(destination)
            done.append((origin, destination))
    except BaseException as error:
        for origin, destination in reversed(done):
            destination.replace(origin)
        _clear(staging, contents)
        if not isinstance(error, OSError):
            raise
        cause = f"{error.strerror}. Nothing was changed; is a file open in another program?"
        raise WcsimError(f"{folder}: cannot be written: {cause}") from error
    _clear(staging, contents)


def _clear(staging: Path, contents: Mapping[str, bytes]) -> None:
    for name in contents:
        (staging / name).unlink(missing_ok=True)
        staging.with_name(f"{staging.name}-{name}").unlink(missing_ok=True)
    staging.rmdir()
