"""A designer's own rules. Cities cost 200b and charge 10, 20, 40 ... b."""

import pytest

from tests.engine.scripted import Scripted
from tests.engine.test_house_settings import idle, ruin
from wcsim.engine.rules.conditions import is_met
from wcsim.engine.state.choices import NONE, Deck, Reward, Topic
from wcsim.engine.state.table import Check
from wcsim.engine.state.tally import WHOLE_WIN, Ending
from wcsim.scenario.model.house_rules import Condition, Measure, Relation


def ruled(*rules, **options):
    return Scripted(*(f"house_rules.add={x}" if "|" in x else x for x in rules), **options)


def test_setup_is_played_once_and_before_the_first_round():
    table = ruled("each round | +10% cash", "setup | +1000b")
    idle(table, 0, 1, 2)
    assert table.cash == [2200] * 3
    idle(table, 0)
    assert table.cash == [2420] * 3
    assert (table.tally.house.fired[:2], table.tally.house.fired_in_games[:2]) == ([6, 3], [1, 1])


def test_each_round_plays_what_names_its_own_target_once():
    table = ruled("each round | +10b; everyone -3b")
    idle(table, 0, 1)
    assert table.cash == [1007] * 3


def test_all_are_checked_before_the_rule_is_played_for_the_first():
    table = ruled("each round | is poorest | +500b")
    table.set_cash(100, 200, 100)
    idle(table, 0)
    assert table.cash == [600, 200, 600]


def test_one_roll_decides_for_the_table_and_one_each_for_the_players():
    table = ruled("each round | d6 = 6 | everyone +1b", "each round | d4 = 4 | +10b")
    table.turn([6, 1, 4, 4, 10])
    assert (table.cash, table.sides) == ([1001, 1011, 1011], [6, 4, 4, 4, 10])


def test_a_turn_starts_unless_it_is_missed():
    table = ruled("turn starts | +5b")
    table.players[1].turns_to_miss = 1
    idle(table, 0)
    table.turn(seat=1)
    assert table.cash == [1005, 1000, 1000]


def test_who_goes_out_as_the_turn_starts_does_not_move():
    table = ruled("turn starts | cash < 10b | -500b")
    table.me.cash = 0
    table.turn()
    assert (table.me.alive, table.public.mover, table.asked) == (False, 1, [])


def test_passing_start_comes_after_the_bonus_and_before_the_field():
    table = ruled("passes start | cash = 200b | +100b")
    table.me.cash = 0
    table.land("Cairo", by=5, bonus=Reward.CASH, buy=True)
    assert table.me.cash == 100


def test_a_leader_moved_on_passing_start_visits_neither_field():
    table = ruled("passes start | moves 2 ahead")
    table.land("Cairo", by=5, bonus=Reward.CASH)
    assert table.me.position == table["Johannesburg"].position


@pytest.mark.parametrize(
    ("place", "fires"),
    [("Cairo", 1), ("Africa", 1), ("a city", 1), ("field 2", 1), ("Lagos", 0), ("an ocean", 0)],
)
def test_landing_on_a_place(place, fires):
    table = ruled(f"lands on {place} | cities = 1 | +7b")
    table.land("Cairo", buy=True)
    assert table.me.cash == 800 + 7 * fires


def test_rolled_is_the_sum_of_the_move_and_takes_no_further_die():
    table = ruled("lands on any field | rolled a 5 | +7b", "house.move_dice=2")
    table.turn([2, 3], buy=False)
    assert (table.cash, table.sides) == ([1007, 1000, 1000], [10, 10])
    table.turn([5, 1], seat=1, buy=False)
    assert table.cash == [1007, 1000, 1000]


def test_nothing_was_rolled_for_a_leader_card_or_a_cruise():
    table = ruled("lands on any field | rolled < 9 | +7b")
    table.turn([4], seat=1, buy=False)
    table.give_cards(Deck.LEADER, 4)
    table.turn(leader_card=4, buy=False)
    table.turn([1], seat=1, buy=False)
    table.me.position = table.own("Pacific").position
    table.own("Atlantic")
    table.turn(cruise="Atlantic")
    assert table.cash == [1000, 1014, 1000]


def test_a_cruise_lands_but_the_buying_round_does_not():
    table = ruled("lands on any field | +7b")
    table.me.position = table.own("Pacific").position
    table.own("Atlantic")
    table.turn(cruise="Atlantic")
    table.players[1].buying = True
    table.land("Cairo", seat=1, buy=False)
    assert table.cash == [1007, 1000, 1000]


def test_declining_comes_before_the_auction_at_which_another_buys():
    table = ruled("buys | +1 oil", "declines | -50b", "house.auction=yes")
    table.land("Cairo", buy=False, bid=[0, 10, 0])
    assert table.asked[-1].options[-1] == 950
    table.land("Pacific", seat=1, buy=True)
    assert [table.stoxx(seat) for seat in range(3)] == [{}, {"oil": 1}, {"oil": 1}]


def test_who_cannot_pay_has_not_declined():
    table = ruled("declines | -50b")
    table.me.cash = 199
    table.land("Cairo")
    assert table.me.cash == 199


def test_paying_a_fee():
    table = ruled("pays a fee in Africa | +3b")
    for name in "Cairo", "Paris":
        table.land(table.own(name, owner=1))
    assert table.cash == [983, 1020, 1000]


def test_conquering_comes_before_losing_a_city():
    table = ruled("loses a city | +50% cash", "conquers | everyone +100b", "start.corpz=1")
    table.land(table.own("Cairo", owner=1), war=True, placement=NONE)
    assert table.cash == [1100, 1650, 1100]


def test_a_takeover_loses_a_city_but_conquers_none():
    table = ruled("loses a city | +1b", "conquers | +100b")
    table.own("Cairo", owner=1, active=False)
    table.land("Cairo", take_over=True, reactivate_on_takeover=False)
    assert table.cash == [950, 1051, 1000]


def test_each_player_who_goes_out_sets_off_the_rule_once_until_one_is_left():
    """With the loan, seat 2 can pay once, and seat 3 twice."""
    table = ruled("goes out | everyone -1000b", players=5)
    table.own("Paris", owner=4, corpz=5)
    table.set_cash(0, 0, 1000, 2000, 5000)
    ruin(table, 0)
    assert table.game.outcome.place[:5] == [5, 4, 3, 2, 1]
    assert (table.tally.house.fired[0], table.game.outcome.ending) == (3, Ending.LAST_STANDING)


def test_going_out_is_played_before_the_next_rule():
    rounds = "each round | poorest -500b", "each round | everyone +10b"
    table = ruled(*rounds, "goes out | everyone +100% cash")
    table.set_cash(1000, 900, 0)
    idle(table, 0)
    assert table.cash == [2010, 1810, 0]


@pytest.mark.parametrize(
    ("condition", "met"),
    [
        ("round = 1", [1, 1, 1]),
        ("every 2 rounds", [0, 0, 0]),
        ("players left < 3", [0, 0, 0]),
        ("cash >= 200b", [0, 1, 1]),
        ("army > 0", [1, 0, 0]),
        ("cities = 1", [0, 1, 0]),
        ("is richest", [0, 0, 1]),
        ("is poorest", [1, 0, 0]),
        ("cash rank = 2", [0, 1, 0]),
        ("is leading", [1, 0, 0]),
        ("is last", [0, 1, 0]),
        ("cash > 100b and cash < 300b", [0, 1, 0]),
    ],
)
def test_conditions(condition, met):
    table = ruled(f"each round | {condition} | +1 oil")
    table.set_cash(100, 200, 300)
    table.me.army = 20
    table.own("Cairo", owner=1, active=False), table.own("Pacific", owner=2)
    table.land("Vacation")
    assert [player.stoxx_count for player in table.players] == met


@pytest.mark.parametrize("relation", Relation)
def test_the_engine_compares_as_the_model_does(relation):
    condition = Condition(measure=Measure.ROUND, relation=relation, number=3)
    check = Check(relation=relation, number=3)
    assert [is_met(check, n) for n in range(8)] == [condition.holds_for(n) for n in range(8)]


def test_no_die_is_rolled_after_a_condition_has_failed():
    table = ruled("turn starts | round > 1 and d6 = 6 | +1b")
    idle(table, 0)
    assert table.sides == [10]


def test_a_rule_ends_the_game_after_the_debts_of_its_earlier_steps():
    table = ruled("each round | round >= 2 | richest -300b; end the game; poorest +5000b")
    table.set_cash(1200, 1000, 500)
    idle(table, 0, 1, 2)
    table.turn()
    outcome = table.game.outcome
    assert (outcome.ending, outcome.win_share[:3]) == (Ending.PORTFOLIO, [0, WHOLE_WIN, 0])
    assert table.public.last_round == 1


def test_lasting_changes_of_fees_add_up_and_a_timed_one_multiplies():
    effect = "fees +50%; fees of Africa +50%; fees of player -25%; fees of Cairo +10% for 1 round"
    table = ruled(news=effect)
    mine, theirs = table.own("Cairo", corpz=3), table.own("Lagos", owner=1, corpz=3)
    ocean = table.own("Pacific")
    table.draw()
    assert (mine.fee, theirs.fee, ocean.fee) == (80 * 1.75 * 110 / 100, 160, 37)
    assert table.own("Cairo", owner=1, corpz=3).fee == 176


def test_a_timed_change_ends_before_the_turn_of_the_seat_in_which_it_began():
    table = ruled(news="fees +100% for 1 round")
    city, fees = table.own("Cairo", corpz=2), []
    idle(table, 0)
    table.draw(seat=1)
    for seat in 2, 0, 1:
        idle(table, seat)
        fees.append(city.fee)
    assert fees == [80, 80, 40]


def test_a_change_made_between_rounds_ends_with_the_round():
    table = ruled("each round | round = 1 | no fees for 1 round")
    table.own("Cairo", owner=1, corpz=2)
    idle(table, 0, 1)
    table.land("Cairo", seat=2)
    table.land("Cairo")
    assert table.cash == [960, 1040, 1000]


@pytest.mark.parametrize(
    ("effect", "position"),
    [("moves 5 back", 38), ("moves 39 ahead", 2), ("moves to News", 17), ("moves to Lagos", 1)],
)
def test_a_moved_leader_is_only_put_down(effect, position):
    table = ruled("lands on Lagos | +1b", "passes start | +1b", news=effect)
    table.draw()
    assert (table.me.position, table.me.cash) == (position, 1000)
    assert {each.topic for each in table.asked} == {Topic.PREPARE}


def test_a_leader_in_crisis_is_not_moved():
    table = ruled(news="everyone moves 1 ahead")
    table.players[1].turns_to_miss = 1
    table.draw()
    assert [player.position for player in table.players] == [4, 0, 1]


def test_a_field_plays_its_effect_uncensored_and_its_tax_feeds_the_jackpot():
    table = ruled("fields.23.effect=-10% cash; everyone but the player +1b", "house.jackpot=yes")
    table.own("Media", owner=2)
    table.land(table.public.board[23], seat=1)
    assert (table.cash, table.public.pot) == ([1001, 900, 1001], 100)
