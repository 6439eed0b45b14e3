import pytest

from benchmarks.playtests import standard
from tests.playtests.logs import POOL_SEED, REFERENCE_SEED, play


@pytest.fixture(scope="session")
def pool():
    """The games that logs are drawn from."""
    return play(standard(), (3, 4), 800, POOL_SEED)


@pytest.fixture(scope="session")
def reference():
    return play(standard(), (3, 4), 1000, REFERENCE_SEED)
