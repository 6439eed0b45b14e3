"""Keeps a run on disk while it is played: its checkpoints, and its CSV of games."""

import logging
import time
from dataclasses import dataclass
from pathlib import Path

from wcsim.errors import InputError, WcsimError
from wcsim.files import check_file
from wcsim.inputs import allow_replacing
from wcsim.option_names import option_name
from wcsim.paths import is_same_file
from wcsim.runner.match import Match
from wcsim.runner.run import Run
from wcsim.runner.storing.game_rows import GameRows
from wcsim.runner.storing.saved import check_resumable, load_run, save_run
from wcsim.runner.workers.chunk import Chunk

FIRST_CHECKPOINT_SECONDS = 1.0
CHECKPOINT_SECONDS = 15.0

log = logging.getLogger("wcsim")


class StorageError(WcsimError):
    """The games were played well, but cannot be kept."""


@dataclass(frozen=True)
class Storage:
    out: Path | None = None
    resume: bool = False
    rows: Path | None = None
    force: bool = False

    def open_run(self, match: Match, planned: int) -> Run:
        """The run to continue, or a new one with this many games planned."""
        out = self.out
        if out is None:
            if self.resume:
                raise InputError.at(
                    option_name("resume"), f"needs {option_name('out')}, the run to continue"
                )
            return Run(match, planned)
        if self.rows is not None and is_same_file(out, self.rows):
            raise InputError.at(
                option_name("games_csv"), f"must be another file than {option_name('out')}"
            )
        check_file(out, self.force or self.resume, instead=option_name("resume", True))
        if self.resume:
            saved = load_run(out)
            allow_replacing(out)
            check_resumable(saved, match, out)
            # The user's own plug-in files run, never code that the saved run carries.
            match = match.but(experts=saved.match.experts)
            if learned := [x.learned for x in saved.match.everybody if x.learns and x.learned]:
                match = match.with_learned(learned[0])
            return Run(
                match, saved.planned, saved.games, saved.seconds, saved.precision, cells=saved.cells
            )
        return Run(match, planned)


class Keeper:
    """The CSV is never behind the saved run, so that a resumed run can always continue it."""

    def __init__(self, run: Run, storage: Storage) -> None:
        self.run, self._out = run, storage.out
        self._rows = GameRows(storage.rows, run, storage.force) if storage.rows else None
        self._seen = _stamp(self._out)
        self._next_save = time.monotonic() + FIRST_CHECKPOINT_SECONDS

    def add(self, chunk: Chunk) -> None:
        if self._rows is not None and chunk.outcomes is not None:
            try:
                self._rows.append(chunk.outcomes)
            except WcsimError as error:
                raise StorageError(str(error)) from error
        self.run.add(chunk)
        if time.monotonic() > self._next_save:
            self._checkpoint()
            # Often at first, when a mistake is likeliest to be noticed and the window closed.
            self._next_save = time.monotonic() + min(self.run.seconds, CHECKPOINT_SECONDS)

    def close(self) -> None:
        try:
            if self.run.games:
                self._save()
        finally:
            if self._rows is not None:
                self._rows.close()

    def _checkpoint(self) -> None:
        """A sync client or a virus scanner may hold the file for a while."""
        try:
            self._save()
        except StorageError as error:
            if not isinstance(error.__cause__ and error.__cause__.__cause__, PermissionError):
                raise
            log.warning("warning: %s Playing on, to save again later.", error)

    def _save(self) -> None:
        try:
            if self._rows is not None:
                self._rows.sync()
            if self._out is not None:
                if _stamp(self._out) not in (None, self._seen):
                    raise WcsimError(f"{self._out} was changed by another program during the run.")
                save_run(self.run, self._out)
                self._seen = _stamp(self._out)
        except WcsimError as error:
            kept = f" {self._out} is left as it was." if self._out and _stamp(self._out) else ""
            raise StorageError(f"{error}{kept}") from error


def _stamp(path: Path | None) -> tuple[int, int] | None:
    """Changes when the file is replaced, as by a second run that saves to it."""
    try:
        status = path.stat() if path else None
    except OSError:
        return None
    return status and (status.st_size, status.st_mtime_ns)
