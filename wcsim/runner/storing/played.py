"""Keeps the tallies of the studies' runs by what was played, so that nothing is played twice."""

import hashlib
import os
import zlib
from contextlib import suppress
from functools import cache as once
from pathlib import Path

import numpy as np

from wcsim.errors import InputError
from wcsim.native import cache
from wcsim.runner.match import Match
from wcsim.runner.run import Run
from wcsim.scenario.model.settings import Measuring

_SIZE, _USUAL_MEGABYTES = "WCSIM_GAMES_MB", 200
_SUFFIX = ".tally"
_KEPT_IN_MEMORY = 100
# Everything that decides how a game goes, and what is counted in it.
_SOURCES = ("engine", "bots", "odds", "native", "runner", "scenario/model")
_LABELS = {"name", "description", "argument"}
_APART = {"scenario", "source", "bots", "judge", "bots_named", "learning_seed", "experts"}


def packed(run: Run) -> bytes:
    """The cells that are not 0: the steps from one to the next, and their counts."""
    cells = np.flatnonzero(run.cells != 0)  # five times as fast as without the comparison
    pairs = np.array([np.diff(cells, prepend=0), run.cells[cells]], "<i8")
    # Most numbers are small, so their high bytes shrink to nothing when they lie together.
    return zlib.compress(pairs.view(np.uint8).reshape(-1, 8).T.tobytes(), 1)


def unpacked(content: bytes, run: Run) -> Run:
    """Fills a run that has no games yet."""
    planes = np.frombuffer(zlib.decompress(content), np.uint8).reshape(8, -1)
    steps, counts = np.ascontiguousarray(planes.T).view("<i8").reshape(2, -1)
    run.cells[steps.cumsum()] = counts
    run.games = int(run.all_blocks["games"].sum())
    return run


@once
def _sources() -> str:
    return cache.digest_of(f"{each}/**/*.py" for each in _SOURCES)


def name_of(match: Match) -> str | None:
    """Names, targets and the brief are no part of it. None for a plug-in, which may do anything."""
    if any(bot.plugin for bot in match.bots):
        return None
    played = match.played
    parts = [_sources(), played.play_fingerprint, match.model_dump_json(exclude=_APART)]
    parts += [played.analysis.model_dump_json(include=set(Measuring.model_fields))]
    parts += [str(match.players), *(x.model_dump_json(exclude=_LABELS) for x in match.everybody)]
    parts += [each.digest for each in match.experts]
    return hashlib.sha256("\n".join(parts).encode()).hexdigest()[:20]


class PlayedGames:
    """A file that is lost, damaged or cannot be written only costs the time to play again."""

    def __init__(self) -> None:
        text = os.environ.get(_SIZE) or str(_USUAL_MEGABYTES)
        if not (text.isascii() and text.isdigit()):
            raise InputError.at(_SIZE, f"must be a whole number of megabytes, not {text!r}")
        self._most_bytes = int(text) * 10**6
        self._folder = cache.cache_folder() / "games"
        # Until the folder's size is checked again.
        self._room = 0
        self._recent: dict[Path, bytes] = {}

    def _file(self, name: str | None, games: int, is_whole: bool) -> Path:
        return self._folder / f"{games}{'-whole' * is_whole}-{name}{_SUFFIX}"

    def known(self, name: str | None, games: int, is_whole: bool) -> int:
        """How many of a run's first games are kept: all, half or none."""
        for count in (games, games // 2) if name else ():
            file = self._file(name, count, is_whole)
            with suppress(OSError):
                if file in self._recent or (self._most_bytes and file.is_file()):
                    return count
        return 0

    def fill(self, run: Run, name: str | None, games: int) -> bool:
        file = self._file(name, games, run.is_whole)
        if content := self._recent.pop(file, None) or cache.read(file):
            unpacked(content, run)
            self._remember(file, content, run)
        return bool(content)

    def _remember(self, file: Path, content: bytes, run: Run) -> None:
        """A study needs its baseline again and again, also where nothing can be written."""
        if not run.is_whole:
            self._recent[file] = content
        if len(self._recent) > _KEPT_IN_MEMORY:
            del self._recent[next(iter(self._recent))]

    def keep(self, run: Run, name: str | None) -> None:
        if name is None or (run.is_whole and not self._most_bytes):
            return
        file, content = self._file(name, run.games, run.is_whole), packed(run)
        self._remember(file, content, run)
        if not self._most_bytes:
            return
        with suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
            file.write_bytes(cache.sealed(content))
        self._room -= len(content)
        if self._room < 0:
            self._room = self._most_bytes // 10
            cache.clear_out(self._folder, _SUFFIX, most_bytes=self._most_bytes - self._room)
