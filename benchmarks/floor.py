"""The least that a turn can cost: roll a die, move, and count the landing."""

import time

import numba
import numpy as np

FIELDS, SIDES, PLAYERS = 40, 10, 4


@numba.njit
def walk(turns):
    landings, positions = np.zeros(FIELDS, np.int64), np.zeros(PLAYERS, np.int64)
    for turn in range(turns):
        seat = turn % PLAYERS
        positions[seat] = (positions[seat] + 1 + int(np.random.random() * SIDES)) % FIELDS
        landings[positions[seat]] += 1
    return landings


def turns_per_second(seconds: float) -> float:
    walk(1)
    turns, started = 0, time.perf_counter()
    while time.perf_counter() - started < seconds:
        turns += walk(1_000_000).sum()
    return turns / (time.perf_counter() - started)
