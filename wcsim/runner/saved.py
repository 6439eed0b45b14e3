"""A run on disk: a zip file with `run.json` and one NumPy array per tally. No pickle."""

import io
import json
import os
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pydantic import Field, ValidationError

from wcsim.engine import RULES_VERSION
from wcsim.errors import InputError, WcsimError
from wcsim.runner.chunk import BLOCKS
from wcsim.runner.match import Match
from wcsim.runner.run import Run
from wcsim.scenario.settings import Model
from wcsim.version import __version__

RUN_FORMAT = 1
_HEADER = "run.json"
_LARGEST_ENTRY = 64 * 2**20
_DAMAGE = (zipfile.BadZipFile, zlib.error, KeyError, ValueError, EOFError, RuntimeError, TypeError)


class Header(Model):
    format: int
    rules_version: int
    version: str
    games: int = Field(ge=1)
    planned: int
    precision: float | None
    seconds: float
    match: Match


def _arrays(records: NDArray[Any], prefix: str = "tallies/") -> Iterator[tuple[str, NDArray[Any]]]:
    """Stored by name, so that a later format can add a tally and still read these."""
    for name in records.dtype.names or ():
        if records[name].dtype.names:
            yield from _arrays(records[name], f"{prefix}{name}.")
        else:
            yield f"{prefix}{name}.npy", records[name]


def is_saved_run(path: Path) -> bool:
    """By its first bytes, so that a damaged run is still recognised."""
    try:
        with path.open("rb") as file:
            start = file.read(64)
    except OSError:
        return False
    return start.startswith(b"PK") and _HEADER.encode() in start


def save_run(run: Run, path: Path) -> None:
    """Atomic: whatever goes wrong, an earlier file at this path stays whole."""
    header = Header(
        format=RUN_FORMAT,
        rules_version=run.rules_version,
        version=__version__,
        games=run.games,
        planned=run.planned,
        precision=run.precision,
        seconds=run.seconds,
        match=run.match,
    )
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".wcsim-") as scratch:
            draft = Path(scratch) / "run"
            with draft.open("wb") as file:
                _write(file, header, run)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
    except OSError as error:
        cause = f"cannot save the run ({error.strerror or error}); an earlier save is unharmed"
        raise WcsimError(f"{path}: {cause}") from error


def _write(file: io.BufferedWriter, header: Header, run: Run) -> None:
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(_HEADER, header.model_dump_json(indent=1))
        for name, array in _arrays(run.all_blocks):
            with archive.open(name, "w") as entry:
                np.save(entry, array.astype("<i8"), allow_pickle=False)


def load_run(path: Path) -> Run:
    if not is_saved_run(path):
        cause = "is not a saved run" if path.exists() else "no such file"
        raise InputError.at(str(path), f"{cause}; save one with wcsim simulate --out")
    try:
        with zipfile.ZipFile(path) as archive:
            return _read(archive, path)
    except ValidationError as error:
        detail = f"{_HEADER} has a bad {'.'.join(map(str, error.errors()[0]['loc']))}"
    except (*_DAMAGE, OSError) as error:
        detail = str(error)
    raise InputError.at(str(path), f"the saved run is damaged ({detail})")


def _entry(archive: zipfile.ZipFile, name: str) -> bytes:
    if archive.getinfo(name).file_size > _LARGEST_ENTRY:
        raise ValueError(f"{name} is too large")
    return archive.read(name)


def _read(archive: zipfile.ZipFile, path: Path) -> Run:
    text = _entry(archive, _HEADER)
    if (found := json.loads(text)["format"]) != RUN_FORMAT:
        cause = f"this wcsim reads run format {RUN_FORMAT}, not {found!r}; update wcsim"
        raise InputError.at(str(path), cause)
    header = Header.model_validate_json(text)
    run = Run(header.match, header.planned, header.games, header.seconds, header.precision)
    run.rules_version = header.rules_version
    for name, array in _arrays(run.all_blocks):
        stored = np.load(io.BytesIO(_entry(archive, name)), allow_pickle=False)
        if stored.shape != array.shape:
            raise ValueError(f"{name} has the wrong shape")
        array[...] = stored
    expected = [len(range(block or BLOCKS, run.games + 1, BLOCKS)) for block in range(BLOCKS)]
    if run.all_blocks["games"].tolist() != expected:
        raise ValueError("its tallies do not add up to its games")
    return run


def check_resumable(run: Run, match: Match, path: Path) -> None:
    """Games from different rules must never be added together."""
    saved, differences = run.match, []
    if run.rules_version != RULES_VERSION:
        differences.append(f"rules version {run.rules_version}, not {RULES_VERSION}")
    if saved.scenario.fingerprint != match.scenario.fingerprint:
        differences.append(f"another scenario ('{saved.scenario.name}' as it was then)")
    if saved.players != match.players:
        differences.append(f"{saved.players} players, not {match.players}")
    elif not all(old.plays_like(new) for old, new in zip(saved.bots, match.bots, strict=True)):
        differences.append(
            f"other bots ({', '.join(bot.name for bot in saved.bots)} as they were then)"
        )
    if saved.seed != match.seed:
        differences.append(f"seed {saved.seed}, not {match.seed}")
    if differences:
        cause = f"cannot resume: it was played with {'; '.join(differences)}. It began as:"
        raise InputError.at(str(path), f"{cause}\n  {saved.command('simulate')}")
