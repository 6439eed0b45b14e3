"""Games played one at a time, for the figures that a run keeps only as sums."""

import time
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wcsim.engine.state.game import Outcome
from wcsim.engine.state.tally import CHECKPOINTS, PARTS, Ending, Tally
from wcsim.native.records import as_record, dtype_of
from wcsim.runner.workers.chunk import Chunk, Order, seated
from wcsim.scenario.model.limits import MAX_PLAYERS

NOTES = np.dtype(
    [
        ("is_finished", bool),
        *((name, int) for name in ("rounds", "turns", "wars", "unsold_cities", "top_score")),
        ("first_out_wait", int),  # in turns
        ("out_rounds", int, MAX_PLAYERS),  # of the first who went out, the second ...; or 0
        ("win_share", int, MAX_PLAYERS),
        ("lead_changes", int),
        # The lowest that the winner's portfolio was at a checkpoint, as a share of the highest.
        ("winners_low", float),
    ]
)


def note_games(order: Order) -> Chunk:
    """Its outcomes are NOTES, and it has no tallies."""
    notes, outcomes, parts = np.zeros(len(order.numbers), NOTES), [], []
    with seated(order) as simulator:
        started = time.perf_counter()
        tally: NDArray[Any] = np.frombuffer(simulator.tally, dtype_of(Tally))  # type: ignore[call-overload]
        course = as_record(simulator.game.course)
        sums = [
            (notes["unsold_cities"], tally["unbought"]["never_owned"]),
            (notes["first_out_wait"], tally["waits"]["turns"]),
            (notes["out_rounds"], tally["elimination_rounds"]),
        ]
        for index, number in enumerate(order.numbers):
            outcomes.append(simulator.play(range(number, number + 1)).tobytes())
            parts.append(course["parts"].tobytes())
            for column, so_far in sums:
                column[index] = so_far[0]
        played = np.frombuffer(b"".join(outcomes), dtype_of(Outcome))
    for column, _ in sums:
        column[:] = np.diff(column, axis=0, prepend=0)
    for name in "rounds", "turns", "wars", "win_share", "lead_changes":
        notes[name] = played[name]
    notes["is_finished"] = played["ending"] != Ending.UNFINISHED
    notes["top_score"] = played["portfolio"][:, : simulator.match.players].max(axis=1)
    notes["winners_low"] = _lows(b"".join(parts), played["win_share"].argmax(axis=1))
    nothing, turns = np.empty(0, np.int64), int(notes["turns"].sum())
    seconds = time.perf_counter() - started
    return Chunk(order.tag, order.numbers, nothing, nothing, notes, turns, seconds)


def _lows(parts: bytes, winners: NDArray[np.intp]) -> Any:
    """From each game's `Course.parts`, which are 0 at a checkpoint that it did not reach."""
    by_part = np.frombuffer(parts, np.int64).reshape(-1, CHECKPOINTS, MAX_PLAYERS, PARTS)
    values = by_part[:, :-1].sum(axis=3)
    own, most = values[np.arange(len(winners)), :, winners], values.max(axis=2)
    return np.where(most > 0, own / np.maximum(most, 1), 1.0).min(axis=1)
