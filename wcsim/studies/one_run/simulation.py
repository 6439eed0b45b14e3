"""One run from start to end: to a number of games or a precision, saved as it goes."""

import math

import numpy as np

from wcsim.analysis.outcomes import bot_win_rate, seat_win_rates, slots_by_bot
from wcsim.analysis.summary import summarise
from wcsim.engine import RULES_VERSION
from wcsim.errors import Cancelled, InputError, with_result
from wcsim.message import Message
from wcsim.option_names import option_name
from wcsim.result import Result
from wcsim.runner.limits import MAX_GAMES
from wcsim.runner.match import Match, check_games
from wcsim.runner.run import Run
from wcsim.runner.runner import Runner, uninterrupted
from wcsim.runner.storing.storage import Keeper, Storage, StorageError
from wcsim.scenario.model.targets import Metric
from wcsim.studies.core.judging import add_targets, assess
from wcsim.studies.core.playing import Played

DEFAULT_GAMES = 20_000
FINEST_PRECISION = 1e-4


def simulate(
    runner: Runner, match: Match, games: int | None, precision: float | None, storage: Storage
) -> Result:
    """With a precision, `games` is the most to play.

    Ctrl-C, cancelling and a failure to save carry the tables of the games played until then.
    """
    run = _open_run(match, games, precision, storage)
    keeper = Keeper(run, storage)
    run.match = runner.teacher.taught(run.match)
    try:
        try:
            while run.is_partial:
                runner.expect(_likely_games(run) - run.games)
                runner.extend(run, _next_stop(run), keeper.add, storage.rows is not None)
                _end_if_precise(run)
        finally:
            with uninterrupted():
                keeper.close()
    except (KeyboardInterrupt, Cancelled, StorageError) as error:
        if run.games:
            with_result(error, result_of(run))
        raise
    return result_of(run)


def result_of(run: Run) -> Result:
    result = summarise(run)
    played = Played.of(run)
    judged, metrics = assess(run.match, [played]), result["metrics"]
    add_targets(metrics, [judged.columns(Metric(each)) for each in metrics["metric"]])
    result.notes.extend(judged.notes)
    if run.precision is not None and not run.is_partial and half_width(run) > run.precision:
        figures = {"games": run.games, "reached": half_width(run), "wanted": run.precision}
        key = "note.imprecise_experts" if _is_precise(run) else "note.imprecise"
        result.notes.append(Message(key, **figures))
    if run.rules_version != RULES_VERSION:
        result.notes.append(Message("note.old_rules", old=run.rules_version, new=RULES_VERSION))
    return result


def half_width(run: Run) -> float:
    """The furthest that any seat's or bot's interval reaches from its win rate."""
    rates = [seat_win_rates(run), *(bot_win_rate(run, each) for each in slots_by_bot(run).values())]
    return max(float(np.max([rate.high - rate.value, rate.value - rate.low])) for rate in rates)


def _open_run(match: Match, games: int | None, precision: float | None, storage: Storage) -> Run:
    if games is not None:
        check_games(games)
    if precision is not None and not FINEST_PRECISION <= precision < 0.5:
        cause = f"must be from {FINEST_PRECISION:g} to under 0.5, such as 0.005 for half a point"
        raise InputError.at(option_name("precision"), cause)
    run = storage.open_run(match, DEFAULT_GAMES)
    if games is not None and games < run.games:
        raise InputError.at(
            option_name("games"), f"{storage.out} has {run.games:,} games already; ask for more"
        )
    if games is not None or precision is not None:
        run.planned, run.precision = games or MAX_GAMES, precision
    _end_if_precise(run)
    return run


def _is_precise(run: Run) -> bool:
    """By the dice alone, since no number of games narrows the spread between experts."""
    return run.precision is not None and half_width(run.grouped(by_expert=False)) <= run.precision


def _end_if_precise(run: Run) -> None:
    if _stop_after(run.games - 1) == run.games and _is_precise(run):
        run.planned = run.games


def _stop_after(games: int) -> int:
    """Precision is checked at fixed counts, so speed and interruptions cannot change the end."""
    stop = 1000
    while stop <= games:
        stop = math.ceil(stop * 1.2 / 100) * 100
    return stop


def _next_stop(run: Run) -> int:
    return run.planned if run.precision is None else min(_stop_after(run.games), run.planned)


def _likely_games(run: Run) -> int:
    """For the progress bar: from the interval of a fair share of the wins."""
    if run.precision is None:
        return run.planned
    share = 1 / run.match.players
    needed = share * (1 - share) * (1.96 / run.precision) ** 2
    return min(_stop_after(int(needed)), run.planned)
