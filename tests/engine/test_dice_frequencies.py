"""The raw tallies of seeded games against `wcsim.odds`, which shares no code with the engine."""

import numpy as np
import pytest
from scipy.stats import binomtest, chisquare

from tests.engine.lineups import BALANCED, RANDOM
from tests.engine.scripted import plain_scenario
from wcsim.engine.state.dice import roll
from wcsim.engine.state.game import Stream
from wcsim.engine.state.tally import CERTAIN, Tally
from wcsim.native.records import dtype_of
from wcsim.odds.attack import attack_kills
from wcsim.odds.border import placed_distribution
from wcsim.odds.influence import conversion_chance
from wcsim.runner.match import Match
from wcsim.runner.simulator import Simulator

# Of a false alarm in one of the few hundred cells. The games are seeded, so none comes and goes.
CHANCE = 1e-5
BORDERS = {"cairo": 6, "london": 10}


@pytest.fixture(scope="module")
def tally():
    borders = [f"cities.{name}.border={border}" for name, border in BORDERS.items()]
    scenario = plain_scenario("start.cash=3000", "start.corpz=40", "rules.round_cap=60", *borders)
    simulator = Simulator(Match(scenario=scenario, bots=(RANDOM, RANDOM, BALANCED)))
    simulator.play(range(1, 10_001))
    return np.frombuffer(simulator.tally, dtype_of(Tally))[0]


def fits(counts, chances):
    counts = counts[: len(chances)]
    expected = counts.sum() * np.array(chances, float) / float(sum(chances))
    return counts.sum() > 100 and chisquare(counts, expected).pvalue > CHANCE


@pytest.mark.parametrize("sides", [6, 10, 12])
def test_a_die_is_fair(sides):
    stream = Stream()
    assert fits(np.bincount([roll(stream, sides) for _ in range(20_000)])[1:], [1] * sides)


@pytest.mark.parametrize("border", [3, *BORDERS.values()])
@pytest.mark.parametrize(("purpose", "dice"), [(0, 1), (0, 2), (0, 3), (1, 1), (1, 2)])
def test_borders_without_cards(tally, border, purpose, dice):
    cell = tally["borders"][purpose, border, dice]
    assert fits(cell["plain"], placed_distribution(border, dice, 12))


@pytest.mark.parametrize("dice", [1, 2, 3])
def test_borders_with_cards(tally, dice):
    cell = tally["borders"][0, 10, dice]
    assert fits(cell["with_cards"], cell["expected_with_cards"][: dice + 1])
    assert cell["expected_with_cards"].sum() / CERTAIN == pytest.approx(cell["with_cards"].sum())


@pytest.mark.parametrize("dice", [1, 2, 3, 4])
def test_attacks(tally, dice):
    assert fits(tally["attacks"][dice], attack_kills(dice, 6))


@pytest.mark.parametrize("garrison", [1, 2, 3])
def test_captures_are_the_best_chance_less_what_the_bots_forgo(tally, garrison):
    wars = tally["combat"][0, :, garrison]
    count, expected = wars["wars"].sum(), (wars["best_chance"] - wars["chance_forgone"]).sum()
    assert count > 1000
    assert binomtest(wars["captures"].sum(), count, expected / CERTAIN / count).pvalue > CHANCE


@pytest.mark.parametrize("arrival", range(1, 11))
def test_influences(tally, arrival):
    cells, chance = tally["influence"][:, arrival], float(conversion_chance(arrival, 10))
    assert cells["visits"].sum() > 300
    assert binomtest(cells["conversions"].sum(), cells["visits"].sum(), chance).pvalue > CHANCE
