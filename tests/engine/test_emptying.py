import numpy as np
import pytest

from tests.playing import match
from wcsim.native.unit import Mode
from wcsim.runner.simulator import Simulator


@pytest.mark.parametrize("mode", list(Mode))
def test_emptying_a_tally_gives_every_count_once(mode):
    simulator = Simulator(match().but(mode=mode))
    tally = np.frombuffer(simulator.tally, np.int64)
    counts = {0: 3, 15: -1, 16: 1 << 40, 1000: 7, len(tally) - 1: 2}
    tally[list(counts)] = list(counts.values())
    assert dict(zip(*simulator.empty_tally(), strict=True)) == counts
    assert not tally.any()
    assert len(simulator.empty_tally()[0]) == 0
