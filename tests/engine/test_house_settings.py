"""The well-known house rules. Cities cost 200b and charge 10, 20, 40 ... b."""

from unittest.mock import patch

import pytest

from tests.engine.test_trials import put_on_trial
from wcsim.engine.state.choices import NOBODY, NONE, PLACE_ONE, Deal, Deck, Reward, Topic
from wcsim.engine.state.tally import WHOLE_WIN, Ending

AFRICA = "Lagos", "Cairo", "Johannesburg"


def idle(table, *seats):
    for seat in seats:
        table.land("HQ", seat=seat)


def ruin(table, seat):
    """320b is beyond the 200b of the loan."""
    table.players[seat].cash = 0
    table.land("Paris", seat=seat)


@pytest.mark.parametrize("outs", [1, 2])
def test_the_game_ends_when_enough_are_out_and_the_highest_portfolio_wins(setup, outs):
    table = setup(f"house.end_after_out={outs}", players=4)
    table.own("Paris", owner=3, corpz=5)
    table.set_cash(0, 0, 5000, 0)
    for seat in range(outs):
        assert not table.game.over
        ruin(table, seat)
    assert table.game.outcome.ending == Ending.PORTFOLIO
    assert table.game.outcome.win_share[:4] == [0, 0, WHOLE_WIN, 0]
    assert table.tally.finished_in_round[1] == 1


def test_the_last_one_left_has_won_as_such(setup):
    table = setup("house.end_after_out=1", players=2)
    table.own("Paris", owner=1, corpz=5)
    ruin(table, 0)
    assert table.game.outcome.ending == Ending.LAST_STANDING


@pytest.mark.parametrize(("minutes", "rounds"), [(2, 2), (3, 2), (4, 3)])
def test_the_round_in_which_the_time_passes_is_the_last(setup, minutes, rounds):
    """Three turns of 30 seconds make a round."""
    table = setup(f"house.time_limit_minutes={minutes}")
    table.set_cash(1000, 1001, 1000)
    for _ in range(rounds):
        assert not table.game.over
        idle(table, 0, 1, 2)
        assert table.public.last_round == rounds
    outcome = table.game.outcome
    assert (outcome.ending, outcome.rounds) == (Ending.PORTFOLIO, rounds)
    assert outcome.win_share[:3] == [0, WHOLE_WIN, 0]


def test_the_length_of_a_turn_is_part_of_the_play_only_under_a_time_limit(setup):
    def differs(*rules):
        slow, usual = setup(*rules, "analysis.seconds_per_turn=60"), setup(*rules)
        return slow.scenario.play_fingerprint != usual.scenario.play_fingerprint

    assert differs("players.4.house.time_limit_minutes=60") and not differs("house.auction=yes")


@pytest.mark.parametrize(
    ("bids", "owner", "cash"),
    [
        ([150, 90, 0], 1, [1000, 909, 1000]),
        ([20, 90, 400], 0, [909, 1000, 1000]),
        ([70, 70, 70], 1, [1000, 930, 1000]),
        ([0, 500, 0], 2, [1000, 1000, 999]),
        ([0, 0, 0], NOBODY, [1000, 1000, 1000]),
    ],
)
def test_the_highest_bidder_pays_one_more_than_the_next_bid(setup, bids, owner, cash):
    table = setup("house.auction=yes")
    table.land("Cairo", buy=False, bid=bids)
    assert table.seats_asked(Topic.BID) == [1, 2, 0]
    assert (table["Cairo"].owner, table.cash) == (owner, cash)
    position = table["Cairo"].position
    assert table.tally.fields[position].purchases == 0
    assert table.tally.house.allotted[position] == (owner != NOBODY)
    assert table.game.course.bought_in_round[position] == (owner != NOBODY)


def test_what_cannot_be_paid_for_is_auctioned_for_cash_in_hand(setup):
    table = setup("house.auction=yes", "start.corpz=3")
    table.set_cash(199, 40, 0)
    table.land("Cairo", bid=[40, 199], placement=PLACE_ONE)
    assert table.options(Topic.BID) == list(range(41))
    assert (table["Cairo"].owner, table["Cairo"].corpz, table.cash) == (0, 1, [158, 40, 0])


def test_who_had_to_decline_in_a_trial_may_not_bid_there(setup):
    table = setup("house.auction=yes")
    put_on_trial(table, buys=False)
    table.land("Cairo", bid=[0, 0])
    assert table.seats_asked(Topic.BID) == [1, 2]
    table.land("Cairo", buy=False, bid=[0, 0, 5])
    assert table["Cairo"].owner == 0


def dealt(setup, *overrides, **options):
    """Each card is the first city that is left."""
    with patch("wcsim.engine.rules.dealing.roll", return_value=1):
        return setup(*overrides, **options)


def test_dealt_cities_are_free_and_get_their_corpz_before_the_first_turn(setup):
    table = dealt(setup, "house.dealt_cities=2", "start.corpz=1", players=2)
    assert [table[name].owner for name in (*AFRICA, "Caracas", "Paris")] == [0, 1, 0, 1, NOBODY]
    table.land("HQ", placement=[PLACE_ONE, NONE, PLACE_ONE])
    assert table.seats_asked(Topic.PLACEMENT) == [0, 1, 1]
    assert [table[name].corpz for name in (*AFRICA, "Caracas")] == [1, 0, 0, 1]
    assert table.cash == [1000, 1000]


def test_a_dealt_city_that_cannot_be_paid_for_goes_back(setup):
    table = dealt(setup, "house.dealt_cities=6", "house.dealt_cities_cost=yes", players=2)
    assert [player.property_count for player in table.players] == [5, 5]
    assert table.cash == [0, 0]


def test_all_are_dealt_equally_many_and_those_count_as_owned(setup):
    table = setup("house.dealt_cities=9", "rules.round_cap=1", players=5)
    assert [player.property_count for player in table.players] == [4] * 5
    idle(table, *range(5))
    assert (table.tally.unbought.cities, table.tally.unbought.never_owned) == (24, 4)


def test_a_dealt_city_is_on_no_trial(setup):
    with patch("wcsim.engine.measuring.trials.happens", return_value=True):
        trials = {1: (50,) * 5, 39: (50,) * 5}
        table = dealt(setup, "house.dealt_cities=1", trials=trials)
    assert [table.game.trials[position].is_open for position in trials] == [False, True]


def test_seats_start_with_their_extra_cash_which_may_differ_by_player_count(setup):
    rules = "house.seat_cash=0;50", "players.4.house.seat_cash=1;2;3;4;5"
    assert setup(*rules).cash == [1000, 1050, 1000]
    assert setup(*rules, players=4).cash == [1001, 1002, 1003, 1004]


@pytest.mark.parametrize(("resisting", "army"), [([4, 4], 1), ([3, 6], 2)])
def test_two_dice_are_added_to_move_and_to_resist(setup, resisting, army):
    table = setup("house.move_dice=2", "rules.move_die=6", "start.corpz=2")
    table.own("Religion", owner=1)
    table.turn([5, 3, *resisting])
    assert (table.me.position, table.me.army, table.sides) == (8, army, [6] * 4)


def test_an_arrival_beyond_any_one_die_is_tallied(setup):
    table = setup("house.move_dice=2", "rules.move_die=30", "start.corpz=2")
    table.own("Religion", owner=1)
    table.turn([30, 18, 1, 1], bonus=Reward.CASH)
    assert table.tally.house.far_influence[1][48 - 31].conversions == 1


def test_a_full_hand_draws_nothing(setup):
    table = setup("house.hand_limit=3", "start.general_cards=2", "start.leader_cards=0")
    table.land("Fiscal Year", bonus=Reward.GENERAL_CARDS)
    assert len(table.hand(Deck.GENERAL)) == 3
    assert setup("house.hand_limit=1", "start.leader_cards=4").me.cards[Deck.LEADER] == 1


def test_a_block_charges_more_until_one_of_its_cities_is_bankrupt(setup):
    table = setup("house.block_fee_percent=250")
    table.own("Lagos"), table.own("Cairo", corpz=2)
    assert table["Cairo"].fee == 40
    table.own("Johannesburg")
    table.land("Cairo", seat=1)
    assert (table.cash, table.me.city_value) == ([1100, 900, 1000], 60)
    table.prepare(Deal.MORTGAGE, mortgage="Lagos")
    assert table["Cairo"].fee == 40


def test_fees_rise_by_a_share_of_the_printed_fee(setup):
    growth = "house.fee_growth_percent=25", "house.fee_growth_from=2", "house.fee_growth_every=2"
    table, fees = setup(*growth, players=2), []
    table.own("Cairo", corpz=2), table.own("Pacific")
    for _ in range(5):
        idle(table, 0)
        fees.append((table["Cairo"].fee, table["Pacific"].fee, table["Paris"].fees[1]))
        table.land("Cairo", seat=1)
    assert fees == [(40, 30, 20), (50, 37, 25), (50, 37, 25), (60, 45, 30), (60, 45, 30)]
    assert table.cash == [1260, 740]


def test_the_jackpot_has_what_events_and_news_took_but_no_purchase(setup):
    table = setup("house.jackpot=yes", news="everyone -20b")
    table.land("Nobel Prize")
    table.draw(seat=1)
    table.land("Cairo", buy=True)
    table.land("Vacation", seat=2)
    table.land("Vacation", seat=1)
    assert table.cash == [680, 980, 1140]
