import pytest

from tests.playing import match
from wcsim.errors import WcsimError
from wcsim.native.unit import Mode
from wcsim.runner.simulator import Simulator


def test_a_user_can_turn_a_crash_into_an_error_that_names_the_game(monkeypatch):
    assert match().mode == Mode.COMPILED
    monkeypatch.setenv("WCSIM_CHECKED", "1")
    simulator = Simulator(match())
    simulator.game.table.reference.news_count = 10**6
    with pytest.raises(WcsimError, match=r"(?s)check failed in the engine.*game 7.*--game 7"):
        simulator.play(range(7, 9))
