"""Bots under house rules."""

import pytest

from tests.bots.playing import match_of, outcomes, write_bot
from tests.bots.positions import Position
from tests.engine.house_rules import HOUSE_SETTINGS, OWN_RULES
from tests.playing import match
from wcsim.bots.heuristic.blocks import block_worth
from wcsim.bots.heuristic.news import card_effect
from wcsim.bots.heuristic.outlook import Brain, assess
from wcsim.bots.heuristic.travel import reward_worth, roll_worth
from wcsim.bots.learning.inputs import rounds_left
from wcsim.engine.rules.fees import change_fees, update_fees
from wcsim.engine.state.choices import NO, Deck, Reward, Topic
from wcsim.engine.state.table import ON_TABLE
from wcsim.native.records import address_of, record_at
from wcsim.runner.simulator import BotError, Simulator

AUCTION = "house.auction=yes"


def brain(table):
    me = record_at(Brain, address_of(table.mind))
    assess(table.public, me)
    return me


def bid(bot, name, *overrides, cash=1000):
    table = Position(bot, AUCTION, *overrides)
    table.me.cash = cash
    table.land(name, seat=1, buy=False, bid=[0, 0, 0])
    (given,) = table.gave(Topic.BID)
    return given


def test_a_bid_follows_the_worth_between_the_mortgage_sum_and_the_cash():
    assert bid("balanced", "Cairo", "cities.all.fees=0%") == 100
    assert bid("balanced", "Pacific", cash=70) == 70
    printed = bid("balanced", "Pacific", cash=9000)
    risen = "house.fee_growth_percent=100", "house.fee_growth_from=1"
    assert bid("balanced", "Pacific", *risen, cash=9000) == pytest.approx(2 * printed, abs=1)


def test_family_bids_by_the_printed_price():
    assert 100 <= bid("family", "Cairo", cash=9000) <= 260
    assert bid("family", "Cairo", cash=300) <= 200


def test_it_declines_what_no_rival_can_bid_the_price_for():
    table = Position("balanced", AUCTION)
    table.set_cash(1000, 50, 0, 0)
    table.me.position = table["Pacific"].position - 1
    table.turn([1], bid=50)
    assert (table.gave(Topic.BUY), table["Pacific"].owner, table.me.cash) == ([NO], 0, 949)


@pytest.mark.parametrize("rule", ["house.end_after_out=0", "house.end_after_out=1"])
@pytest.mark.parametrize("share", [0.52, 0.99])
def test_never_paying_the_printed_price_does_not_milk_the_auctions(tmp_path, rule, share):
    """Against bots that value a city as they do without auctions, this wins up to 39%."""
    body = (
        "if question.topic == Topic.BID:\n"
        f"    return min(int({share} * question.amount), question.count - 1)\n"
        "return NO if question.topic == Topic.BUY else None"
    )
    bots = f"{write_bot(tmp_path, body)}:plain,balanced,balanced,balanced"
    simulator = Simulator(match_of(bots, AUCTION, rule))
    simulator.play(range(1, 301))
    assert simulator.tally.slot_wins[0] / sum(simulator.tally.slot_wins) < 0.33


def test_a_roll_is_weighed_by_the_odds_of_the_dice():
    """Two d6 show 7 six times as often as 2, and never 1."""
    table = Position("balanced", "house.move_dice=2", "rules.move_die=6")
    city = table.own("Tehran", owner=1, corpz=2)
    worth = {n: roll_worth(table.public, brain(table), city.position - n) for n in (1, 2, 7)}
    assert worth[1] == 0 > worth[2] == pytest.approx(worth[7] / 6)


def test_it_plays_a_card_to_reach_the_jackpot():
    table = Position("balanced", "house.jackpot=yes")
    table.give_cards(Deck.LEADER, 3)
    table.public.pot, table.me.position = 900, table["Vacation"].position - 3
    table.turn()
    assert table.me.cash == 1900


def test_a_tax_field_ahead_counts_against_rolling():
    table = Position("balanced", "fields.23.effect=-200b")
    assert roll_worth(table.public, brain(table), 20) == -200 / 10


def test_cards_are_no_reward_for_a_full_hand():
    table = Position("balanced", "house.hand_limit=1")
    assert reward_worth(table.public, brain(table), Reward.GENERAL_CARDS) > 0
    table.give_cards(Deck.GENERAL, 3)
    assert reward_worth(table.public, brain(table), Reward.GENERAL_CARDS) == 0


def test_block_fees_make_the_last_city_of_a_region_worth_more():
    table = Position("balanced", "house.block_fee_percent=200")
    table.own("Lagos", corpz=3)
    assert block_worth(table.public, brain(table), 0, table["Cairo"]) == 0
    table.own("Johannesburg")
    assert block_worth(table.public, brain(table), 0, table["Cairo"]) > 0


def test_a_card_that_raises_fees_is_good_for_the_landlord_alone():
    table = Position("balanced", news="fees +50% for 2 rounds")
    city = table.own("Cairo", corpz=3)
    effects = [card_effect(table.public, brain(table), seat) for seat in (0, 1)]
    assert effects == pytest.approx([3 * 2 * 40 * city.landing, -2 * 40 * city.landing])
    before = brain(table).scale
    change_fees(table.public, ON_TABLE, 100, 0)
    update_fees(table.public)
    assert brain(table).scale > before


@pytest.mark.parametrize(
    "rule", ["house.time_limit_minutes=400", "house_rules.add=each round | round > 200 | end game"]
)
def test_plans_shorten_as_a_known_end_nears(rule):
    table = Position("balanced", rule)
    table.land("HQ", seat=1)
    assert rounds_left(table.public) == 199 and not brain(table).scores
    table.public.round = 198
    assert (rounds_left(table.public), brain(table).horizon, brain(table).scores) == (2, 12.5, True)


def test_plans_shorten_as_a_rival_nears_the_bankruptcy_that_ends_the_game():
    table = Position("balanced", "house.end_after_out=1", "cities.all.fees=1000%")
    assert brain(table).horizon > 20
    table.own("Cairo", corpz=5)
    table.players[2].cash = 40
    # The loan and the cash make 240b, and a move costs 3,200b on one field in 40.
    assert (rounds_left(table.public), brain(table).horizon, brain(table).scores) == (3, 17.5, True)


@pytest.mark.parametrize("name", ["plain", "fast"])
def test_a_plug_in_answers_for_its_bids(tmp_path, name):
    bot = write_bot(
        tmp_path, "return None if question.topic <= Topic.REACTIVATE_ON_TAKEOVER else NONE"
    )
    with pytest.raises(BotError, match="asked BID"):
        outcomes(f"{bot}:{name}", AUCTION)


def test_lookahead_replays_turns_that_house_rules_ask_questions_in():
    """A rollout that went astray would answer illegally, or write to the real game's tally."""
    rules = *HOUSE_SETTINGS, *OWN_RULES, "house.time_limit_minutes=12"
    played = match(*rules, bots="lookahead,balanced,balanced")
    simulator = Simulator(played)
    (outcome,) = simulator.play(range(1, 2))
    assert simulator.tally.turns == outcome["turns"] > 10
    assert simulator.tally.house.fired[0] == 3
