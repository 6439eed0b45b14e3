"""Under block_party, every bot takes a sure win, and plays towards one. Four players need two
blocks and 2,000b. A city costs 200b and is mortgaged for 100b, a Corpz sells for 30b."""

from unittest.mock import patch

import pytest

from tests.boards import random_board
from tests.bots.positions import Position
from tests.playing import match
from wcsim.bots.heuristic.answers import answer_worth
from wcsim.bots.heuristic.outlook import WINS, Brain, assess
from wcsim.bots.heuristic.winning import find_way
from wcsim.bots.profiles import PROFILES
from wcsim.engine.state.choices import NO, NONE, YES, Deal, Deck, Reward, Topic
from wcsim.engine.state.tally import Ending
from wcsim.native.records import address_of, record_at
from wcsim.runner.simulator import Simulator
from wcsim.scenario.overrides.apply import apply_overrides

BLOCKS = ("Lagos", "Cairo", "Johannesburg", "Caracas", "Mexico City", "Rio de Janeiro")
EVERY_BOT = pytest.mark.parametrize("bot", PROFILES)


def next_deal(table, me):
    return me.step.deal if find_way(table, me) else Deal.DONE


def position(bot, cash, *overrides, seat=0, but=None):
    table = Position(bot, "rules.victory=block_party", *overrides)
    table.players[seat].cash = cash
    for name in set(BLOCKS) - {but}:
        table.own(name, seat)
    return table


def has_won(table):
    return table.game.over and table.game.outcome.win_share[:4] == [60, 0, 0, 0]


def brain_of(game, seat=0):
    return record_at(Brain, address_of(game.minds[seat]))


@EVERY_BOT
def test_it_sells_corpz_and_stoxx_to_win(bot):
    table = position(bot, 2000 - 3 * 30 - 2 * 10)
    table.me.army = 2
    table.own("Cairo", corpz=1)
    table.give_stoxx(gold=1, oil=1)
    table.turn()
    assert has_won(table)


@EVERY_BOT
def test_it_mortgages_only_outside_the_blocks_and_then_reactivates(bot):
    table = position(bot, 2000 + 100 - 120 - (2 * 30 + 100))
    table.own("Cairo", active=False)
    table.own("Pacific")
    table.own("London", corpz=2)
    table.turn()
    assert has_won(table)


@pytest.mark.parametrize(("cash", "deal"), [(1640, Deal.SELL_CORPZ), (1639, Deal.DONE)])
def test_it_sells_nothing_for_a_win_that_twelve_deals_cannot_reach(cash, deal):
    table = position("balanced", cash)
    table.me.army, table.public.deals_left = 20, 12
    assert next_deal(table.public, brain_of(table.game)) == deal


@EVERY_BOT
def test_it_takes_the_cash_reward_to_win(bot):
    table = position(bot, 1800)
    table.land("Lagos", by=5)
    assert has_won(table)


@EVERY_BOT
def test_it_sells_and_then_plays_a_leader_card_across_field_0(bot):
    table = position(bot, 2000 - 200 - 30)
    table.me.army, table.me.position = 1, table["Atlantic"].position
    table.give_cards(Deck.LEADER, 2, 8)
    table.turn()
    assert has_won(table)


@EVERY_BOT
@pytest.mark.parametrize(
    ("state", "price"), [(None, 200), ({"active": False}, 50 + 100), ({"active": True}, 0)]
)
def test_it_steers_to_the_last_city_and_makes_it_its_own(bot, state, price):
    table = position(bot, 2000 + price - 30, but="Mexico City")
    table.me.army = 2
    if state:
        table.own("Mexico City", owner=1, **state)
    table.give_cards(Deck.LEADER, 2, 7)
    with (
        patch("wcsim.engine.rules.buying.place_corpz"),
        patch("wcsim.engine.rules.war.place_corpz"),
    ):
        table.turn()
    assert has_won(table)


def test_a_winning_answer_is_worth_wins():
    table = position("balanced", 1800)
    question, me = table.public.question, brain_of(table.game)
    question.topic, question.is_range, question.count = Topic.BONUS, False, 4
    question.options[:4] = list(Reward)
    assess(table.public, me)
    worths = [answer_worth(table.public, me, reward) for reward in Reward]
    assert worths[0] == WINS >= 1e12 and max(worths[1:]) < 1e6


@pytest.mark.parametrize(("board", "blocks"), [(0, 1), (1, 1), (1, 2)])
def test_a_way_that_it_finds_ends_the_game_in_that_turn(board, blocks):
    goal = ["rules.victory=block_party", f"block_party.blocks={blocks}"]
    simulator = Simulator(match().but(scenario=apply_overrides(random_board(board), goal)))
    found = 0
    for number in range(1, 31):
        sure = NONE
        for game in simulator.turns(number):
            if sure != NONE:
                assert game.outcome.ending == Ending.BLOCK_PARTY and game.outcome.win_share[sure]
                found += 1
            elif not game.over and game.table.players[game.table.mover].turns_to_miss == 0:
                game.table.deals_left = game.table.rules.actions_per_turn
                if find_way(game.table, brain_of(game, game.table.mover)):
                    sure = game.table.mover
                game.table.deals_left = 0
    assert found >= 3


@pytest.mark.parametrize(("cash", "fights"), [(1980, YES), (1000, NO)])
def test_it_fights_rather_than_pay_the_fee_that_makes_a_rivals_party(cash, fights):
    table = position("cautious", cash, "cities.all.fees=20;20;20;20;20;20", seat=1)
    table.me.army, london = 2, table.own("London", owner=1, corpz=5)
    question = table.public.question
    question.topic, question.field, question.amount = Topic.WAR, london.position, london.fee
    me = brain_of(table.game)
    assess(table.public, me)
    assert (answer_worth(table.public, me, YES) > 0) == fights


def test_with_its_blocks_it_saves_for_the_party():
    rewards = []
    for but in (None, "Cairo"):
        table = position("balanced", 1500, but=but)
        table.land("Fiscal Year")
        rewards += table.gave(Topic.BONUS)
    assert rewards[0] == Reward.CASH != rewards[1]


def test_it_completes_more_blocks_than_a_bot_that_ignores_them():
    def blocks(block_value):
        played = match("rules.round_cap=25", scenario="block-party")
        first = played.bots[0]
        weights = first.weights.model_copy(update={"block_value": block_value})
        simulator = Simulator(played.but(bots=(first.model_copy(update={"weights": weights}),) * 4))
        count, table = 0, simulator.game.table
        for number in range(1, 501):
            simulator.play(range(number, number + 1))
            count += sum(player.blocks for player in table.players[:4])
        return count

    assert blocks(1) > 1.15 * blocks(0)
