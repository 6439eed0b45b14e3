"""One CSV row per game, written as the games are played."""

import csv
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wcsim.engine.tally import WHOLE_WIN, Ending
from wcsim.errors import InputError

_TOTALS = ("rounds", "turns", "wars", "lead_changes", "first_out_round")
_PER_SEAT = ("bot", "win_share", "place", "portfolio")


class GameRows:
    """A bot is given by its number in the line-up, from 1."""

    def __init__(self, path: Path, players: int) -> None:
        self.path, self.players = path, players
        per_seat = [f"{name}_{seat + 1}" for name in _PER_SEAT for seat in range(players)]
        self.header = ["game", "ending", *_TOTALS, *per_seat]

    def start(self, force: bool) -> None:
        if self.path.exists() and not force:
            raise InputError.at(str(self.path), "exists already; use --force to overwrite it")
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self.path.write_bytes(",".join(self.header).encode() + b"\r\n")

    def resume(self, games: int) -> None:
        """Cuts off the rows of games that came after the run's last checkpoint."""
        cause = f"does not hold the run's first {games:,} games, so it cannot be continued"
        if not self.path.is_file():
            raise InputError.at(str(self.path), cause)
        with self.path.open("r+b") as file:
            header, line = file.readline(), b""
            for _ in range(games):
                line = file.readline()
            complete = line.startswith(b"%d," % games) and line.endswith(b"\n")
            if header.strip() != ",".join(self.header).encode() or not complete:
                raise InputError.at(str(self.path), cause)
            file.truncate(file.tell())

    def append(self, outcomes: NDArray[Any]) -> None:
        seats = slice(self.players)
        endings = np.array([ending.word for ending in Ending])[outcomes["ending"]]
        columns = [outcomes["number"], endings, *(outcomes[name] for name in _TOTALS)]
        columns += [
            *outcomes["slot"][:, seats].T + 1,
            *outcomes["win_share"][:, seats].T / WHOLE_WIN,
        ]
        columns += [*outcomes["place"][:, seats].T, *outcomes["portfolio"][:, seats].T]
        with self.path.open("a", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows(zip(*(column.tolist() for column in columns), strict=True))
