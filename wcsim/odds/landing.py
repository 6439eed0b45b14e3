"""Where players land in the long run: the loop as a Markov chain."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from wcsim.odds.movement import move_ways
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.model.words import Kind


def landing_chances(scenario: Scenario) -> NDArray[np.float64]:
    """As bots reckon them: per field, the long-run chance that a rolled move lands on it.

    Crisis counts as landed on; the next move then starts from HQ's field, if there is one.
    Bots foresee no other move. `ordered_moves` has the odds with all of them.
    """
    hq = next((field.position for field in scenario.board if field.kind == Kind.HQ), None)
    starts = tuple(
        hq if field.kind == Kind.CRISIS and hq is not None else field.position
        for field in scenario.board
    )
    return _stationary(starts, move_ways(scenario)).copy()


@lru_cache(maxsize=64)
def _stationary(starts: tuple[int, ...], ways: tuple[int, ...]) -> NDArray[np.float64]:
    """`starts` gives, for each field landed on, the field that the next move starts from."""
    fields, throws = len(starts), sum(ways)
    flow = np.zeros((fields, fields))
    for landed, start in enumerate(starts):
        for roll, count in enumerate(ways):
            flow[(start + roll) % fields, landed] += count / throws
    # Some rolls differ by 1, so there is one solution. The balance equations repeat themselves
    # once, which leaves room for "the chances sum to 1".
    equations = flow - np.eye(fields)
    equations[0] = 1
    chances = np.linalg.solve(equations, np.eye(fields)[0])
    # A field that is out of reach for good comes back as rounding noise around 0.
    return np.where(chances < 1e-15, 0.0, chances)
