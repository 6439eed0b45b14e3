"""One run from start to end: to a number of games or a precision, saved as it goes."""

import math
import time
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from wcsim.analysis.outcomes import bot_win_rate, seat_win_rates, slots_by_bot
from wcsim.errors import InputError
from wcsim.runner.chunk import Chunk
from wcsim.runner.game_rows import GameRows
from wcsim.runner.match import MAX_GAMES, Match, check_games
from wcsim.runner.run import Run
from wcsim.runner.runner import Runner, uninterrupted
from wcsim.runner.saved import check_resumable, load_run, save_run

DEFAULT_GAMES = 20_000
FINEST_PRECISION = 1e-4
_FIRST_CHECKPOINT_SECONDS = 1.0
_CHECKPOINT_SECONDS = 15.0


@dataclass(frozen=True)
class Storage:
    out: Path | None = None
    resume: bool = False
    rows: Path | None = None
    force: bool = False


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, with the games that were played until then."""

    def __init__(self, run: Run) -> None:
        super().__init__()
        self.run = run


def simulate(
    runner: Runner, match: Match, games: int | None, precision: float | None, storage: Storage
) -> Run:
    """With a precision, `games` is the most to play."""
    run = _open_run(match, games, precision, storage)
    rows = GameRows(storage.rows, match.players) if storage.rows else None
    if rows and run.games:
        rows.resume(run.games)
    elif rows:
        rows.start(storage.force)
    next_save = time.monotonic() + _FIRST_CHECKPOINT_SECONDS

    def keep(chunk: Chunk) -> None:
        nonlocal next_save
        if rows and chunk.outcomes is not None:
            rows.append(chunk.outcomes)
        if storage.out and time.monotonic() > next_save:
            save_run(run, storage.out)
            next_save = time.monotonic() + min(run.seconds, _CHECKPOINT_SECONDS)

    try:
        while run.is_partial:
            runner.extend(run, _next_stop(run), keep, rows is not None)
            if run.precision is not None and half_width(run) <= run.precision:
                run.planned = run.games
    except KeyboardInterrupt:
        if run.games == 0:
            raise
        raise Interrupted(run) from None
    finally:
        if storage.out and run.games:
            with uninterrupted():
                save_run(run, storage.out)
    return run


def _open_run(match: Match, games: int | None, precision: float | None, storage: Storage) -> Run:
    if games is not None:
        check_games(games)
    if precision is not None and not FINEST_PRECISION <= precision < 0.5:
        cause = f"must be from {FINEST_PRECISION:g} to under 0.5, such as 0.005 for half a point"
        raise InputError.at("--precision", cause)
    out, planned = storage.out, games or (MAX_GAMES if precision else DEFAULT_GAMES)
    if out is not None and storage.rows is not None and out.resolve() == storage.rows.resolve():
        raise InputError.at("--games-csv", "must be another file than --out")
    if not storage.resume:
        if out is not None and out.is_dir():
            raise InputError.at(str(out), "is a folder, but a run is saved as one file")
        if out is not None and out.exists() and not storage.force:
            raise InputError.at(
                str(out), "exists already; use --resume, or --force to overwrite it"
            )
        return Run(match, planned, precision=precision)
    if out is None:
        raise InputError.at("--resume", "needs --out RUN, the run to continue")
    run = load_run(out)
    check_resumable(run, match, out)
    if games is not None and games < run.games:
        raise InputError.at("--games", f"{out} has {run.games:,} games already; ask for more")
    if games is not None or precision is not None:
        run.planned, run.precision = planned, precision
    # The user's own plug-in files run, never code that the saved run carries.
    run.match = match
    if run.precision is not None and _is_stop(run.games) and half_width(run) <= run.precision:
        run.planned = run.games
    return run


def _stop_after(games: int) -> int:
    """Precision is checked at fixed counts, so speed and interruptions cannot change the end."""
    stop = 1000
    while stop <= games:
        stop = math.ceil(stop * 1.2 / 100) * 100
    return stop


def _is_stop(games: int) -> bool:
    return _stop_after(games - 1) == games


def _next_stop(run: Run) -> int:
    return run.planned if run.precision is None else min(_stop_after(run.games), run.planned)


def half_width(run: Run) -> float:
    """The furthest that any seat's or bot's interval reaches from its win rate."""
    rates = [seat_win_rates(run), *(bot_win_rate(run, each) for each in slots_by_bot(run).values())]
    return max(float(np.max([rate.high - rate.value, rate.value - rate.low])) for rate in rates)
