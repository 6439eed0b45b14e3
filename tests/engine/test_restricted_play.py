import pytest

from tests.engine.lineups import ANY_ANSWER, RANDOM
from tests.engine.scripted import plain_scenario
from wcsim.engine.state.choices import Mechanic
from wcsim.runner.match import Match
from wcsim.runner.simulator import Simulator

RICH = ("start.cash=6000", "start.corpz=30", "rules.civil_war=true", "rules.migration=true")


@pytest.mark.parametrize("mechanic", Mechanic)
def test_only_the_first_bot_goes_without_a_forbidden_mechanic(mechanic):
    other = ANY_ANSWER if mechanic == Mechanic.TRADING else RANDOM
    scenario = plain_scenario(*RICH, "rules.round_cap=60")
    simulator = Simulator(
        Match(scenario=scenario, bots=(other, other, other), forbidden=(mechanic,))
    )
    simulator.play(range(1, 31))
    chances, uses = simulator.tally.chances, simulator.tally.uses
    assert chances[0][mechanic] == uses[0][mechanic] == 0
    assert chances[1][mechanic] >= uses[1][mechanic] > 0
