"""Scenarios at the limits, where a counter would overflow or a loop run long first."""

import numpy as np
import pytest

from tests.engine.lineups import ALL_KINDS, BALANCED, RANDOM
from tests.engine.test_random_play import watch
from wcsim.engine.rules.bank import LARGEST_ARMY
from wcsim.native.unit import Mode
from wcsim.runner.match import Match
from wcsim.scenario.model import limits
from wcsim.scenario.model.board import BoardField
from wcsim.scenario.model.news import NewsCard
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.model.words import Kind, Stoxx
from wcsim.scenario.overrides.apply import apply_overrides
from wcsim.scenario.text.catalog import SETTINGS
from wcsim.scenario.text.news.parse import parse_steps

MOST = limits.MAX_AMOUNT
LONGEST = f"rules.round_cap={limits.MAX_ROUNDS}"


def largest_board(effects, *overrides, kinds=(Kind.CITY, Kind.NEWS), money=0):
    """The kinds take turns, and every News card has the most steps."""
    city = {
        "price": money,
        "region": "World",
        "fees": (money,) * (limits.MAX_SLOTS + 1),
        "stoxx": (Stoxx.GOLD,) * limits.MAX_SLOTS,
    }
    extras = {Kind.CITY: city, Kind.OCEAN: {"price": money}, Kind.INFLUENCE: {"censors": True}}
    board = [BoardField(position=0, kind=Kind.FISCAL_YEAR, name="Start")]
    for position in range(1, limits.MAX_FIELDS):
        kind = kinds[position % len(kinds)]
        board.append(
            BoardField(position=position, kind=kind, name=f"F{position}", **extras.get(kind, {}))
        )
    steps = (parse_steps(effects, board) * limits.MAX_NEWS_STEPS)[: limits.MAX_NEWS_STEPS]
    scenario = Scenario(
        name="largest",
        board=board,
        news=[NewsCard(title="Extreme", steps=steps, count=limits.MAX_NEWS_CARDS)],
        oceans={"fees": (money,) * limits.MAX_FIELDS},
    )
    return apply_overrides(scenario, overrides)


def play(scenario, bots=(RANDOM, BALANCED) * 3):
    return watch(Match(scenario=scenario, bots=bots, mode=Mode.CHECKED), 1, rounds=3)


def games_until_overflow(simulator):
    return 2**63 // int(np.abs(np.frombuffer(simulator.tally, np.int64)).max())


def test_the_fastest_growing_armies_leave_room_for_millions_of_games():
    simulator = play(largest_board("World +200 corpz", LONGEST, f"score.corpz={MOST}"))
    assert max(player.army for player in simulator.game.table.players) >= LARGEST_ARMY - 1
    assert games_until_overflow(simulator) > 100_000_000


@pytest.mark.parametrize(
    "effects",
    [
        f"World +{MOST}b",
        f"World +{MOST}b; everyone half cash > drawer; share all cash",
        f"World +{MOST}b; World +100% cash",
    ],
)
def test_the_fastest_growing_cash_leaves_room_for_millions_of_games(effects):
    simulator = play(largest_board(effects, LONGEST))
    assert simulator.game.course.peak_cash > 2**38
    assert games_until_overflow(simulator) > 2_000_000


@pytest.mark.parametrize("price", [0, 1])
def test_the_invariants_hold_when_huge_armies_pay_debts(price):
    effects = "everyone +200 corpz; World +200 corpz; everyone -150b; everyone +150b"
    scenario = largest_board(effects, f"debt.corpz_sale={price}", "start.cash=0", "bonus.cash=0")
    match = Match(scenario=scenario, bots=ALL_KINDS, mode=Mode.CHECKED)
    # Where Corpz fetch nothing, one game may be short, so several are watched.
    assert sum(watch(match, number, rounds=3).tally.turns for number in (1, 2, 3, 4)) > 200


@pytest.mark.parametrize("end", [0, 1], ids=["least", "most"])
@pytest.mark.parametrize("money", [0, MOST])
def test_every_setting_at_one_end_of_its_range(end, money):
    ranged = [key for key, each in SETTINGS.items() if each.type.bounds and not each.type.is_list]
    overrides = [f"{key}={SETTINGS[key].type.bounds[end]}" for key in ranged]
    overrides += [f"rules.{rule}=true" for rule in ("craps", "civil_war", "migration")]
    kinds = (Kind.CITY, *(kind for kind in Kind if kind != Kind.FISCAL_YEAR))
    effects = "World +200 gold; everyone +200 general; craps; highest roll razes a city"
    scenario = largest_board(effects, *overrides, "rules.round_cap=100", kinds=kinds, money=money)
    assert play(scenario, ALL_KINDS).tally.turns > 0


@pytest.mark.parametrize(
    "effect",
    ["fees +1000% for good; fees +1000% for 2000 rounds", f"World +{MOST}b", f"everyone -{MOST}b"],
)
def test_the_most_rules_on_every_trigger_neither_hang_nor_overflow(effect):
    triggers = ["each round", "turn starts", "passes start", "lands on any field", "buys"]
    triggers += ["pays a fee", "conquers", "goes out"]
    rules = [f"house_rules.add={when} | {effect}" for when in triggers * 4]
    house = ["fee_growth_percent=1000", "fee_growth_from=1", "fee_growth_every=1", "auction=yes"]
    house += ["block_fee_percent=1000", "dealt_cities=9", "jackpot=yes", "move_dice=4"]
    overrides = [*rules, *(f"house.{each}" for each in house), "rules.move_die=30"]
    scenario = largest_board("nothing", *overrides, "rules.round_cap=20", money=MOST)
    assert len(scenario.house_rules) == limits.MAX_HOUSE_RULES
    assert play(scenario).tally.house.fired[0] > 0


@pytest.mark.parametrize("kind", [Kind.CITY, Kind.OCEAN, Kind.INFLUENCE])
def test_one_player_may_own_nearly_the_whole_board(kind):
    kinds = (Kind.VACATION, Kind.CITY, *[kind] * (limits.MAX_FIELDS - 2))
    simulator = play(largest_board("nothing", LONGEST, kinds=kinds), (RANDOM, BALANCED))
    assert max(player.property_count for player in simulator.game.table.players) >= 59
