"""Cards that give or take a share of what a player holds, and what bots make of them."""

from types import SimpleNamespace

import pytest

from tests.engine.scripted import Scripted
from tests.playing import tell
from wcsim.bots.catalogue import line_up
from wcsim.bots.heuristic.news import card_effect
from wcsim.engine.state.choices import Deck
from wcsim.engine.state.tally import Flow
from wcsim.native.unit import Mode
from wcsim.runner.match import Match
from wcsim.scenario.model.limits import MAX_AMOUNT


@pytest.mark.parametrize(
    ("effect", "cash"),
    [
        ("richest -10% cash", [200, 99, 1112]),
        ("poorest +25% cash", [200, 123, 1235]),
        ("everyone -all cash", [0, 0, 0]),
        ("everyone 10% cash > poorest", [180, 242, 1112]),
        ("drawer all cash > richest", [0, 99, 1435]),
        ("everyone but the drawer -1% cash", [200, 99, 1223]),
        ("Africa -10% cash", [162, 99, 1235]),
        ("drawer -100b; drawer -50% cash", [50, 99, 1235]),
        ("drawer 10% cash > London", [200, 99, 1235]),
    ],
)
def test_a_share_of_cash_is_rounded_down_and_bots_foresee_it(setup, effect, cash):
    table = setup(news=effect)
    table.set_cash(200, 99, 1235)
    table.own("Lagos")
    table.own("Cairo")
    foreseen = [each + worth for each, worth in zip(table.cash, worths(table), strict=True)]
    table.draw()
    assert table.cash == cash
    # Bots weigh each step of a card by itself.
    assert foreseen == cash or ";" in effect


def worths(table):
    me = SimpleNamespace(corpz=70.0, stoxx=20.0, leader_card=40.0, general_card=30.0)
    return [card_effect(table.public, me, seat) for seat in range(3)]


def test_a_share_is_booked_as_news(setup):
    table = setup(news="drawer -30% cash; everyone but the drawer +5% cash")
    table.draw()
    assert (table.tally.to_bank[Flow.NEWS], table.tally.from_bank[Flow.NEWS]) == (300, 100)


@pytest.mark.parametrize(
    ("effect", "after", "worth"),
    [
        ("Dubai -all corpz", (0, 2, 5), -3 * 70),
        ("Middle East -50% corpz", (2, 1, 5), -2 * 70),
        ("best cities -all corpz", (0, 2, 5), -3 * 70),
        ("drawer -50% corpz", (3, 2, 3), -2 * 70),
        ("Pacific -all corpz", (3, 2, 0), -5 * 70),
        ("Dubai +100% corpz", (5, 2, 6), 3 * 70),
    ],
)
def test_a_share_of_corpz_is_of_the_city_or_else_of_the_army(setup, effect, after, worth):
    table = setup(news=effect)
    dubai, tehran = table.own("Dubai", corpz=3), table.own("Tehran", corpz=2)
    table.own("Pacific")
    table.me.army = 5
    assert worths(table) == [worth, 0, 0]
    table.draw()
    assert (dubai.corpz, tehran.corpz, table.me.army) == after


def test_a_share_of_stoxx_and_cards(setup):
    table = setup(news="drawer -all oil; drawer +100% gold; drawer -50% general")
    table.give_stoxx(oil=3, gold=2, bio=1)
    table.give_cards(Deck.GENERAL, 6, 3, 5)
    assert worths(table) == [-3 * 20 + 2 * 20 - 30, 0, 0]
    table.draw()
    assert (table.stoxx(), table.hand(Deck.GENERAL)) == ({"gold": 4, "bio": 1}, [5, 6])


def test_doubling_gains_no_more_than_the_largest_printed_amount(setup):
    table = setup(news="drawer +100% cash")
    table.set_cash(3 * MAX_AMOUNT, 0, 0)
    table.draw()
    assert table.me.cash == 4 * MAX_AMOUNT


def test_the_replay_works_the_share_out():
    scenario = Scripted("rules.round_cap=15", news="everyone -10% cash").scenario
    match = Match(scenario=scenario, bots=line_up("random", 3), mode=Mode.INTERPRETED)
    events = tell(match, 1)[0].tables["events"]
    first = events.index[events["event"] == "news_percent"][0]
    cash, paid = events["cash"][first], events["text"][first + 1]
    assert f"counts their cash: 10% of it is {cash // 10}b" in events["text"][first]
    assert f"pays {cash // 10}b to the bank" in paid
