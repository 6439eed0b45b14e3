"""Whole games with bounds, overflow and division checks on, and the invariants after each turn."""

import os
import random

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.engine.house_rules import HOUSE_SETTINGS, OWN_RULES
from tests.engine.invariants import (
    check_outcome,
    check_pieces,
    check_portfolios,
    check_totals,
    unbooked_cash,
)
from tests.engine.lineups import ALL_KINDS
from tests.scenario.strategies import scenarios
from wcsim.engine.state.tally import WHOLE_WIN
from wcsim.native.unit import Mode
from wcsim.runner.limits import MAX_GAMES, MAX_SEED
from wcsim.runner.match import Match
from wcsim.runner.simulator import Simulator
from wcsim.scenario.files.load import load_scenario
from wcsim.scenario.files.locate import shipped_scenarios
from wcsim.scenario.model.house_rules import Trigger

EXAMPLES = int(os.environ.get("WCSIM_TEST_EXAMPLES", "150"))
WATCHED_ROUNDS = 40


def check_position(game, scenario, unbooked):
    assert unbooked_cash(game) == unbooked
    assert game.course.cash_in_play == sum(player.cash for player in game.table.players)
    check_pieces(game)
    check_totals(game)
    check_portfolios(game, scenario)


def watch(match, number, rounds=None):
    """Plays a whole game, checking every turn of its first rounds and its end."""
    simulator, played = Simulator(match), match.played
    start_cash = match.players * played.start.cash + sum(played.house.seat_cash[: match.players])
    for turns, game in enumerate(simulator.turns(number)):
        assert turns <= match.players * played.rules.round_cap
        if rounds is None or game.table.round <= rounds or game.over:
            check_position(game, played, start_cash)
    check_outcome(game)
    tally = simulator.tally
    assert sum(tally.seat_wins) == sum(tally.slot_wins) == WHOLE_WIN
    assert sum(tally.endings) + tally.ends.named_winner == tally.games == 1
    assert tally.wars == sum(field.wars for field in tally.fields)
    assert tally.wars == sum(stance.wars for stance in tally.stances)
    # Only a block party can end a turn before its landing, or a rule for passing the start.
    passing = [n for n, rule in enumerate(played.house_rules) if rule.when == Trigger.PASSES_START]
    cut_short = tally.turns - sum(field.landings for field in tally.fields)
    assert 0 <= cut_short <= 1 + sum(tally.house.fired[number] for number in passing)
    assert sum(tally.eliminations) == match.players - game.table.alive
    return simulator


@settings(
    max_examples=EXAMPLES // 2,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
@given(
    scenarios(),
    st.lists(st.sampled_from(ALL_KINDS), min_size=2, max_size=6),
    st.integers(0, MAX_SEED),
    st.integers(1, MAX_GAMES),
)
def test_the_invariants_hold_in_any_scenario(scenario, bots, seed, number):
    match = Match(scenario=scenario, bots=bots, seed=seed, mode=Mode.CHECKED)
    watch(match, number, WATCHED_ROUNDS).play(range(number + 1, number + 4))


@pytest.mark.parametrize("players", range(2, 7))
@pytest.mark.parametrize("name", shipped_scenarios())
def test_the_invariants_hold_in_the_shipped_scenarios(name, players):
    scenario = load_scenario(name, ["rules.craps=true", "rules.round_cap=60"])
    watch(Match(scenario=scenario, bots=(ALL_KINDS * 2)[:players], mode=Mode.CHECKED), players)


@pytest.mark.parametrize("seed", range(EXAMPLES // 6))
def test_the_invariants_hold_under_any_mix_of_house_rules(seed):
    lots = random.Random(seed)
    overrides = lots.sample(HOUSE_SETTINGS, lots.randint(2, 7)) + lots.sample(OWN_RULES, 5)
    scenario = load_scenario(lots.choice(sorted(shipped_scenarios())), overrides, lambda _: None)
    bots = lots.choices(ALL_KINDS, k=lots.randint(2, 6))
    watch(Match(scenario=scenario, bots=bots, seed=seed, mode=Mode.CHECKED), 1, rounds=12)
    compiled = [bot for bot in ALL_KINDS if bot.plugin is None] * 2
    Simulator(Match(scenario=scenario, bots=compiled[:4], mode=Mode.CHECKED)).play(range(1, 31))


def test_compiled_and_interpreted_play_house_rules_alike():
    overrides = [*HOUSE_SETTINGS, *OWN_RULES, "house.end_after_out=2"]
    match = Match(scenario=load_scenario("standard", overrides, lambda _: None), bots=ALL_KINDS)
    tallies = []
    for mode in Mode:
        simulator = Simulator(match.but(mode=mode))
        simulator.play(range(1, 4))
        tallies.append(bytes(simulator.tally))
    assert simulator.tally.turns > 100
    assert tallies[0] == tallies[1] == tallies[2]


@pytest.mark.parametrize("name", shipped_scenarios())
def test_compiled_and_interpreted_play_identical_games(name):
    match, played = Match(scenario=load_scenario(name), bots=ALL_KINDS), []
    for mode in Mode:
        simulator = Simulator(match.but(mode=mode))
        outcomes = simulator.play(range(1, 5))
        played.append(
            (outcomes["portfolio"].tolist(), np.frombuffer(simulator.tally, np.int64).tolist())
        )
    assert simulator.tally.turns > 100
    assert played[0] == played[1] == played[2]
