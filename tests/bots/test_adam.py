"""The step of the weights, against the same arithmetic in NumPy."""

import numpy as np

from tests.playing import match
from wcsim.bots.learning.adam import FLOOR, TABLES
from wcsim.bots.learning.network import PLAYER_INPUTS, Network
from wcsim.native.records import aligned, as_record
from wcsim.runner.learning.climbing import Climber, whitening
from wcsim.runner.learning.practising import PracticeTable

LOTS = np.random.default_rng(1)
SEEN = LOTS.normal(size=(500, PLAYER_INPUTS)) + LOTS.normal(size=(500, 1))


def test_whitening_undoes_the_damped_covariance():
    covariance = SEEN.T @ SEEN / len(SEEN) + 0.3 * np.eye(PLAYER_INPUTS)
    assert np.allclose(whitening(SEEN), np.linalg.inv(np.linalg.cholesky(covariance)), atol=0.01)


def test_the_first_step_is_adams_on_the_sum_of_the_gradients():
    network = aligned(Network)
    tables = [PracticeTable(match(bots="learned"), network) for _ in range(TABLES)]
    parts = {("scorer", "player"): 0.1, ("advisers", "player"): 0.2, ("advisers", "bias"): 0.2}
    parts |= {("fields", "standing_on"): 0.1, ("fields", "asked_about"): 0.2}
    sums, lots = dict.fromkeys(parts, 0), np.random.default_rng(2)
    for table in tables:
        for group, name in parts:
            gradient = as_record(table.gradient)[group][name]
            used = gradient[:40] if group == "fields" else gradient
            used[...] = lots.normal(size=used.shape)
            sums[group, name] = sums[group, name] + gradient
    Climber(network.weights, tables, SEEN).climb(0.1, 0.2)
    for (group, name), rate in parts.items():
        total = sums[group, name]
        mixing = whitening(SEEN) if name == "player" else np.eye(total.shape[-2])
        mixed = mixing @ total
        expected = mixing.T @ (rate * mixed / (abs(mixed) + 10 * FLOOR))
        assert np.allclose(as_record(network.weights)[group][name], expected, atol=1e-3)
    assert not any(any(bytes(table.gradient)) for table in tables)
