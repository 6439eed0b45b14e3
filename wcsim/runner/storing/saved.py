"""A run on disk: a zip file with `run.json` and one NumPy array per tally. No pickle."""

import io
import json
import lzma
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pydantic import Field, ValidationError

from wcsim.bots.spec import DEFAULT_BOT
from wcsim.command_line import command_line
from wcsim.engine import RULES_VERSION
from wcsim.errors import InputError
from wcsim.files import replace_file
from wcsim.inputs import note_input
from wcsim.runner.experts import BLOCKS, PRACTICE
from wcsim.runner.match import Match
from wcsim.runner.run import Run
from wcsim.scenario.model.limits import MAX_PLAYERS, MIN_PLAYERS
from wcsim.scenario.model.settings import Model

RUN_FORMAT = 4
# The format that first has each later tally. In older runs they are 0, which is "not measured".
_ADDED_IN = {"judged_games": 2, "decided": 2, "waits": 3, "unbought": 3, "house": 3, "ends": 4}
# Before this format, a run does not say whether the default bot was named.
_KNOWS_NAMED = 4
_HEADER = "run.json"
_HOW_TO_SAVE = f"save a run with {command_line('simulate', out='RUN')}"
_LARGEST_ENTRY = 64 * 2**20
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError),
    *(KeyError, ValueError, RuntimeError, TypeError),
)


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
    try:
        return _starts_like_a_run(path)
    except OSError:
        return False


def _starts_like_a_run(path: Path) -> bool:
    """By its first bytes, so that a damaged run is still recognised."""
    with path.open("rb") as file:
        start = file.read(64)
    return start.startswith(b"PK") and _HEADER.encode() in start


def save_run(run: Run, path: Path) -> None:
    """Atomic: whatever goes wrong, an earlier file at this path stays whole."""
    header = Header(
        format=RUN_FORMAT,
        rules_version=run.rules_version,
        version=run.version,
        games=run.games,
        planned=run.planned,
        precision=run.precision,
        seconds=run.seconds,
        match=run.match,
    )
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(_HEADER, header.model_dump_json(indent=1))
        for name, array in _arrays(run.all_blocks):
            with archive.open(name, "w") as entry:
                np.save(entry, array.astype("<i8"), allow_pickle=False)
    replace_file(path, content.getvalue())


def load_run(path: Path) -> Run:
    note_input(path)
    try:
        is_run = not path.is_dir() and _starts_like_a_run(path)
    except FileNotFoundError:
        raise InputError.at(str(path), f"no such file; {_HOW_TO_SAVE}") from None
    except OSError as error:
        raise InputError.at(str(path), f"cannot be read: {error.strerror}") from error
    if not is_run:
        raise InputError.at(str(path), f"is not a saved run, or is damaged; {_HOW_TO_SAVE}")
    try:
        with zipfile.ZipFile(path) as archive:
            return _read(archive, path)
    except ValidationError as error:
        detail = f"{_HEADER} has a bad {'.'.join(map(str, error.errors()[0]['loc']))}"
    except _DAMAGE as error:
        detail = f"{error.args[0]} is missing" if isinstance(error, KeyError) else str(error)
    raise InputError.at(str(path), f"the saved run is damaged ({detail})")


def _entry(archive: zipfile.ZipFile, name: str) -> bytes:
    if name not in archive.namelist():
        raise KeyError(name)
    if archive.getinfo(name).file_size > _LARGEST_ENTRY:
        raise ValueError(f"{name} is too large")
    return archive.read(name)


def _read(archive: zipfile.ZipFile, path: Path) -> Run:
    text = _entry(archive, _HEADER)
    if not isinstance(found := json.loads(text)["format"], int) or found < 1:
        raise ValueError(f"{_HEADER} has a bad format")
    if found > RUN_FORMAT:
        cause = f"is in run format {found}, but this wcsim reads up to {RUN_FORMAT}; update wcsim"
        raise InputError.at(str(path), cause)
    header = Header.model_validate_json(text)
    match = header.match
    is_table = MIN_PLAYERS <= match.players <= MAX_PLAYERS
    if (
        header.planned < header.games
        or not is_table
        or len(match.experts) not in (0, len(PRACTICE))
    ):
        raise ValueError(f"{_HEADER} contradicts itself")
    if found < _KNOWS_NAMED and match.lineup == DEFAULT_BOT:
        match = match.but(bots_named=False)
    run = Run(match, header.planned, header.games, header.seconds, header.precision)
    run.rules_version, run.version = header.rules_version, header.version
    for name, array in _arrays(run.all_blocks):
        if _ADDED_IN.get(name.removeprefix("tallies/").partition(".")[0], 1) > found:
            continue
        entry = io.BytesIO(_entry(archive, name))
        np.lib.format.read_magic(entry)
        shape, by_column, dtype = np.lib.format.read_array_header_1_0(entry)
        if shape != array.shape or dtype != "<i8":
            raise ValueError(f"{name} has the wrong shape or type")
        stored = np.frombuffer(entry.read(), dtype)
        array[...] = stored.reshape(shape, order="F" if by_column else "C")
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
