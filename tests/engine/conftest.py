import pytest

from tests.engine.scripted import Scripted


@pytest.fixture
def setup():
    """Makes a table: `setup("rules.craps=true", players=2)`."""
    return Scripted


@pytest.fixture
def table():
    return Scripted()
