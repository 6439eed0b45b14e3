"""The bots are sensible, and react to the scenario's numbers."""

import pytest

from tests.playing import match, row, run
from wcsim.analysis.outcomes import bot_win_rate, outcomes_table
from wcsim.analysis.wealth import properties_table
from wcsim.bots.profiles import STYLES
from wcsim.engine.state.choices import Mechanic
from wcsim.engine.state.events import Event
from wcsim.runner.one_game.replay import replay_game
from wcsim.runner.runner import Runner


@pytest.mark.parametrize("players", [2, 3, 4, 5, 6])
def test_games_between_balanced_bots_finish(players):
    assert (
        row(outcomes_table(run(players=players, games=500)), ending="unfinished")["share_high"]
        < 0.05
    )


@pytest.mark.parametrize("style", STYLES)
def test_each_style_beats_three_random_bots(style):
    rate = bot_win_rate(run(bots=f"{style},random,random,random", games=500), [0])
    assert rate.low > (0.9 if style == "balanced" else 0.75)


@pytest.mark.parametrize("style", STYLES[1:])
def test_no_style_runs_away_from_balanced(style):
    assert bot_win_rate(run(bots=f"{style},balanced,balanced,balanced"), [0]).high < 0.35


@pytest.mark.parametrize("city", ["Cairo", "Mumbai", "Vienna"])
def test_a_tripled_price_is_paid_less_often(city):
    before, after = (
        row(properties_table(run(*overrides)), name=city)
        for overrides in ((), (f"cities.{city}.price=300%",))
    )
    assert after["bought_high"] < before["bought_low"] / 2


def test_higher_fees_bring_more_fights():
    def fought(percent):
        stances = run(f"cities.all.fees={percent}%").blocks["stances"][:, 1:]
        return stances["wars"].sum() / stances["visits"].sum()

    assert fought(50) + 0.03 < fought(100) < fought(200) - 0.03


def test_names_do_not_matter():
    plain = match()
    board = tuple(
        each.model_copy(update={"name": f"Place {each.position}"}) for each in plain.scenario.board
    )
    first, second = (
        Runner().play(
            plain.but(scenario=plain.scenario.model_copy(update={"board": each, "news": ()})), 100
        )
        for each in (plain.scenario.board, board)
    )
    assert (first.cells == second.cells).all()


def test_balanced_uses_every_mechanic():
    uses = run(scenario="advanced").blocks["uses"].sum(axis=(0, 1))
    assert [mechanic for mechanic in Mechanic if uses[mechanic] == 0] == []


def test_balanced_does_everything_else_that_the_rules_offer():
    wanted = {
        Event.BRIBE,
        Event.BET,
        Event.BUY_STOXX,
        Event.SELL_STOXX,
        Event.LOAN,
        Event.MORTGAGE,
        Event.REACTIVATE,
        Event.TAKE_OVER,
        Event.VACATION,
        Event.WITHDRAW,
        Event.RETREAT,
        Event.PAY_CRISIS,
        Event.MIXED_SET,
    }
    played = match()
    for number in range(1, 301):
        wanted -= {
            each.event for turn in replay_game(played, number).turns for each in turn.happenings
        }
        if not wanted:
            break
    assert not wanted


def test_lookahead_overrules_the_heuristic_and_is_reproducible():
    table = match(bots="lookahead,balanced")
    hasty = table.but(bots=(table.bots[0].model_copy(update={"rollouts": 16}), table.bots[1]))
    first, second = (Runner().play(hasty, 6) for _ in range(2))
    assert (first.cells == second.cells).all()
    assert (first.cells != run(players=2, games=6).cells).any()
