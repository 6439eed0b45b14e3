"""One CSV row per game, written as the games are played."""

import csv
import io
import os
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wcsim.engine.state.tally import WHOLE_WIN, Ending
from wcsim.errors import InputError, WcsimError
from wcsim.files import check_file, write_error
from wcsim.option_names import option_name
from wcsim.runner.run import Run

_TOTALS = ("rounds", "turns", "wars", "lead_changes", "first_out_round")
_PER_SEAT = ("bot", "win_share", "place", "portfolio")


class GameRows:
    """A bot is given by its number in the line-up, from 1.

    The file stays open, so that Excel cannot lock it in the middle of a run.
    """

    def __init__(self, path: Path, run: Run, force: bool) -> None:
        """Changes nothing yet. The file of a run that has games must hold those games."""
        self.path, self.players = path, run.match.players
        per_seat = [f"{name}_{seat + 1}" for name in _PER_SEAT for seat in range(self.players)]
        self._columns = ["game", "ending", *_TOTALS, *per_seat]
        self._header = ",".join(self._columns).encode() + b"\r\n"
        self._file: io.FileIO | None = None
        check_file(path, force or run.games > 0)
        self._size = self._length_of(run) if run.games else 0

    def append(self, outcomes: NDArray[Any]) -> None:
        """All of these rows, or none."""
        with self._writing() as file:
            data = (b"" if self._size else self._header) + self._text_of(outcomes).encode()
            try:
                left = memoryview(data)
                while left:
                    left = left[file.write(left) :]
            except OSError:
                file.truncate(self._size)
                raise
            self._size += len(data)

    def sync(self) -> None:
        """Before a checkpoint: even after a power cut, the file must hold the saved run's games."""
        with self._writing() as file:
            os.fsync(file.fileno())

    def close(self) -> None:
        if self._file is not None:
            self._file.close()

    @contextmanager
    def _writing(self) -> Iterator[io.FileIO]:
        try:
            if self._file is None:
                self.path.parent.mkdir(parents=True, exist_ok=True)
                self._file = io.FileIO(self.path, "a")
                # Cuts off the rows of games that came after the run's last checkpoint.
                self._file.truncate(self._size)
            if self._file.seek(0, os.SEEK_END) != self._size:
                raise WcsimError(f"{self.path} was changed by another program during the run.")
            yield self._file
        except OSError as error:
            raise write_error(self.path, error) from error

    def _length_of(self, run: Run) -> int:
        """Of the header and the run's games, in bytes. Their totals tell another run's apart."""
        rows = turns = wars = 0
        turns_at, wars_at = self._columns.index("turns"), self._columns.index("wars")
        try:
            with self.path.open("rb") as file:
                for line in islice(file, run.games if file.readline() == self._header else 0):
                    cells = line.split(b",")
                    if int(cells[0]) != rows + 1 or not line.endswith(b"\r\n"):
                        break
                    rows += 1
                    turns += int(cells[turns_at])
                    wars += int(cells[wars_at])
                length = file.tell()
        except (FileNotFoundError, ValueError, IndexError):
            length = 0
        tallied = [run.games, run.blocks["turns"].sum(), run.blocks["wars"].sum()]
        if [rows, turns, wars] != tallied:
            raise InputError.at(
                str(self.path),
                f"does not hold the run's first {run.games:,} games as wcsim wrote them, so it "
                f"cannot be continued. Resume without {option_name('games_csv')}, "
                "or start a new run",
            )
        return length

    def _text_of(self, outcomes: NDArray[Any]) -> str:
        seats = slice(self.players)
        endings = np.array([ending.word for ending in Ending])[outcomes["ending"]]
        columns = [outcomes["number"], endings, *(outcomes[name] for name in _TOTALS)]
        columns += [
            *outcomes["slot"][:, seats].T + 1,
            *outcomes["win_share"][:, seats].T / WHOLE_WIN,
        ]
        columns += [*outcomes["place"][:, seats].T, *outcomes["portfolio"][:, seats].T]
        text = io.StringIO()
        csv.writer(text).writerows(zip(*(column.tolist() for column in columns), strict=True))
        return text.getvalue()
